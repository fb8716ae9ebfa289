"""A file's title, language and other properties, and the template that it came from."""

import hashlib
import re
from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from lxml import etree

from audits.engine.documents.languages import SAMPLE_CHARACTERS, language_fix
from audits.engine.documents.office.mending import NEW_PART, Action, Mend
from audits.engine.documents.office.survey import Place, Survey
from audits.engine.documents.titles import is_real_title, title_fix
from audits.engine.documents.wording import shorten
from audits.engine.errors import FileError
from audits.engine.findings import Confidence, DocumentFacts, FixGrade
from studio.formats.ooxml import NAMESPACES, Element, Package, q
from studio.formats.ooxml.patch import Patch

PROPERTIES = Place("", "File properties")
CORE_TYPE = "application/vnd.openxmlformats-package.core-properties+xml"
CORE_RELATIONSHIP = f"{NAMESPACES['rel']}/metadata/core-properties"
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
STOCK_TEMPLATES = {"", "normal", "normal_wordconv", "normalemail", "blank", "default", "office theme"}
MAX_TITLE = 255
OPENING_LINES, OPENING_CHARACTERS = 3, 160
LANGUAGE_PROPERTY = f"+language language/text +coreProperties {NEW_PART}"


def core_property(package: Package, name: str) -> str | None:
    return _text(package.related_xml("", "core-properties"), name)


def is_language(tag: str | None) -> bool:
    return bool(tag and LANGUAGE_TAG.fullmatch(tag) and tag.lower() not in ("zxx", "und"))


def record_facts(survey: Survey, language: str | None, template: Iterable[str]) -> None:
    """`template` is what the file's template gave it, in a form that editing and saving leave alone."""
    package = survey.package
    application = package.related_xml("", "extended-properties")
    name = re.sub(r"(?i)^.*[\\/]|\.(dot|pot|xlt)[xm]?$", "", _text(application, "ep:Template") or "")
    producer = " ".join(filter(None, [_text(application, "ep:Application"), _text(application, "ep:AppVersion")]))
    traits = "\n".join(template)
    survey.result.document = DocumentFacts(
        title=core_property(package, "dc:title"),
        author=core_property(package, "dc:creator"),
        language=language,
        created=_date(core_property(package, "dcterms:created")),
        modified=_date(core_property(package, "dcterms:modified")),
        producer=producer or None,
        template_name=None if name.lower() in STOCK_TEMPLATES else name,
        template_digest=hashlib.blake2b(traits.encode(), digest_size=12).hexdigest() if traits else None,
    )


def theme_traits(theme: Element | None) -> list[str]:
    if theme is None:
        return []
    colours = [it.get("lastClr") or it.get("val", "") for it in theme.iterfind(q("a:themeElements/a:clrScheme/*/*"))]
    fonts = [it.get("typeface", "") for it in theme.iterfind(q("a:themeElements/a:fontScheme/*/a:latin"))]
    return [*colours, *fonts]


def image_traits(package: Package, part: str) -> list[str]:
    return sorted(str(package.entry(image).CRC) for image in package.related(part, "image"))


def check_title(survey: Survey, rule: str, shown: str, source: str, grade: FixGrade, texts: Iterable[str]) -> None:
    """`shown` is the title that the content gives itself, `source` is where, and `grade` how sure that is."""
    title = core_property(survey.package, "dc:title")
    if title and is_real_title(title):
        return
    shown = " ".join(shown.split())
    fix = title_fix(title or "", shown if len(shown) <= MAX_TITLE else "", source, grade)
    if fix.question and not shown and (opening := " / ".join(islice(filter(str.strip, texts), OPENING_LINES))):
        fix.question += f" It begins “{shorten(opening, OPENING_CHARACTERS)}”."
    if title:
        message = f"The title, “{shorten(title)}”, is a stock name, a file name or a code."
        survey.add(rule, PROPERTIES, "title", fix=fix, confidence=Confidence.MEDIUM, message=message)
    else:
        survey.add(rule, PROPERTIES, "title", fix=fix)


def report_missing_language(survey: Survey, rule: str, texts: Iterable[str]) -> None:
    """`texts` are the file's own words, of which only the first are read."""
    default, sample = (survey.options.default_language or "").replace("_", "-"), ""
    for text in texts:
        sample += f" {text}"
        if len(sample) > SAMPLE_CHARACTERS:
            break
    survey.add(rule, PROPERTIES, "language", fix=language_fix(sample, default if is_language(default) else None))


def language_of(mend: Mend) -> str:
    tag = mend.value.replace("_", "-")
    if not is_language(tag):
        raise FileError(f"“{shorten(mend.value)}” is not a language tag. Give one such as en-GB or de.")
    return tag


def set_title(mend: Mend) -> None:
    if len(mend.value) > MAX_TITLE:
        raise FileError(f"A title can have at most {MAX_TITLE} characters.")
    set_core_property(mend.patch, "dc:title", " ".join(mend.value.split()))


SET_TITLE = Action(set_title, anywhere=f"+title title/text +coreProperties {NEW_PART}")


def set_core_property(patch: Patch, name: str, value: str) -> None:
    part = next(iter(patch.package.related("", "core-properties")), "docProps/core.xml")
    if not patch.is_related("", part):
        namespaces = {prefix: NAMESPACES[prefix] for prefix in ("cp", "dc")}
        root = patch.edit(part) if part in patch.package else etree.Element(q("cp:coreProperties"), nsmap=namespaces)
        patch.add(part, root, CORE_TYPE, "", CORE_RELATIONSHIP)
    core = patch.edit(part)
    element = core.find(q(name))
    if element is None:
        element = etree.SubElement(core, q(name), nsmap={"dc": NAMESPACES["dc"]})
    element.text = value


def _text(root: Element | None, name: str) -> str | None:
    return None if root is None else (root.findtext(q(name)) or "").strip() or None


def _date(text: str | None) -> str | None:
    try:
        return datetime.fromisoformat(text or "").isoformat()
    except ValueError:
        return None
