"""What was analysed and what was not, and what the documents say about themselves."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date

from audits.analysis.insights.facts import FileFacts
from audits.engine.findings import FileStatus, Record

EARLIEST_YEAR = 1981  # programs write 1601, 1970 or 1980 for "no date"


class Gap(Record, kw_only=True):
    path: str
    reason: str


class Coverage(Record, kw_only=True):
    summary: str = "Analysed 0 of 0 files"
    analysed: int = 0
    total: int = 0
    in_part: int = 0
    failed: list[Gap] = []
    partial: list[Gap] = []


class DocumentMetadata(Record, kw_only=True):
    documents: int = 0
    authors: dict[str, int] = {}  # how many files each, most first
    languages: dict[str, int] = {}
    without_author: int = 0
    without_language: int = 0
    without_title: int = 0
    missing_titles: list[str] = []
    first_created: date | None = None
    last_modified: date | None = None
    modified_by_year: dict[str, int] = {}


def coverage_of(files: Sequence[FileFacts]) -> Coverage:
    failed, partial = (
        [Gap(path=file.path, reason=file.error or "") for file in files if file.status == status]
        for status in (FileStatus.FAILED, FileStatus.PARTIAL)
    )
    analysed = len(files) - len(failed)
    summary = f"Analysed {analysed:,} of {len(files):,} file{'' if len(files) == 1 else 's'}"
    return Coverage(
        summary=summary + (f", {len(partial):,} of them in part" if partial else ""),
        analysed=analysed,
        total=len(files),
        in_part=len(partial),
        failed=failed,
        partial=partial,
    )


def metadata_of(files: Sequence[FileFacts]) -> DocumentMetadata:
    documents = {file.path: file.document for file in files if file.document}
    authors = Counter(filter(None, ((it.author or "").strip() for it in documents.values())))
    languages = Counter(_language_tag(it.language) for it in documents.values() if it.language)
    untitled = sorted(path for path, it in documents.items() if not (it.title or "").strip())
    modified = _dates(it.modified for it in documents.values())
    return DocumentMetadata(
        documents=len(documents),
        authors=dict(authors.most_common()),
        languages=dict(languages.most_common()),
        without_author=len(documents) - authors.total(),
        without_language=len(documents) - languages.total(),
        without_title=len(untitled),
        missing_titles=untitled,
        first_created=min(_dates(it.created for it in documents.values()), default=None),
        last_modified=max(modified, default=None),
        modified_by_year=dict(sorted(Counter(str(day.year) for day in modified).items())),
    )


def _language_tag(tag: str) -> str:
    language, *rest = tag.replace("_", "-").split("-")
    return "-".join([language.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def _dates(texts: Iterable[str | None]) -> list[date]:
    days = []
    for text in filter(None, texts):
        with suppress(ValueError):
            days.append(date.fromisoformat(text[:10]))
    return [day for day in days if day.year >= EARLIEST_YEAR]
