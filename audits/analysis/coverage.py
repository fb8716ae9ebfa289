"""How much of the input a verdict rests on."""

from collections.abc import Sequence

from audits.engine.findings import FileResult, FileStatus, Record
from studio.phrases import counted


class Coverage(Record, kw_only=True):
    files: int = 0
    contrast_judged: int = 0
    summary: str = ""  # the line that goes with every verdict and grade


def coverage_of(files: Sequence[FileResult]) -> Coverage:
    read = [file for file in files if file.status != FileStatus.FAILED]
    judged = sum(all(entry.check != "contrast" for entry in file.not_checked) for file in read)
    summary = f"Contrast judged in {judged:,} of {counted(len(files), 'file')}."
    return Coverage(files=len(files), contrast_judged=judged, summary=summary)
