from audits.engine.markup.dialects.blade.scanner import parse_blade
from audits.engine.markup.dialects.django.code import literal, split
from audits.engine.markup.dialects.django.elements import attribute_list, options, text
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.php import wordpress
from audits.engine.markup.pieces import Piece
from audits.engine.workspace import ProjectFiles


def find_view(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    """A package's views, named `package::view`, are not the project's."""
    if "::" in name:
        return None
    stem = name.removeprefix("x-").replace(".", "/")
    stems = [f"components/{stem}{it}" for it in ("", "/index", f"/{stem.rpartition('/')[2]}")]
    names = [f"{it}.blade.php" for it in (stems if name.startswith("x-") else [stem])]
    return find_among([*(f"views/{it}" for it in names), *names], user, project, excluded)


def _own_attributes(call: HelperCall) -> list[Piece]:
    own = {name: code for given in call.arguments[1:] for name, code in options(given).items()}
    classes = [f"({it})" for it in (own.get("class", "''"), call.given(0)) if it != "''"]
    return attribute_list(call.printer, own | {"class": " ~ ' ' ~ ".join(classes) or "None"})


def _classes(call: HelperCall) -> list[Piece]:
    """`@class`: those with a condition are unknown."""
    parts = (it if literal(it) is not None else "chosen_class" for it in split(call.given(0)[1:-1], ","))
    return attribute_list(call.printer, {"class": " ~ ' ' ~ ".join(parts)})


def _translated(call: HelperCall) -> list[Piece]:
    """A key such as `auth.failed` says nothing of the text."""
    words = literal(call.given(0)) or ""
    return text(call) if "." in words.rstrip(".") and " " not in words else wordpress.HELPERS["__"](call) or []


HELPERS: Helpers = {
    **wordpress.HELPERS,
    **dict.fromkeys(("__", "trans"), _translated),
    **dict.fromkeys(("route", "old", "config", "trans_choice", "csrf_token"), text),
    "style_attribute": lambda call: attribute_list(call.printer, {"style": "chosen_style"}),
    "class_attribute": _classes,
    "own_attributes": _own_attributes,
}
FRONTEND = TranslatedFrontend(Language(parse=parse_blade, find=find_view, helpers=HELPERS, content_name="slot"))
