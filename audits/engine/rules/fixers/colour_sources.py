"""Finds what in the source gives a faint text its colours: a variable, a declaration or a class."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from audits.engine.browser.observations import Declaration
from audits.engine.markup.page_styles import Origin, Place
from audits.engine.rules.fixers.declarations import VARIABLE, places_of
from audits.engine.rules.site import Site
from audits.engine.source import Span

PLACES_TRIED = 2
LONGEST_SELECTOR = 60
NEARLY_WHITE, NEARLY_BLACK = 0xF8, 0x18
# A Tailwind class, such as `dark:text-gray-400/80`.
COLOUR_CLASS = re.compile(
    r"(?P<lead>(?:.*:)?!?(?:tw-)?(?:text|bg|placeholder)-)(?P<colour>\[.+?]|(?P<family>.+?)(?P<shade>-\d+)?)"
    r"(?P<alpha>/[^!]+)?(?P<end>!?)"
)
WRITTEN_VALUE = re.compile(r"""\d+(?:,\s*[\d.]+%?){2}|(?: *(?:[^;!{}(),/"'`\s]|\((?:[^()]|\([^()]*\))*\)))+""")
SCOPE = re.compile(r":where\(\[data-a11y-[\w-]+]\)|\[data-a11y-[\w-]+]|(?<=\w)_[0-9a-f]{8}\b")  # what a build here adds
PROPERTY = re.compile(r"[\w-]+\s*:\s*")


class Source(NamedTuple):
    kind: Literal["variable", "declaration", "class"]
    name: str
    spans: list[Span]  # where its value, or the class, may be written; none in what must not be edited


def name_cause(site: Site) -> None:
    """White or black text cannot go further, so there the background is the cause."""
    remedy, finding = site.case.seen.remedy, site.finding
    text = bytes.fromhex((site.case.seen.detail("fgColor") or "")[1:7])
    is_at_its_end = text and (min(text) >= NEARLY_WHITE or max(text) <= NEARLY_BLACK)
    chain = remedy.background if is_at_its_end and not is_of_the_page(remedy.background, site) else remedy.colour
    sources = list(sources_of(chain, site))
    # What a package defines cannot be changed, but its use can.
    if source := next((it for it in sources if it.spans), sources[0] if sources else None):
        finding.cause = source.name
        for path, start, _ in source.spans[:1]:
            finding.cause_at = f"{path}:{site.write.project.required_source(path).position(start)[0]}"


def is_of_the_page(chain: list[Declaration], site: Site) -> bool:
    owner = site.case.numbered(chain[0].node) if chain and chain[0].node is not None else None
    return owner is None or owner.tag in ("html", "body")


def sources_of(chain: list[Declaration], site: Site) -> Iterator[Source]:
    """The one that most texts share comes first. But a step of a scale, such as gray-400, keeps its value."""
    if not chain:
        return
    use = chain[0]
    origin = _origin(use, site)
    utility = COLOUR_CLASS.fullmatch(origin.utility) if origin and origin.utility else None
    if not (utility and (utility["shade"] or utility["alpha"])):
        yield from _variables(chain, site)
    if origin and utility:
        yield Source("class", utility[0], _places_of_class(utility[0], use, origin, site))
    else:
        yield Source("declaration", _described(use), _values_of(use, origin, site))


def _variables(chain: list[Declaration], site: Site) -> Iterator[Source]:
    definition = chain[-1]
    origin = _origin(definition, site)
    if origin and origin.variable and not origin.variable.startswith("--"):
        yield Source("variable", origin.variable, _value_at(origin.value, site))
    if len(chain) > 1:
        spans = [] if VARIABLE.match(definition.value) else _values_of(definition, origin, site)
        yield Source("variable", definition.name, spans)


def _origin(declaration: Declaration, site: Site) -> Origin | None:
    rule, styles = declaration.built_rule, site.case.scene.styles
    return (styles.origin(rule, declaration.name) or styles.origin(rule, "background")) if rule else None


def _values_of(declaration: Declaration, origin: Origin | None, site: Site) -> list[Span]:
    built = _value_at(origin.declaration, site, after=PROPERTY) if origin else []
    return built or places_of(declaration, site)[:PLACES_TRIED]


def _value_at(place: Place | None, site: Site, after: re.Pattern[str] | None = None) -> list[Span]:
    if place is None or (source := site.write.project.source(place.path)) is None:
        return []
    start = source.offset(place.line, place.column)
    if after:
        if not (lead := after.match(source.text, start)):
            return []
        start = lead.end()
    found = WRITTEN_VALUE.match(source.text, start)
    return [source.span(*found.span())] if found else []


def _places_of_class(name: str, use: Declaration, origin: Origin, site: Site) -> list[Span]:
    """In an `@apply`, in the element's start tag, in a call that passes it on, or else once in one of those files."""
    project, scene = site.write.project, site.case.scene
    owner = None if use.node is None else site.case.numbered(use.node)
    if (place := origin.declaration) and (sheet := project.source(place.path)):
        start = sheet.offset(place.line, place.column)
        tags = [sheet.span(start, sheet.text.find(";", start) % (len(sheet.text) + 1))]
    else:
        tags = scene.route_of(owner)[::-1] if owner else []
    pattern = re.compile(rf"(?<![\w:/!-]){re.escape(name)}(?![\w/!-])")
    texts = {it.path: project.required_source(it.path).text for it in tags}
    in_tags = [Span(path, *it.span()) for path, start, end in tags for it in pattern.finditer(texts[path], start, end)]
    in_files = [Span(path, *it.span()) for path, text in texts.items() for it in pattern.finditer(text)]
    return (in_tags or in_files)[:PLACES_TRIED]


def _described(declaration: Declaration) -> str:
    if declaration.selector is None:
        return f"{declaration.name}: {declaration.value}"
    return f"{SCOPE.sub('', declaration.selector)[:LONGEST_SELECTOR]} {{ {declaration.name} }}"
