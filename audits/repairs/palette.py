"""A project's design tokens and approved substitutions, and how their colours contrast."""

import re
from typing import NamedTuple

from django.db import transaction

from audits.engine.colours.css import parsed, ratio
from audits.engine.colours.tokens import Tokens, read_tokens
from audits.repairs.models import Palette
from studio.audit_log import trail
from studio.phrases import counted
from studio.projects.access import Actor, require_role
from studio.projects.models import Project, Role

ARROW = re.compile(r"\s*(?:->|→)\s*")
TEXT_RATIO, LARGE_TEXT_RATIO = 4.5, 3.0
MAX_ROWS, MAX_COLUMNS = 40, 12


class Swatch(NamedTuple):
    name: str
    hex: str


class Cell(NamedTuple):
    background: Swatch
    ratio: float
    verdict: str


class Matrix(NamedTuple):
    required: float
    columns: list[Swatch]
    rows: list[tuple[Swatch, list[Cell]]]
    is_cut: bool


def palette_of(project: Project) -> Palette:
    return Palette.objects.filter(project=project).first() or Palette(project=project)


def save_palette(actor: Actor, project: Project, design_tokens: str, substitutions: dict[str, str]) -> None:
    require_role(actor, project, Role.ADMIN)
    values = {"design_tokens": design_tokens, "substitutions": substitutions}
    with transaction.atomic():
        Palette.objects.update_or_create(project=project, defaults=values)
        colours = counted(len(read_tokens(design_tokens).colours), "colour")
        trail.append(actor, project, "DesignTokensSaved", f"{colours}, {counted(len(substitutions), 'substitution')}")


def read_substitutions(text: str, tokens: Tokens) -> dict[str, str]:
    """One `old -> new` to a line. Raises ValueError with a message for the user."""
    substitutions: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line:
            continue
        sides = ARROW.split(line)
        if len(sides) != 2 or not all(sides):
            raise ValueError(f"Line {number} should look like “#999999 -> #595959”.")
        for side in sides:
            # A custom property may be defined in the stylesheets alone.
            if not (side in tokens.colours or side.startswith("--") or parsed(side)):
                raise ValueError(f"Line {number}: “{side[:60]}” is neither a colour nor one of the tokens.")
        if substitutions.setdefault(sides[0], sides[1]) != sides[1]:
            raise ValueError(f"Line {number} gives “{sides[0][:60]}” a second replacement.")
    return substitutions


def written_substitutions(substitutions: dict[str, str]) -> str:
    return "\n".join(f"{old} -> {new}" for old, new in substitutions.items())


def contrast_matrix(tokens: Tokens, text_filter: str = "", background_filter: str = "") -> Matrix:
    required = max(tokens.threshold or 0, TEXT_RATIO)
    texts, backgrounds = _matching(tokens, text_filter), _matching(tokens, background_filter)
    columns = [_swatch(name, tokens) for name in backgrounds[:MAX_COLUMNS]]
    rows = [
        (_swatch(name, tokens), [_cell(tokens.colours[name], it, tokens, required) for it in columns])
        for name in texts[:MAX_ROWS]
    ]
    return Matrix(required, columns, rows, len(texts) > MAX_ROWS or len(backgrounds) > MAX_COLUMNS)


def _matching(tokens: Tokens, words: str) -> list[str]:
    return [name for name in tokens.colours if words.strip().lower() in name.lower()]


def _swatch(name: str, tokens: Tokens) -> Swatch:
    colour = parsed(tokens.colours[name])
    return Swatch(name, colour.to_string(hex=True) if colour else "")


def _cell(text: str, background: Swatch, tokens: Tokens, required: float) -> Cell:
    exact = ratio(text, tokens.colours[background.name])
    verdict = "passes" if exact >= required else "large" if exact >= LARGE_TEXT_RATIO else "fails"
    # Rounded down, so that 4.499 never reads as 4.5.
    return Cell(background, int(exact * 100 + 1e-9) / 100, verdict)
