from tests.audits.engine.sites.conftest import other_site, site

__all__ = ["other_site", "site"]
