"""Changes the CSS colour in effect to an approved substitute, a token that passes, or the nearest colour that does."""

import re
from collections.abc import Iterator
from itertools import product

from audits.engine.browser.observations import Declaration
from audits.engine.colours import css as colours
from audits.engine.edits.model import Aspect, Edit, Fix
from audits.engine.rules.fixers.colour_classes import classes_for, shades_moved
from audits.engine.rules.fixers.colour_goal import LEAST_OPACITY, NEAREST, Choice, Goal, opacity_needed
from audits.engine.rules.fixers.colour_sources import Source, sources_of
from audits.engine.rules.fixers.declarations import SHEETS, is_built
from audits.engine.rules.grading import required_ratio
from audits.engine.rules.site import Site
from audits.engine.source import SourceText, Span

SAME_GREY, SAME_VARIABLE, SAME_BRAND = 0.2, 0.25, 0.06  # distances in OKLab
ALPHA = re.compile(r"((?:rgb|hsl)a?\((?:[^,/()]+(?:,[^,/()]+){2},|[^,/()]+/)\s*)(0?\.\d+)(\s*\))")
FROM_VARIABLE = re.compile(r"var\(|[$@]\w")
DEFINITION = re.compile(r"(--[\w-]++)\s*:")
STATE_RULE = re.compile(r":(?:hover|focus|active)[^{};]*\{([^{}]*)")
LITERAL_COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|(?:rgb|hsl)a?\([^()]*\)", re.IGNORECASE)
STATE_WITHIN = 600  # characters
APPROVED = "the approved substitute"


def ways(site: Site) -> Iterator[Fix]:
    seen = site.case.seen
    text, background = seen.detail("fgColor"), seen.detail("bgColor")
    if not (text and background):
        return
    required = max(required_ratio(site.case), site.config.contrast_threshold or 0)
    lighter = colours.is_lighter(text, background)
    # White text cannot get lighter. A darker background changes the look less than dark text would.
    must_flip = colours.nearest_passing(text, background, required, lighter) is None
    if must_flip:
        if not _styles_the_page(seen.remedy.background):  # the proof lets no fix repaint it
            yield from _edits(site, seen.remedy.background, Goal(background, text, required, not lighter), "background")
        if _styles_the_page(seen.remedy.colour):
            return  # turning all of a page's light text dark is a new design
    is_on_own_ground = seen.declared and seen.declared.ground == "painted" and not site.case.scene.is_page
    if is_on_own_ground and _styles_the_page(seen.remedy.colour):
        return  # where the component is used, its text may have another colour than the page's
    yield from _edits(site, seen.remedy.colour, Goal(text, background, required, lighter != must_flip), "colour")


def _styles_the_page(chain: list[Declaration]) -> bool:
    return any(it.selector in ("html", "body", ":root") for it in chain[:1])


def _choices(site: Site, goal: Goal, has_variable: bool) -> list[Choice]:
    """Best first. `var()` is written only for a custom property that is defined at this element."""
    colour = goal.colour
    defined = {name: value for name, value in site.case.seen.remedy.variables.items() if colours.parsed(value)}

    def choice(name: str, why: str) -> Choice:
        variable = name if name.startswith("--") else "--" + name.replace(".", "-")
        if variable in defined:
            return Choice(f"var({variable})", defined[variable], why)
        value = site.config.token_colours.get(name, name)
        return Choice(value, value, why)

    def stands_for(name: str) -> bool:
        return colours.is_same(choice(name, "").colour, colour)

    approved = [choice(new, APPROVED) for old, new in site.config.substitutions.items() if stands_for(old)]
    nearest = colours.nearest_passing(*goal)
    # A property that merely is there serves only if the project defines it, and it is much like the colour needed.
    alike = [
        name for name, value in defined.items() if nearest and colours.distance(value, nearest) <= colours.SAME_COLOUR
    ]
    # One variable takes neither another's value nor its place: the project keeps them apart for a reason.
    names = site.config.token_colours or ([] if has_variable else _own_among(alike, site))
    tokens = [choice(name, f"the token {name}") for name in names]
    tokens = [it for it in tokens if colours.shares_hue(it.colour, colour)]
    tokens.sort(key=lambda it: colours.distance(it.colour, colour))

    def passing(choices: list[Choice]) -> list[Choice]:
        return [it for it in choices if goal.is_met_by(it.colour)][:1]

    computed = [Choice(nearest, nearest, NEAREST)] if nearest else []
    return [*passing(approved), *passing(tokens), *computed]


def _own_among(variables: list[str], site: Site) -> list[str]:
    project, own = site.write.project, set()
    paths = {site.case.scene.path, *(it for it in project.paths_read if it.endswith(SHEETS))} if variables else ()
    for source in filter(None, map(project.source, sorted(paths))):
        if (defined := project.scan(source, _variables_defined).intersection(variables)) and not is_built(source, site):
            own |= defined
    return [it for it in variables if it in own]


def _variables_defined(source: SourceText) -> set[str]:
    return set(DEFINITION.findall(source.text))


def _edits(site: Site, chain: list[Declaration], goal: Goal, aspect: Aspect) -> Iterator[Fix]:
    """Tries a variable's definition first, which fixes all its uses, and then only this use."""
    sources = list(sources_of(chain, site))
    has_variable = any(it.kind == "variable" for it in sources)
    for source in sources:
        if source.kind == "class":
            what, choices = source.name, classes_for(site, source, goal, aspect)
        else:
            what = f"{source.name}, for all that use it," if source.kind == "variable" else f"the {chain[0].name}"
            choices = _choices(site, goal, has_variable)
        if aspect == "colour" and source.kind == "declaration" and source.spans:
            choices[-1:-1] = _less_translucent(site.write.source_of(source.spans[0]), goal)
        for choice, span in product(choices, source.spans):
            yield from _fixes_at(site, source, what, span, choice, goal, aspect)


def _fixes_at(
    site: Site, source: Source, what: str, span: Span, choice: Choice, goal: Goal, aspect: Aspect
) -> Iterator[Fix]:
    is_variable, old = source.kind == "variable", site.write.source_of(span)
    # A definition takes the value: the other token may be defined further down the tree than it is.
    written = colours.spelt_like(old, choice.colour if is_variable else choice.written)
    reach = colours.distance(choice.colour, goal.colour) if choice.colour else 0
    question, aspects = None, [aspect]
    if _is_new_design(choice, reach, goal, aspect, is_variable):
        question = f"To pass, it must look quite different. Change {what} to {written}?"
        if is_variable:  # the yes is for all that use it, whether for their text or behind it
            aspects = ["colour", "background"]
    elif FROM_VARIABLE.search(old) and not FROM_VARIABLE.search(written) and choice.why != APPROVED:
        question = f"Write {written} here, in place of `{old}`?"
    if source.kind == "class":
        with_states = [shades_moved(site, span, written)]
    else:  # the second serves where the proof finds that a hover is lost
        moved = _values_moved(site, span, choice, goal)
        with_states = [[], moved] if moved else [[]]
    for states in with_states:
        too = " Its hover or focus colour moves with it." if states else ""
        reason = f"Changes {what} to {written}, {choice.why}.{too}"
        fix = site.fix("review", reason, site.write.replace(span, written), *states, also=aspects)
        fix.reach = reach
        yield site.offer(fix, question) if question else fix


def _values_moved(site: Site, span: Span, choice: Choice, goal: Goal) -> list[Edit]:
    """The colours of the next rule for a state that the new colour would look like, each moved as far as it."""
    source = site.write.project.required_source(span.path)
    rule = STATE_RULE.search(source.text, span.end, span.end + STATE_WITHIN)
    values = LITERAL_COLOUR.finditer(source.text, *rule.span(1)) if rule else ()
    return [
        site.write.replace(source.span(*it.span()), colours.moved_like(it[0], goal.colour, choice.colour))
        for it in values
        if colours.parsed(it[0]) and colours.distance(it[0], choice.colour) < colours.UNNOTICED
    ]


def _is_new_design(choice: Choice, reach: float, goal: Goal, aspect: Aspect, is_variable: bool) -> bool:
    """Grey text may go as far as it must. A yellow that turns brown, or light text that turns dark, is a decision.

    So is any visible change to a vivid variable, which is likely the brand's colour.
    """
    if choice.why == APPROVED:
        return False
    if goal.lighter != colours.is_lighter(goal.colour, goal.other):
        return True
    if colours.is_vivid(goal.colour):
        return reach > (SAME_BRAND if is_variable else colours.SAME_COLOUR)
    # A variable may paint backgrounds on pages that no proof shows.
    return (aspect == "background" and reach > SAME_GREY) or (is_variable and reach > SAME_VARIABLE)


def _less_translucent(written: str, goal: Goal) -> list[Choice]:
    parts = ALPHA.fullmatch(written)
    if not (parts and (needed := opacity_needed(100 * float(parts[2]), goal))):
        return []
    return [Choice(f"{parts[1]}{needed[0] / 100:g}{parts[3]}", needed[1], LEAST_OPACITY)]
