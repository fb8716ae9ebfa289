"""The names and ids that MVC derives from a model expression."""

import re

from audits.engine.markup.unknowns import UNKNOWN, unknown_text

LAMBDA = re.compile(r"\(?\s*+(\w++)\s*+\)?\s*+=>\s*+(.+)", re.DOTALL)
COMPUTED_INDEX = re.compile(r'\[(?!\d+\]|")([^\[\]]+)\]')
NOT_IN_ID = re.compile(r"[^A-Za-z0-9_:-]")


def field_name(code: str, prefix: str = "") -> str:
    """`m => m.Lines[i].Price`, `Model.Lines[i].Price` and `Lines[i].Price` all name one field."""
    code, model = code.strip(), "Model"
    if found := LAMBDA.fullmatch(code):
        model, code = found[1], found[2]
    code = re.sub(rf"^(?:{model}|Model)\b\.?", "", re.sub(r'[!?@]|(?<=\[)"|"(?=\])', "", code).strip())
    name = COMPUTED_INDEX.sub(
        lambda index: index[0] if UNKNOWN.search(index[1]) else f"[{unknown_text(index[1])}]", code
    )
    return f"{prefix}.{name}" if prefix and name[:1] not in "[" else prefix + name


def field_id(name: str) -> str:
    """A field without a name is the model of an editor template, which its caller names."""
    return NOT_IN_ID.sub("_", name) or unknown_text("Model")
