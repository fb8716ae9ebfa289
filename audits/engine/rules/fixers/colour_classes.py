"""Chooses the Tailwind class that takes the place of one that is too faint."""

import re

from audits.engine.colours import css as colours
from audits.engine.edits.model import Aspect, Edit
from audits.engine.rules.fixers.colour_goal import LEAST_OPACITY, NEAREST, Choice, Goal, opacity_needed
from audits.engine.rules.fixers.colour_sources import COLOUR_CLASS, Source
from audits.engine.rules.site import Site
from audits.engine.source import SourceText, Span

CLASS_LIST = re.compile(r"""\A[^"'`;{}]*""")  # up to where the string or the @apply ends
STATES = "(?:group-)?hover|focus|focus-visible|active"
DARK_TEXT = re.compile(r"\bdark:text-")


def classes_for(site: Site, source: Source, goal: Goal, aspect: Aspect) -> list[Choice]:
    """The same Tailwind class with less transparency, or with the nearest shade that passes."""
    parts = COLOUR_CLASS.fullmatch(source.name)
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
    if aspect == "colour" and opacity.isdecimal() and (needed := opacity_needed(int(opacity), goal)):
        written = f"{parts['lead']}{parts['colour']}{f'/{needed[0]}'.removesuffix('/100')}{parts['end']}"
        choices = [Choice(written, needed[1], LEAST_OPACITY)]
    if ":" in parts["lead"]:
        return choices
    why = "and keeps the old one for the dark theme"
    for_light = [Choice(f"{it.written} dark:{source.name}", it.colour, f"{it.why}, {why}") for it in choices]
    is_shared = aspect == "colour" and any(_serves_both_themes(site, it) for it in source.spans)
    return for_light + choices if is_shared else choices + for_light


def _serves_both_themes(site: Site, span: Span) -> bool:
    """A script may set the dark theme's background, where no proof shows it."""
    source = site.write.project.required_source(span.path)
    return bool(DARK_TEXT.search(source.text)) and not DARK_TEXT.search(source.text, *_class_list(source, span))


def _class_list(source: SourceText, span: Span) -> tuple[int, int]:
    start = span.start - len(CLASS_LIST.findall(source.text[: span.start][::-1])[0])
    return start, span.end + len(CLASS_LIST.findall(source.text[span.end :])[0])


def shades_moved(site: Site, span: Span, written: str) -> list[Edit]:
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
    start, end = _class_list(source, span)
    theme, _, utility = old["lead"].rpartition(":")
    state = rf"(?<!\S){re.escape(theme and f'{theme}:')}(?:{STATES}):{re.escape(utility + old['family'])}-(\d+)\b"
    edits = []
    for found in re.finditer(state, source.text[start:end]):
        if (shade := int(found[1])) in shades and shade != was and (shade > was) == (now > was):
            at = min(max(shades.index(shade) + shades.index(now) - shades.index(was), 0), len(shades) - 1)
            edits.append(site.write.replace(source.span(start + found.start(1), start + found.end(1)), str(shades[at])))
    return edits
