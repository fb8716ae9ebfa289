"""What the C# classes behind a view say about its fields."""

import re
from dataclasses import dataclass, field

from audits.engine.markup.dialects.razor.lookup import find_named
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

MAX_CLASSES = 12  # for one step of a field's name
MAX_STEPS = 6

HIDDEN_INPUT = re.compile(r"\bHiddenInput\b[^{};]{0,500}?(\w+)\s*\{")
BASE_CLASS = re.compile(r"\b(?:class|record)\s++\w++(?:<[\w\s,]{1,100}>)?\s*+:\s*+(?>\w++\.)*+(\w++)")
# The last word of the type is the class, also in `List<Line>` and `Line[]?`.
PROPERTY = re.compile(r"\b(\w++)[>\[\]?]*+\s++(\w++)\s*+\{\s*+get\b")
INDEX = re.compile(r"\[[^\[\]]*+\]|[!?@]")


@dataclass(frozen=True)
class Declared:
    hidden: set[str]
    bases: list[str]
    types: dict[str, str]  # property: its class


def _declared(source: SourceText) -> Declared:
    types = {name: kind for kind, name in PROPERTY.findall(source.text)}
    return Declared(set(HIDDEN_INPUT.findall(source.text)), BASE_CLASS.findall(source.text), types)


@dataclass
class Classes:
    """A page's code and a view's model. Any other class is looked for in the file that is named after it."""

    path: str
    model: str
    project: ProjectFiles
    _files: dict[str, Declared | None] = field(default_factory=dict)

    def is_hidden(self, name: str) -> bool:
        """Whether the property that a name such as `Lines[0].Id` ends in is marked [HiddenInput]."""
        *steps, last = INDEX.sub("", name).split(".")
        code = self.project.source(f"{self.path}.cs")
        files = [self.project.scan(code, _declared)] if code else []
        files += self._with_bases([*re.findall(r"\w+$", self.model[-200:]), *(it for one in files for it in one.bases)])
        for step in steps[:MAX_STEPS]:
            files += self._with_bases([it.types[step] for it in files if step in it.types])
        return any(last in it.hidden for it in files)

    def _with_bases(self, names: list[str]) -> list[Declared]:
        found: dict[str, Declared | None] = {}
        while names and len(found) < MAX_CLASSES:
            if (name := names.pop(0)) not in found:
                found[name] = declared = self._file(name)
                names += declared.bases[:MAX_CLASSES] if declared else []
        return [it for it in found.values() if it]

    def _file(self, name: str) -> Declared | None:
        if name not in self._files:
            source = find_named(f"{name}.cs", self.path, self.project)
            self._files[name] = self.project.scan(source, _declared) if source else None
        return self._files[name]
