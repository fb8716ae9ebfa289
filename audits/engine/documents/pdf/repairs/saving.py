"""Saves a changed file with its encryption and its metadata as they were."""

import io

import pikepdf


def saved(pdf: pikepdf.Pdf) -> bytes:
    output = io.BytesIO()
    pdf.save(output, fix_metadata_version=False, encryption=pdf.is_encrypted, deterministic_id=not pdf.is_encrypted)
    return output.getvalue()
