"""Reads a Tailwind configuration from its syntax tree, as data for scripts/config.js. None of it runs.

Keys that begin with $ stand for what is not plain data: $unknown, $spread, $builtIn (a member of Tailwind's own colours
or theme), $theme (a call of `theme()`) and $package (a plugin or preset from one).
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.aliases import read_json
from audits.engine.markup.dialects.javascript.constants import characters_of
from audits.engine.markup.dialects.javascript.modules import Modules, module_of
from audits.engine.markup.dialects.javascript.scopes import imported_names, key_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.page_styles import Origin, Place
from audits.engine.markup.styles.compiler import BuildFailed
from audits.engine.workspace import ProjectFiles

UNKNOWN = {"$unknown": True}
BUILT_IN = re.compile(r"tailwindcss/(colors|defaultTheme)(?:\.js)?")
EXPORT = re.compile(r"(?:module\.exports|tailwind\.config)\s*=")
MAX_STEPS = 200_000

Names = Mapping[str, Any]


class Text(NamedTuple):
    value: str
    node: Node


class Function(NamedTuple):
    node: Node
    names: Names


class ConfigReader:
    def __init__(self, project: ProjectFiles) -> None:
        self.project, self.modules = project, Modules(project)
        self._exports: dict[str, dict[str, Any]] = {}
        self._steps = 0

    def read(self, path: str) -> dict[str, Any]:
        try:
            config = self._module(path).get("default")
        except (FileError, RecursionError) as error:
            raise BuildFailed(
                str(error) if isinstance(error, FileError) else "It is nested too deeply.", path
            ) from error
        if not isinstance(config, dict) or any(key in config for key in ("$unknown", "$package")):
            raise BuildFailed("Only running it would tell what it configures.", path)
        return config

    def locate(self, specifier: str, importer: str) -> str | None:
        return self.modules.locate(specifier, importer) or self.modules.locate(f"{specifier}.cjs", importer)

    def plain(self, value: Any) -> Any:
        """Without places. A function that Tailwind would call with its helpers is replaced by what it gives."""
        if isinstance(value, Function):
            helpers = {"$helpers": True, "theme": {"$helpers": True}, "colors": {"$builtIn": ["colors"]}}
            result = self._call(value, [helpers])
            return self.plain(result) if isinstance(result, dict) else UNKNOWN
        if isinstance(value, Text):
            return value.value
        if isinstance(value, dict):
            return {key: self.plain(it) for key, it in value.items()}
        return [self.plain(it) for it in value] if isinstance(value, list) else value

    def _module(self, path: str) -> dict[str, Any]:
        if path not in self._exports:
            names = self._exports[path] = {}  # modules may import each other
            source = self.project.required_source(path)
            if path.endswith(".json"):
                names["default"] = read_json(source)
            else:
                self._run(self.project.scan(source, module_of), names)
        return self._exports[path]

    def _run(self, block: Node, names: dict[str, Any]) -> Any:
        """Binds what the statements declare, and gives what they return."""
        functions = (it.get("declaration") or it for it in block.parts)
        names |= {it["name"].code: Function(it, names) for it in functions if it.kind == "function_declaration"}
        for statement in block.parts:
            inner = statement.get("declaration") or statement
            if statement.kind == "import_statement" and (origin := statement.get("source")):
                for local, exported in imported_names(statement).items():
                    module = self._import(origin.code[1:-1], origin)
                    names[local] = module if exported in ("default", "*") else _member(module, exported)
            elif statement.kind == "export_statement" and (value := statement.get("value")):
                names["default"] = self._value(value, names)
            elif inner.kind in ("lexical_declaration", "variable_declaration"):
                for it in (it for it in inner.parts if it.get("value")):
                    _bind(it["name"], self._value(it["value"], names), names)
            elif statement.kind == "return_statement" and statement.parts:
                return self._value(statement.parts[0], names)
            elif statement.kind == "expression_statement" and EXPORT.match(statement.code):
                names["default"] = self._value(statement.parts[0]["right"], names)
        return UNKNOWN

    def _import(self, specifier: str, at: Node) -> Any:
        if built_in := BUILT_IN.fullmatch(specifier):
            return {"$builtIn": [built_in[1]]}
        path = self.locate(specifier, at.script.source.path)
        if path is None:
            return {"$package": specifier}
        exports = self._module(path)
        default = exports.get("default", exports)
        return Module(default, exports) if isinstance(default, dict) else default

    def _value(self, node: Node, names: Names) -> Any:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise FileError("It takes too many steps to work out.")
        node = node.bare
        match node.kind:
            case "string" | "template_string":
                parts = [self._part(it, names) for it in node.parts]
                return UNKNOWN if None in parts else Text("".join(map(str, parts)), node)
            case "number" | "true" | "false" if re.fullmatch(r"\d+(\.\d+)?|true|false", node.code):
                return json.loads(node.code.lstrip("0") if re.match(r"0\d", node.code) else node.code)
            case "identifier" | "shorthand_property_identifier":
                return names.get(node.code, UNKNOWN)
            case "array":
                return [it for part in node.parts for it in self._items(part, names)]
            case "object":
                return {key: value for part in node.parts for key, value in self._entries(part, names)}
            case "member_expression":
                return _member(self._value(node["object"], names), node["property"].code)
            case "subscript_expression":
                return _member(self._value(node["object"], names), str(self.plain(self._value(node["index"], names))))
            case "call_expression":
                return self._called(node, names)
        return Function(node, names) if node.kind in FUNCTIONS else UNKNOWN

    def _part(self, part: Node, names: Names) -> object:
        if part.kind != "template_substitution":
            return characters_of(part)
        value = self.plain(self._value(part.parts[0], names)) if part.parts else None
        return value if isinstance(value, str | int | float) else None

    def _items(self, part: Node, names: Names) -> list[Any]:
        if part.kind != "spread_element":
            return [self._value(part, names)]
        value = self._value(part.parts[0], names)
        return value if isinstance(value, list) else [{"$spread": value}]

    def _entries(self, part: Node, names: Names) -> Iterator[tuple[str, Any]]:
        if part.kind == "pair" and (key := key_of(part["key"])) is not None:
            yield key, self._value(part["value"], names)
        elif part.kind == "shorthand_property_identifier":
            yield part.code, self._value(part, names)
        elif part.kind == "spread_element":
            value = self._value(part.parts[0], names)
            yield from value.items() if _is_table(value) else [(f"$spread{part.start}", value)]

    def _called(self, node: Node, names: Names) -> Any:
        callee, arguments = self._value(node["function"], names), [self._value(it, names) for it in node.arguments]
        first = arguments[0] if arguments else None
        if node["function"].code == "require" and isinstance(first, Text):
            return self._import(first.value, node)
        if isinstance(callee, Function):
            return self._call(callee, arguments)
        if isinstance(callee, dict) and "$helpers" in callee and isinstance(first, Text):
            return {"$theme": first.value}
        if isinstance(first, dict) and ({"theme", "content", "presets"} & first.keys()):
            return first  # a wrapper that adds a library's classes, or only a type
        return callee | {"options": first} if isinstance(callee, dict) and "$package" in callee else UNKNOWN

    def _call(self, function: Function, arguments: list[Any]) -> Any:
        names, node = dict(function.names), function.node
        parameters = listed.parts if (listed := node.get("parameters")) else [node["parameter"]]
        for parameter, value in zip(parameters, [*arguments, *[UNKNOWN] * len(parameters)], strict=False):
            _bind(parameter.get("pattern") or parameter, value, names)
        body = node["body"]
        return self._run(body, names) if body.kind == "statement_block" else self._value(body, names)


class Module(dict[str, Any]):
    """A module's default export, which also answers for its named ones."""

    def __init__(self, default: dict[str, Any], exports: dict[str, Any]) -> None:
        super().__init__(default)
        self.exports = exports


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and not any(key[:1] == "$" and not key.startswith("$spread") for key in value)


def _member(owner: Any, name: str) -> Any:
    if isinstance(owner, Module) and name not in owner:
        return owner.exports.get(name, UNKNOWN)
    if not isinstance(owner, dict):
        return UNKNOWN
    if "$builtIn" in owner:
        return {"$builtIn": [*owner["$builtIn"], name]}
    return owner.get(name, owner if "$package" in owner else UNKNOWN)


def _bind(pattern: Node, value: Any, names: dict[str, Any]) -> None:
    if pattern.kind == "identifier":
        names[pattern.code] = value
    for part in pattern.parts if pattern.kind == "object_pattern" else ():
        if part.kind == "pair_pattern":
            _bind(part["value"], _member(value, key_of(part["key"]) or ""), names)
        else:
            names[part.code] = _member(value, part.code)


def theme_keys(config: Any) -> dict[str, Origin]:
    """Where each colour is written, by its name in a class, such as "brand-500"."""
    found: dict[str, Origin] = {}
    presets, theme = _member(config, "presets"), _member(config, "theme")
    for preset in presets if isinstance(presets, list) else ():
        found |= theme_keys(preset)
    pending = [(["colors"], _member(it, "colors")) for it in (_member(theme, "extend"), theme)]
    while pending:
        keys, value = pending.pop()
        if isinstance(value, Text):
            source = value.node.script.source
            place = Place(source.path, *source.position(value.node.start + 1))
            found["-".join(it for it in keys[1:] if it != "DEFAULT")] = Origin(value=place, variable=".".join(keys))
        pending += [([*keys, key], it) for key, it in value.items()] if _is_table(value) else []
    return found
