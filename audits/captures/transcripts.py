"""A transcript's lines, in words."""

from audits.engine.findings import SpokenLine
from audits.engine.markup.vocabulary import words

# Without a name, a screen reader says only what kind of thing these are.
NAMED_ROLES = words(
    "button checkbox combobox dialog frame image link listbox menuitem radio searchbox slider spinbutton switch tab "
    "textbox"
)


def lacks_name(line: SpokenLine) -> bool:
    return not line.name and line.role in NAMED_ROLES


def as_text(line: SpokenLine) -> str:
    """The line as text, without its depth, so that wrapping a page in a landmark changes only one line of a diff."""
    name = f" “{line.name}”" if line.name else " (no name)" * lacks_name(line)
    return ", ".join([line.role + name, *line.states])
