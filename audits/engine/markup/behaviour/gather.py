"""Finds the conditions, bindings, handlers and loops behind each element of a scene."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePosixPath

from audits.engine.markup.behaviour.scripts import MAX_CODE_LENGTH, scripted_in
from audits.engine.markup.dialects import in_any_dialect
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.evidence import Evidence, Written
from audits.engine.markup.loops import ends_in_loop
from audits.engine.markup.pieces import Value
from audits.engine.markup.scene import Scene
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import UNKNOWN
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

STATEFUL = re.compile(r"class|aria-", re.IGNORECASE)
SHOWS = re.compile(r"(?:v|x|ng)-show|(?::|\[)?hidden]?")
READ_EVENTS = words("click change input keydown keyup keypress paste mouseenter mouseover focus focusin")
SPELT_OUT = {"for": "for", "htmlfor": "for", "alt": "alt"}
NAMES_A_FUNCTION = re.compile(r"\s*(?:\(?[\w$]*\)?\s*=>\s*)?@?(?:this\.)?([\w$]+)\s*(?:\([^()]*\))?;?\s*")
LOOP = re.compile(f"{in_any_dialect(lambda it: it.loop_start)}|{in_any_dialect(lambda it: it.loop_bracket)}")
LOOP_ATTRIBUTE = re.compile(in_any_dialect(lambda it: it.loop_attribute))
EXPORTS_TITLE = re.compile(r"export const metadata\b[^;]{0,400}?\btitle\b|export [\w ]{0,20}generateMetadata\b")
SLIDE_TIMER = re.compile(r"setInterval\([^;]{0,120}?(?:slide|carousel|% ?[\w.$]{1,40}\.length)", re.IGNORECASE)
TAG = re.compile(r"<(?!template|ng-container|(?:React\.)?Fragment)[A-Za-z]")


def evidence_in(scene: Scene, dialect: Dialect, project: ProjectFiles) -> Evidence:
    evidence = Evidence(scripted=scripted_in(scene, project), updates_in_place=dialect.updates_in_place)
    evidence.name = PurePosixPath(scene.path).stem
    if scene.is_template:
        written: dict[Element, Written] = defaultdict(Written)
        _add_conditions(scene, written)
        codes = _codes_of_stand_ins(scene)
        for element in scene.elements:
            if element.start_tag:
                _add_own(element, written[element], scene, codes, project)
        evidence.shared_title = not dialect.updates_in_place and _has_shared_title(scene)
        if scene.is_page and (source := project.source(scene.path)):
            evidence.exports_title = EXPORTS_TITLE.search(source.text) is not None
        blank = Written()
        evidence.written = {scene.numbers[element]: it for element, it in written.items() if it != blank}
    return evidence


def _has_shared_title(scene: Scene) -> bool:
    title = next((it for it in scene.elements if it.tag == "title" and it.parent and it.parent.tag == "head"), None)
    if title is None or title.end_tag is None or scene.span_of(title).path == scene.path:
        return False
    is_chosen = any(it.start <= title.start < it.end for it in scene.variant.decisions)
    return not is_chosen and not _is_split(scene, title.start, title.end)


def _codes_of_stand_ins(scene: Scene) -> dict[str, str]:
    variant = scene.variant
    values = ((start, leaf) for start, leaf in zip(variant.starts, variant.leaves, strict=True))
    return {
        found[0]: leaf.code[:MAX_CODE_LENGTH]
        for start, leaf in values
        if isinstance(leaf, Value) and (found := UNKNOWN.match(variant.text, start))
    }


def _add_conditions(scene: Scene, written: dict[Element, Written]) -> None:
    elements = sorted(scene.elements, key=lambda it: it.start)
    starts = [it.start for it in elements]
    for decision in scene.variant.decisions:
        condition = "else" if decision.is_implied else decision.choice.arms[decision.arm].condition or "else"
        first, last = bisect_left(starts, decision.start), bisect_left(starts, decision.end)
        for element in elements[first:last]:
            if element.parent and (element.parent.is_root or element.parent.start < decision.start):
                written[element].shown_if.append(condition[:MAX_CODE_LENGTH])
        # A choice inside a start tag, as in <li {% if here %}class="active"{% endif %}>.
        if first and (tag := elements[first - 1].start_tag) and decision.start < tag.end:
            for attribute in tag.attributes:
                if (
                    STATEFUL.search(attribute.name)
                    and attribute.start < decision.end
                    and decision.start < attribute.end
                ):
                    chosen = scene.variant.text[decision.start : decision.end]
                    written[elements[first - 1]].bound[attribute.name.lower()] = f"{condition} ? {chosen}"


def _add_own(element: Element, written: Written, scene: Scene, codes: dict[str, str], project: ProjectFiles) -> None:
    tag, variant = element.start_tag, scene.variant
    assert tag is not None
    span = scene.span_of(element)
    if (source := project.source(span.path)) is None:
        return
    written.repeats = span.start in project.scan(source, _loop_bodies)
    written.has_slide_timer = written.repeats and any(
        project.scan(it, _turns_slides) for it in _with_class_beside(source, project)
    )
    own_text = " ".join(it for it in element.children if isinstance(it, str))
    written.values = [codes[it] for it in UNKNOWN.findall(own_text) if it in codes]
    if element.tag == "img":
        written.file = element.attributes.get("src", "")[-MAX_CODE_LENGTH:]
        written.file_code = " ".join(codes.get(it, "") for it in UNKNOWN.findall(written.file))
    if element.opaque:
        written.props = list(element.attributes)
    elif tag.name != element.tag:
        written.component = tag.name
    for attribute in tag.attributes:
        name, is_split = attribute.name.lower(), _is_split(scene, attribute.start, attribute.end)
        if name in SPELT_OUT and not is_split:
            written.fixed.append(SPELT_OUT[name])
        if (is_split and STATEFUL.search(name)) or (SHOWS.fullmatch(name) and (is_split or name != "hidden")):
            place = variant.origin(attribute.start, attribute.end)
            code = project.required_source(place.path).text[place.start : place.end][:MAX_CODE_LENGTH]
            if SHOWS.fullmatch(name):
                written.shown_if += filter(None, [code.partition("=")[2]])
            else:
                given = " ".join(codes.get(it, "") for it in UNKNOWN.findall(attribute.value or ""))
                written.bound[name] = f"{code} {given}"
    for event in filter(READ_EVENTS.__contains__, element.listeners):
        code = UNKNOWN.sub(lambda it: codes.get(it[0], it[0]), element.listeners[event])
        names = " ".join(it.name for it in tag.attributes if event in it.name.lower())
        written.handlers[event] = f"{names} {code} {_function_named_by(code, source, project)}"


def _is_split(scene: Scene, start: int, end: int) -> bool:
    """Whether the text comes from several pieces, as a bound attribute's does."""
    starts = scene.variant.starts
    return bisect_right(starts, start) != bisect_right(starts, end - 1)


def _loop_bodies(source: SourceText) -> set[int]:
    """The offsets of the start tags that loops repeat."""
    text = source.text
    # A loop that only adds up numbers ends before the next tag.
    after_loops = ((it, TAG.search(text, it.end())) for it in LOOP.finditer(text))
    bodies = {tag.start() for loop, tag in after_loops if tag and ends_in_loop(text[loop.start() : tag.start()])}
    starts = (max(0, text.rfind("<", 0, it.start())) for it in LOOP_ATTRIBUTE.finditer(text))
    return bodies | {found.start() for start in starts if (found := TAG.search(text, start))}


def _function_named_by(handler: str, source: SourceText, project: ProjectFiles) -> str:
    """Its body, from the template's own file or the class beside it."""
    if not (named := NAMES_A_FUNCTION.fullmatch(handler)):
        return ""
    return next(filter(None, (_body_of(named[1], it.text) for it in _with_class_beside(source, project))), "")


def _with_class_beside(source: SourceText, project: ProjectFiles) -> list[SourceText]:
    stem, _, ending = source.path.rpartition(".")
    beside = {"html": f"{stem}.ts", "razor": f"{source.path}.cs"}.get(ending)
    return [it for it in (source, project.source(beside) if beside else None) if it]


def _turns_slides(source: SourceText) -> bool:
    return SLIDE_TIMER.search(source.text) is not None


@lru_cache(maxsize=256)
def _body_of(name: str, text: str) -> str:
    parameters = r"\([^()]{0,200}\)\s*(?::[^={};]{1,60})?"
    heading = rf"(?:\s*[=:]\s*(?:useCallback\(\s*)?(?:async\s*)?(?:function\s*)?)?(?:{parameters}|\w+\s*(?==>))"
    found = re.search(rf"{re.escape(name)}(?<![\w$.]{re.escape(name)}){heading}\s*(?:(?:=>\s*)?(\{{)|=>)", text)
    if found is None:
        return ""
    body = text[found.end() : found.end() + MAX_CODE_LENGTH]
    if not found[1]:
        return body.strip().partition("\n")[0]
    depth = 1
    for brace in re.finditer("[{}]", body):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return body[: brace.start()]
    return body
