"""Saves a changed file with its encryption and its metadata as they were."""

import io
import warnings

import pikepdf

# It warns of fields that the form does not list. The file came so, and no page is copied.
warnings.filterwarnings("ignore", category=pikepdf.PageCopyWarning, module=__name__)


def saved(pdf: pikepdf.Pdf) -> bytes:
    output = io.BytesIO()
    pdf.save(output, fix_metadata_version=False, encryption=pdf.is_encrypted, deterministic_id=not pdf.is_encrypted)
    return output.getvalue()
