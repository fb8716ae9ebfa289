import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions


@pytest.fixture
def mend(auditor, lay):
    """Repairs `files` in Chromium, by default with every fix that needs no words. Returns the Repair."""

    def mend(files, beside=None, options=None, **request):
        root = lay({**files, **(beside or {})})
        request = RepairRequest(**{"grades": ["safe", "review"], **request})
        return repair(auditor, root, list(files), options or AuditOptions(), request)

    return mend
