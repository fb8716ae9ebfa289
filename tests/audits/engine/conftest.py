import pytest

from audits.engine.auditor import Auditor
from audits.engine.options import AuditOptions


@pytest.fixture(scope="package")
def auditor():
    with Auditor() as auditor:
        yield auditor


@pytest.fixture
def lay(tmp_path):
    """Writes files, given as {path: text or bytes}, under the test's root."""

    def lay(files):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return lay


@pytest.fixture
def audit(auditor, lay):
    """Audits `files` in Chromium, with `beside` present but not audited. Returns {path: FileResult}."""

    def audit(files, beside=None, **options):
        root = lay({**files, **(beside or {})})
        return {file.path: file for file in auditor.audit(root, list(files), AuditOptions(**options)).files}

    return audit


@pytest.fixture
def faults(audit):
    """Audits one file, which must be read whole. Returns (rule, line) for each critical or moderate finding."""

    def faults(path, source, beside=None, **options):
        result = audit({path: source}, beside, **options)[path]
        assert (result.status, result.error) == ("audited", None)
        return [(finding.rule_id, finding.line) for finding in result.violations if finding.severity != "low"]

    return faults
