"""PDF: the rules of ISO 14289-1 and of good practice, and the repairs that leave every page as it looks."""

from audits.engine.documents.pdf.audit import examine
from audits.engine.documents.pdf.outlining import outline
from audits.engine.documents.pdf.repairing import repair

__all__ = ["examine", "outline", "repair"]
