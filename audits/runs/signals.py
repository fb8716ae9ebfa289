from django.dispatch import Signal

# Sent with `run` and `report` inside the transaction that stores a run's result, after its rows.
# The project is locked, and its branch's current findings are already the run's.
run_finished = Signal()

# Sent with `run`, with the project locked, when a run ends without a result.
run_failed = Signal()

# Sent with `run` and today's `report`, with the project locked, when a decision changed files that a branch has.
run_rejudged = Signal()

# Sent with `project`, inside a transaction, when a run ends or a decision may have changed a verdict.
gate_changed = Signal()
