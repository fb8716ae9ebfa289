"""What a component's class declares: its parameters, and the members whose value is one expression."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from audits.engine.markup.dialects.blazor.built_ins import ELEMENTS
from audits.engine.markup.dialects.blazor.lookup import Lookup
from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.expressions import MAX_LENGTH
from audits.engine.markup.dialects.razor.scanner import scan_component
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

MAX_BASE_CLASSES = 5

COMMENT = re.compile(r"^[ \t]*(?://[^\r\n]*|/\*.*?(?:\*/|\Z))|@\*.*?(?:\*@|\Z)", re.MULTILINE | re.DOTALL)
TYPE = r"[\w.]+(?:<[^\r\n{};=]{1,200}>)?\??(?:\[\]\??)?"
PARAMETER = re.compile(
    rf"""[\[,]\s*Parameter(?:Attribute)?\b(?P<options>[^{{}};]{{0,400}}?)\]\s*
        (?:(?:public|virtual|override|required|new)\s+)+(?P<type>{TYPE})\s+(?P<name>\w+)\s*(?=\{{)""",
    re.VERBOSE,
)
AUTOMATIC = re.compile(r"\{\s*get;\s*(?:set|init);\s*\}(\s*=)?")
PROPERTY = re.compile(r"\b(?:public|protected|private|internal)\s[^\r\n=;(){]{0,200}?\b(\w+)\s*(?=[{=;])")
ONE_EXPRESSION = re.compile(
    r"(?P<modifiers>(?:\b(?:public|virtual|static|readonly|const)\s+){0,4})"
    r"\b(?:string|bool|var)\??\s+(?P<name>\w+(?:\(\))?)\s*(?P<sign>=>?)"
)
CHANGED = r"(?<![\w.-])(?:this\.)?(\w+)\s*(?:(?:\?\?|[-+|&^])=|\+\+|{})|\b(?:ref|out)\s+(\w+)"
ASSIGNED_IN_CODE = re.compile(CHANGED.format(r"=(?![=>])"))
ASSIGNED_IN_MARKUP = re.compile(CHANGED.format(r"""=(?![=>"'@])""") + r"""|@(?:bind[\w:-]*|ref)\s*=\s*["']?@?(\w+)""")
ADDED_TO = re.compile(r"(?<![\w.])(\w+)[!?]?(?:\.(?:Try)?Add\(|\[[^\]\r\n]{1,80}\]\s*=(?!=))")
BASE_CLASS = re.compile(r"\bclass\s+(\w+)(?:<[^<>]*>)?(?:\([^()]*\))?\s*:\s*([\w.]+)")
TYPE_PARAMETER = re.compile(r"@typeparam\s+(\w+)")


class Parameter(NamedTuple):
    name: str
    type: str
    default: str | None = None  # as written
    is_computed: bool = False  # it has a getter or setter of its own
    captures: bool = False  # it takes the attributes that match no parameter


INPUT_BASE = [
    Parameter("AdditionalAttributes", "IReadOnlyDictionary?", captures=True),
    Parameter("DisplayName", "string?"),
    Parameter("Value", "TValue"),
    Parameter("ValueChanged", "EventCallback"),
    Parameter("ValueExpression", "Expression?"),
]


@dataclass
class Members:
    parameters: dict[str, Parameter] = field(default_factory=dict)  # by name in lower case, as Blazor matches them
    formulas: dict[str, str] = field(default_factory=dict)  # by name, with `()` for a method
    names: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)
    type_parameters: set[str] = field(default_factory=set)
    bases: dict[str, str] = field(default_factory=dict)  # by class
    builds_markup: bool = False  # in C#, where it cannot be read
    is_input: bool = False
    is_complete: bool = True  # false if a base class was not found

    def inherit(self, base: "Members") -> None:
        self.parameters = base.parameters | self.parameters
        self.formulas = {name: it for name, it in base.formulas.items() if name not in self.names} | self.formulas
        self.names |= base.names
        self.assigned |= base.assigned
        self.type_parameters |= base.type_parameters
        self.bases |= base.bases
        self.builds_markup |= base.builds_markup


def members_of(source: SourceText, project: ProjectFiles) -> Members:
    """Those of the .razor file, of its code-behind and of its base classes."""
    members, lookup = Members(), Lookup(source, project)
    file, name, base = source, source.path.rpartition("/")[2].partition(".")[0], lookup.directive("inherits")
    for _ in range(MAX_BASE_CLASSES):
        for part in filter(None, (file, project.source(f"{file.path}.cs"))):
            members.inherit(project.scan(part, _read))
        name = (base or members.bases.get(name, "ComponentBase")).partition("<")[0].rpartition(".")[2]
        if name in ("ComponentBase", "LayoutComponentBase", "OwningComponentBase"):
            return members
        if name == "InputBase" or (name in ELEMENTS and name.startswith("Input")):
            members.inherit(Members({it.name.lower(): it for it in INPUT_BASE}))
            members.is_input = True
            return members
        if re.fullmatch(r"I[A-Z][a-z]\w*", name):  # an interface
            return members
        if not (found := lookup.class_file(name)):
            break
        file = found
        base = project.scan(file, scan_component).directives.get("inherits") if file.path.endswith(".razor") else None
    members.is_complete = False
    return members


def _read(source: SourceText) -> Members:
    text = COMMENT.sub("", source.text)
    members = Members(builds_markup="BuildRenderTree" in text, bases=dict(BASE_CLASS.findall(text)))
    members.type_parameters = set(TYPE_PARAMETER.findall(text))
    members.names = set(PROPERTY.findall(text))
    for found in PARAMETER.finditer(text):
        accessors = AUTOMATIC.match(text, found.end())
        default = _expression_at(text, accessors.end()) if accessors and accessors[1] else None
        is_computed = not accessors or bool(accessors[1] and not default)
        captures = "CaptureUnmatchedValues" in found["options"]
        parameter = Parameter(found["name"], found["type"], default, is_computed, captures)
        members.parameters[parameter.name.lower()] = parameter

    declarations = list(ONE_EXPRESSION.finditer(text))
    counts = Counter(it["name"] for it in declarations)
    for found in declarations:
        name, modifiers = found["name"], found["modifiers"].split()
        members.names.add(name)
        others_may_set = found["sign"] == "=" and "public" in modifiers and not {"readonly", "const"} & {*modifiers}
        if counts[name] == 1 and not others_may_set and (code := _expression_at(text, found.end())):
            members.formulas[name] = code

    rest = ONE_EXPRESSION.sub("", text)
    markup, *classes = (
        re.split(r"@(?:code|functions)\b", rest, maxsplit=1) if source.path.endswith(".razor") else ("", rest)
    )
    changes = [*ASSIGNED_IN_MARKUP.findall(markup), *ASSIGNED_IN_CODE.findall("".join(classes)), ADDED_TO.findall(rest)]
    members.assigned = {name for names in changes for name in names if name}
    return members


def _expression_at(text: str, start: int) -> str | None:
    """Up to the semicolon. None if it holds markup, or is too long to be of use."""
    position = start
    while (end := text.find(";", position, start + MAX_LENGTH)) >= 0 and "@<" not in text[start:end]:
        try:
            csharp.outline(text[start:end])
        except csharp.Broken:  # this semicolon is in a string or in brackets
            position = end + 1
        else:
            return text[start:end].strip()
    return None
