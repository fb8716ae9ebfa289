from tests.audits.engine.sites.conftest import other_site, site
from tests.audits.repairs.conftest import reviewed, settle

__all__ = ["other_site", "reviewed", "settle", "site"]
