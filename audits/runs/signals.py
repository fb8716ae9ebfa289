from django.dispatch import Signal

# Sent with `run` and `report` inside the transaction that stores a run's result, after its rows.
# The project is locked, and its branch's current findings are already the run's.
run_finished = Signal()

# Sent with `project`, inside a transaction, when a run ends or a decision may have changed a verdict.
gate_changed = Signal()
