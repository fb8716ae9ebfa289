import pytest

from audits.engine.documents import pdf
from audits.engine.documents.model import DocumentOptions


@pytest.fixture
def read(tmp_path):
    """Examines a sample or bytes. The advice that comes with every PDF/UA claim is left out."""

    def read(sample, **options):
        (tmp_path / "a.pdf").write_bytes(sample if isinstance(sample, bytes) else sample.data())
        reading = pdf.examine(tmp_path / "a.pdf", "a.pdf", DocumentOptions(**options))
        result = reading.result
        result.violations = [it for it in result.violations if it.rule_id != "PDFQ.PIPE.VERAPDF_VALIDATE"]
        return reading

    return read
