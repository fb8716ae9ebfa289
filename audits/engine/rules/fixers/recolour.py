"""Changes the CSS colour in effect to an approved substitute, a token that passes, or the nearest colour that does."""

from collections.abc import Iterator
from typing import NamedTuple

from audits.engine.browser.observations import Declaration
from audits.engine.colours import css as colours
from audits.engine.edits.model import Aspect, Fix
from audits.engine.rules.fixers.declarations import VARIABLE, places_of
from audits.engine.rules.site import Site

PLACES_TRIED = 2


class Choice(NamedTuple):
    written: str
    colour: str
    why: str


def ways(site: Site) -> Iterator[Fix]:
    seen = site.case.seen
    text, background = seen.detail("fgColor"), seen.detail("bgColor")
    if not (text and background and site.finding.required_ratio):
        return
    required = max(site.finding.required_ratio, site.config.contrast_threshold or 0)
    lighter = colours.is_lighter(text, background)
    # White text cannot get lighter. A darker background changes the look less than dark text would.
    must_flip = colours.nearest_passing(text, background, required, lighter) is None
    if must_flip:
        choices = _choices(site, background, text, required, not lighter)
        yield from _edits(site, seen.remedy.background, choices, "background")
        if any(it.selector in ("html", "body", ":root") for it in seen.remedy.colour[:1]):
            return  # turning all of a page's light text dark is a new design
    yield from _edits(
        site, seen.remedy.colour, _choices(site, text, background, required, lighter != must_flip), "colour"
    )


def _choices(site: Site, colour: str, other: str, required: float, lighter: bool) -> list[Choice]:
    """Best first. `var()` is written only for a custom property that is defined at this element."""
    defined = {name: value for name, value in site.case.seen.remedy.variables.items() if colours.parsed(value)}

    def choice(name: str, why: str) -> Choice:
        variable = name if name.startswith("--") else "--" + name.replace(".", "-")
        if variable in defined:
            return Choice(f"var({variable})", defined[variable], why)
        value = site.config.token_colours.get(name, name)
        return Choice(value, value, why)

    def stands_for(name: str) -> bool:
        return colours.is_same(choice(name, "").colour, colour)

    approved = [
        choice(new, "the approved substitute") for old, new in site.config.substitutions.items() if stands_for(old)
    ]
    tokens = [choice(name, f"the token {name}") for name in site.config.token_colours or defined]
    tokens = [it for it in tokens if colours.shares_hue(it.colour, colour)]
    tokens.sort(key=lambda it: colours.distance(it.colour, colour))
    nearest = colours.nearest_passing(colour, other, required, lighter)

    def passing(choices: list[Choice]) -> list[Choice]:
        return [it for it in choices if colours.parsed(it.colour) and colours.ratio(it.colour, other) >= required][:1]

    computed = [Choice(nearest, nearest, "the nearest colour of the same hue that passes")] if nearest else []
    return [*passing(approved), *passing(tokens), *computed]


def _edits(site: Site, chain: list[Declaration], choices: list[Choice], aspect: Aspect) -> Iterator[Fix]:
    """Tries a custom property's definition first, which fixes all its uses, and then only this use."""
    for declaration in dict.fromkeys([len(chain) - 1, 0] if chain else []):
        yield from _edits_at(site, chain[declaration], choices, aspect)


def _edits_at(site: Site, declaration: Declaration, choices: list[Choice], aspect: Aspect) -> Iterator[Fix]:
    defines = declaration.name.startswith("--")
    if defines and VARIABLE.match(declaration.value):
        return
    places = places_of(declaration, site)[:PLACES_TRIED]
    for choice in choices:
        # A definition takes the value: the other token may be defined further down the tree than it is.
        written = choice.colour if defines else choice.written
        what = f"{declaration.name}, for all that use it," if defines else f"the {declaration.name}"
        for place in places:
            reason = f"Changes {what} to {written}, {choice.why}."
            yield site.fix("review", reason, site.write.replace(place, written), also=[aspect])
