from tests.audits.repairs.conftest import developer, reviewed, settle  # noqa: F401
