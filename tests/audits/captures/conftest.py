from tests.audits.repairs.conftest import reviewed, settle

__all__ = ["reviewed", "settle"]
