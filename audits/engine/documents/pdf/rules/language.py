"""The language that each piece of text is spoken in."""

import re
from collections import defaultdict

from audits.engine.documents.language_guess import LANGUAGE_TAG, is_foreign
from audits.engine.documents.languages import fits, language_fix
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.annotations import field_of
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.objects import dictionary
from audits.engine.documents.pdf.report import PROPERTIES, Report
from audits.engine.documents.pdf.tally import Tally, page_list, quoted
from audits.engine.findings import Severity
from studio.phrases import counted

SAMPLED_TAGS = 20
UNDETERMINED = ("und", "x-unknown", "x-none", "x-default")


def check(document: Document, report: Report) -> None:
    language = document.metadata.language
    if language is None or language.lower() in UNDETERMINED:
        _missing(document, report)
    _malformed(document, report)
    _changes(document, report)


def _missing(document: Document, report: Report) -> None:
    aliases, fix = ["PDFBP.META.LANG_PRESENT"], _language_fix(document, report)
    text_lacks, others = _without_language(document)
    if document.metadata.language is not None:
        report.add("PDFUA.06.001", aliases=aliases, pdfua=[], fix=fix)
    elif text_lacks:
        report.add("PDFUA.06.001", aliases=[*aliases, "PDFUA.11.001"], fix=fix)
    elif others:
        message = f"The document sets no language, so none is known for its {' or '.join(others)}."
        report.add("PDFUA.11.001", aliases=["PDFUA.06.001", *aliases], message=message, fix=fix)
    else:
        message = "The document sets no language, though none of its text is without one."
        report.add("PDFUA.06.001", aliases=aliases, message=message, pdfua=[], severity=Severity.MODERATE, fix=fix)


def _without_language(document: Document) -> tuple[bool, list[str]]:
    """Whether the pages' text lacks one, and what else does."""
    tags = document.tags
    text_lacks = bool(document.survey.notes["no language"]) or any(
        it.lacks_language and it.owner.language is None for it in tags.contents.values()
    )
    bare = [it for it in document.annotations if not (it.tag and it.tag.language) and "/Lang" not in it.source]
    others = {
        "alt text": any(
            it.language is None and (it.alt is not None or it.actual_text is not None or "/E" in it.source)
            for it in tags.elements
        ),
        "bookmarks": "/First" in dictionary(document.catalog.get("/Outlines")),
        "annotations": any("/Contents" in it.source for it in bare),
        "tooltips": any("/TU" in field_of(it.source) for it in bare),
        "title": document.metadata.leans_on_language,
    }
    return text_lacks, [name for name, lacks in others.items() if lacks]


def _language_fix(document: Document, report: Report) -> DocumentFix:
    declared = [it for it in document.tags.languages if LANGUAGE_TAG.fullmatch(it) and it.lower() not in UNDETERMINED]
    if len(declared) == 1 and declared[0] in (getattr(it, "language", None) for it in document.tags.top):
        fix = language_fix(document.survey.opening, declared[0], "the language of its tags")
    else:
        fix = language_fix(document.survey.opening, report.options.default_language)
    fix.before = document.metadata.language or ""
    return fix


def _malformed(document: Document, report: Report) -> None:
    own, in_streams = document.metadata.language, document.survey.languages
    for language in dict.fromkeys([own, *document.tags.languages, *in_streams]):
        if language is None or LANGUAGE_TAG.fullmatch(language):
            continue
        tally = Tally.of(it.spot for it in document.tags.languages.get(language, ()))
        pages = tally.pages | (in_streams[language].pages if language in in_streams else set())
        mended = language.strip().replace("_", "-")
        is_plain = bool(re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,4})*", mended))
        passages = (it.text() for it in document.tags.languages.get(language, ())[:SAMPLED_TAGS])
        is_plain = is_plain and fits(document.survey.opening if language == own else " ".join(passages), mended)
        fix = DocumentFix(
            grade="safe" if is_plain else "input",
            reason=f"Writes the language as {mended if is_plain else 'a tag'}, which screen readers know.",
            answered="Sets the language to {}.",
            action="respell-language",
            target=language,
            before=language,
            value=mended if is_plain else "",
            question=None if is_plain else "Which language is meant? Give its tag, such as en or pt-BR.",
        )
        report.add(
            "PDFUA.06.002",
            language,
            PROPERTIES if language == own or not pages else page_list(pages),
            tally.first,
            message=f"{quoted(language)} is not a language tag." if language else "A language tag is empty.",
            fix=None if language in in_streams else fix,
        )


def _changes(document: Document, report: Report) -> None:
    passages: dict[str, Tally] = defaultdict(Tally)
    for paragraph in document.tags.with_role("P", "LBody", "BlockQuote"):
        declared = paragraph.language or document.metadata.language
        contents = [it for it in paragraph.contents() if it.lacks_language and it.owner.language == paragraph.language]
        if paragraph.role != "P" and any(it.role == "P" for it in paragraph.walk()):
            continue
        text = " ".join(it.text for it in contents if it.owner.role != "Code")
        if declared and is_foreign(text, declared):
            passages[declared].add(paragraph.spot, text)
    for declared, tally in passages.items():
        count = counted(tally.count, "passage is", "passages are")
        message = f"{count} marked as {declared} but may be in another language, starting with {quoted(tally.sample)}."
        report.across("PDFUA.06.003", tally, declared, message=message, decided=False)
