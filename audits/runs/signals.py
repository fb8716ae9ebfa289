from django.dispatch import Signal

# Sent with `run` and `report` inside the transaction that stores a run's result, after its rows.
run_finished = Signal()
