"""Changes the CSS colour in effect to an approved substitute, a token that passes, or the nearest colour that does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.browser.observations import Declaration
from audits.engine.colours import css as colours
from audits.engine.edits.model import Aspect, Edit, Fix
from audits.engine.rules.fixers.colour_sources import COLOUR_CLASS, sources_of
from audits.engine.rules.fixers.declarations import SHEETS, is_built
from audits.engine.rules.grading import required_ratio
from audits.engine.rules.site import Site
from audits.engine.source import SourceText, Span

SAME_GREY, SAME_VARIABLE, SAME_BRAND = 0.2, 0.25, 0.06  # distances in OKLab
OPACITIES = (10, 20, 30, 40, 50, 60, 70, 80, 90, 100)  # in per cent. Every version of Tailwind has these
ALPHA = re.compile(r"((?:rgb|hsl)a?\((?:[^,/()]+(?:,[^,/()]+){2},|[^,/()]+/)\s*)(0?\.\d+)(\s*\))")
FROM_VARIABLE = re.compile(r"var\(|[$@]\w")
DEFINITION = re.compile(r"(--[\w-]++)\s*:")
CLASS_LIST = re.compile(r"""\A[^"'`;{}]*""")  # up to where the string or the @apply ends
STATES = "(?:group-)?hover|focus|focus-visible|active"
STATE_RULE = re.compile(r":(?:hover|focus|active)[^{};]*\{([^{}]*)")
LITERAL_COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|(?:rgb|hsl)a?\([^()]*\)", re.IGNORECASE)
STATE_WITHIN = 600  # characters
APPROVED = "the approved substitute"
NEAREST = "the nearest colour of the same hue that passes"
LEAST_OPACITY = "the least opacity that passes"


class Choice(NamedTuple):
    written: str
    colour: str
    why: str


class Goal(NamedTuple):
    colour: str  # the one to change
    other: str
    required: float
    lighter: bool

    def is_met_by(self, colour: str) -> bool:
        return colours.parsed(colour) is not None and colours.ratio(colour, self.other) >= self.required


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
    yield from _edits(site, seen.remedy.colour, Goal(text, background, required, lighter != must_flip), "colour")


def _styles_the_page(chain: list[Declaration]) -> bool:
    return any(it.selector in ("html", "body", ":root") for it in chain[:1])


def _choices(site: Site, goal: Goal) -> list[Choice]:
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
    names = site.config.token_colours or _own_among(alike, site)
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
    for source in sources_of(chain, site):
        is_variable = source.kind == "variable"
        what = f"{source.name}, for all that use it," if is_variable else f"the {chain[0].name}"
        what = source.name if source.kind == "class" else what
        choices = _classes(site, source.name, goal, aspect) if source.kind == "class" else _choices(site, goal)
        if aspect == "colour" and source.kind == "declaration" and source.spans:
            choices[-1:-1] = _less_translucent(site.write.source_of(source.spans[0]), goal)
        for choice in choices:
            for span in source.spans:
                # A definition takes the value: the other token may be defined further down the tree than it is.
                written = choice.colour if is_variable else choice.written
                old = site.write.source_of(span)
                written = colours.spelt_like(old, written)
                if source.kind == "class":
                    with_states = [_shades_moved(site, span, written)]
                else:  # the second serves where the proof finds that a hover is lost
                    moved = _values_moved(site, span, choice, goal)
                    with_states = [[], moved] if moved else [[]]
                for states in with_states:
                    too = " Its hover or focus colour moves with it." if states else ""
                    reason = f"Changes {what} to {written}, {choice.why}.{too}"
                    fix = site.fix("review", reason, site.write.replace(span, written), *states, also=[aspect])
                    fix.reach = colours.distance(choice.colour, goal.colour) if choice.colour else 0
                    if _is_new_design(choice, fix.reach, goal, aspect, is_variable):
                        yield site.offer(fix, f"To pass, it must look quite different. Change {what} to {written}?")
                    elif FROM_VARIABLE.search(old) and not FROM_VARIABLE.search(written) and choice.why != APPROVED:
                        yield site.offer(fix, f"Write {written} here, in place of `{old}`?")
                    else:
                        yield fix


def _shades_moved(site: Site, span: Span, written: str) -> list[Edit]:
    """Where `bg-sky-500 hover:bg-sky-600` becomes 600, the hover moves on to 700, or it would show nothing."""
    old, new = (COLOUR_CLASS.fullmatch(it.split()[0]) for it in (site.write.source_of(span), written))
    if not (old and new and old["shade"] and new["shade"]):
        return []
    shades = sorted(
        int(shade)
        for family, _, shade in (it.rpartition("-") for it in site.case.scene.styles.palette)
        if family == old["family"] and shade.isdecimal()
    )
    was, now = int(old["shade"][1:]), int(new["shade"][1:])
    if was not in shades or now not in shades:
        return []
    source = site.write.project.required_source(span.path)
    start = span.start - len(CLASS_LIST.findall(source.text[: span.start][::-1])[0])
    end = span.end + len(CLASS_LIST.findall(source.text[span.end :])[0])
    theme, _, utility = old["lead"].rpartition(":")
    state = rf"(?<!\S){re.escape(theme and f'{theme}:')}(?:{STATES}):{re.escape(utility + old['family'])}-(\d+)\b"
    edits = []
    for found in re.finditer(state, source.text[start:end]):
        if (shade := int(found[1])) in shades and shade != was and (shade > was) == (now > was):
            at = min(max(shades.index(shade) + shades.index(now) - shades.index(was), 0), len(shades) - 1)
            edits.append(site.write.replace(source.span(start + found.start(1), start + found.end(1)), str(shades[at])))
    return edits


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


def _opacity_needed(opacity: float, goal: Goal) -> tuple[int, str] | None:
    """The least that lets translucent text pass, and the colour that it then shows."""
    steps = ((it, colours.strengthened(goal.colour, goal.other, it / opacity)) for it in OPACITIES if it > opacity > 0)
    return next((it for it in steps if goal.is_met_by(it[1])), None)


def _less_translucent(written: str, goal: Goal) -> list[Choice]:
    parts = ALPHA.fullmatch(written)
    if not (parts and (needed := _opacity_needed(100 * float(parts[2]), goal))):
        return []
    return [Choice(f"{parts[1]}{needed[0] / 100:g}{parts[3]}", needed[1], LEAST_OPACITY)]


def _classes(site: Site, name: str, goal: Goal, aspect: Aspect) -> list[Choice]:
    """The same Tailwind class with less transparency, or with the nearest shade that passes."""
    parts = COLOUR_CLASS.fullmatch(name)
    if parts is None:
        return []
    if parts["family"] is None:
        nearest = colours.nearest_passing(*goal)
        return [Choice(f"{parts['lead']}[{nearest}]{parts['end']}", nearest, NEAREST)] if nearest else []
    palette = site.case.scene.styles.palette
    shades = [
        Choice(f"{parts['lead']}{key}{parts['end']}", value, "the nearest shade that passes")
        for key, value in palette.items()
        if key.rpartition("-")[0] == parts["family"] and parts["shade"] and goal.is_met_by(value)
    ]
    shades = [it for it in shades if colours.is_lighter(it.colour, goal.other) == goal.lighter]
    shades.sort(key=lambda it: colours.distance(it.colour, goal.colour))
    solid = Choice(f"{parts['lead']}{parts['colour']}{parts['end']}", "", "which is not translucent")
    choices = shades[:1] or ([solid] if parts["alpha"] else [])
    opacity = (parts["alpha"] or "")[1:]
    if aspect == "colour" and opacity.isdecimal() and (needed := _opacity_needed(int(opacity), goal)):
        written = f"{parts['lead']}{parts['colour']}{f'/{needed[0]}'.removesuffix('/100')}{parts['end']}"
        choices = [Choice(written, needed[1], LEAST_OPACITY)]
    if ":" in parts["lead"]:
        return choices
    why = "and keeps the old one for the dark theme"
    return choices + [Choice(f"{it.written} dark:{name}", it.colour, f"{it.why}, {why}") for it in choices]
