"""Finds the modules that set a theme up, and the values in it. None of it runs."""

import posixpath
import re
from collections.abc import Iterator

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text, record_of, resolve
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node, is_test
from audits.engine.markup.dialects.javascript.synthetic import absent
from audits.engine.workspace import ProjectFiles, Workspace

ABOUT_THEME = re.compile(rb"(?:create|extend)Theme\b|<(?:\w*ThemeProvider|CssBaseline)\b|createVuetify\(")
ASKS_FOR_TONE = re.compile(r"dark|light", re.IGNORECASE)
MAX_STEPS = 20


def theme_modules(project: ProjectFiles, folder: str) -> list[Node]:
    return list(filter(None, map(Modules(project).load, project.look_up(about_theme, folder))))


def about_theme(workspace: Workspace, folder: str) -> list[str]:
    """The modules that make or apply a theme, those of a dark one last."""
    project, prefix = ProjectFiles(workspace), posixpath.join(folder, "")
    paths = (it for ending in (".ts", ".tsx", ".js", ".jsx") for it in workspace.files_ending(ending))
    found = [it for it in paths if it.startswith(prefix) and not is_test(it)]
    found = [it for it in found if ABOUT_THEME.search(project.read(it) or b"")]
    return sorted(found, key=lambda it: ("dark" in it.lower(), it))


def calls_of(export: re.Pattern[str], modules: list[Node]) -> Iterator[Node]:
    """`export` is a pattern for `package:name`."""
    calls = (it for module in modules for it in module.walk() if it.kind == "call_expression")
    return (
        it for it in calls if it["function"].kind == "identifier" and export.fullmatch(resolve(it["function"]).code)
    )


def settings_in(table: Node | None, defaults: dict[str, str]) -> dict[str, str]:
    """One that cannot be worked out is left out, and so stays unknown."""
    own = record_of(table).entries if table and table.kind in OBJECTS else {}
    values = {name: table and value_at(table, name) for name in {**defaults, **own} if re.fullmatch(r"[\w-]+", name)}
    texts = {name: key_text(it) if it and not is_absent(it) else defaults.get(name) for name, it in values.items()}
    return {name: text for name, text in texts.items() if text}


def is_absent(value: Node) -> bool:
    return value.kind == "undefined"


def value_at(value: Node, *keys: str, steps: int = MAX_STEPS) -> Node:
    """Where a key cannot be followed, the unknown value on the way."""
    value = _plain(value, steps)
    if not keys or value.kind not in OBJECTS:
        return value
    record = record_of(value)
    if keys[0] in record.entries:
        return value_at(record.entries[keys[0]], *keys[1:], steps=steps - 1)
    spread = (value_at(it, *keys, steps=steps - 1) for it in reversed(record.spreads) if steps > 0)
    return next((it for it in spread if not is_absent(it)), absent(value))


def _plain(value: Node, steps: int) -> Node:
    """Also takes the light side of a choice, and sees through a package's helper that adds to a table of colours."""
    value = resolve(value, through_calls=True)
    if steps <= 0:
        return value
    if value.kind == "ternary_expression" and (tone := ASKS_FOR_TONE.search(value["condition"].code)):
        is_light = (tone[0].lower() == "light") != ("!" in value["condition"].code)
        return _plain(value["consequence" if is_light else "alternative"], steps - 1)
    if value.kind in ("member_expression", "subscript_expression"):
        key = value["property"].code if value.kind == "member_expression" else key_text(value["index"])
        owner = _plain(value["object"], steps - 1)
        return value_at(owner, key, steps=steps - 1) if key and owner.kind in OBJECTS else value
    if value.kind == "call_expression" and len(value.arguments) == 1 and resolve(value["function"]).kind == "package":
        table = _plain(value.arguments[0], steps - 1)
        return table if table.kind in OBJECTS and "Theme" not in value["function"].code else value
    return value
