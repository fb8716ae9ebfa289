"""How a package of audits reaches the ones above it, which it may not import."""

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

# Sent with `actor` and `trace`, with the project locked, when an approved override asks for a new run.
retry_requested = Signal()

# Sent with `trace` and `commit`. A receiver returns the Standing of the trace's pull request, or None if it has none.
standing_requested = Signal()

# Sent with `run` while its artifacts are built. Receivers add to `files` (by audited path) and `annotations`.
artifacts_requested = Signal()

# Sent with `delivery`, inside a transaction, when a forge's webhook or poll has failed for good.
delivery_failed = Signal()

# A person found that something which needed review fails. Sent with `finding`, while the project is locked.
finding_failed = Signal()

# Sent with `trace`, which is locked, before its repaired files are sent. Receivers add to `files`: a blob for a path.
confirmed_files_requested = Signal()
