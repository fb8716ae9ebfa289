"""Finds a component's file as the Razor compiler does: by namespace, in its project and those that it references."""

import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from audits.engine.markup.dialects.razor.lookup import application_folders
from audits.engine.markup.dialects.razor.scanner import scan_component
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above, nearest

USING = re.compile(r"^[ \t]*@using[ \t]+(?:global::)?([\w.]+)(?![\w.]|[ \t]*=)", re.MULTILINE)
ROOT_NAMESPACE = re.compile(r"<RootNamespace>\s*([\w.]+)\s*<")
PROJECT_REFERENCE = re.compile(r"""<ProjectReference\s[^<>]*?Include=["']([^"']+)""")
GLOBAL_USING = re.compile(r"""<Using\s+Include=["']([\w.]+)""")


class Assembly(NamedTuple):
    root_namespace: str
    references: list[str]  # paths of project files
    usings: list[str]


def read_assembly(source: SourceText) -> Assembly:
    declared = ROOT_NAMESPACE.search(source.text)
    name = declared[1] if declared else posixpath.basename(source.path).rpartition(".")[0]
    references = [beside(source.path, it.replace("\\", "/")) for it in PROJECT_REFERENCE.findall(source.text)]
    return Assembly(name, references, GLOBAL_USING.findall(source.text))


class Lookup:
    """The components and classes that one .razor file can name."""

    def __init__(self, source: SourceText, project: ProjectFiles) -> None:
        self.source = source
        self.project = project

    def component(self, tag: str) -> SourceText | None:
        qualifier, _, name = tag.rpartition(".")
        found = [it for it in self._files_named(f"{name}.razor") if self._is_visible(it, qualifier)]
        if len(found) > 1 and self._assemblies:
            return None  # the compiler refuses it too
        return self._nearest(found)

    def class_file(self, name: str) -> SourceText | None:
        """C# does not tie a class to a file, but nearly everyone names the file after it."""
        files = (it for ending in (".razor", ".cs", ".razor.cs") for it in self._files_named(name + ending))
        return self._nearest(list(files))

    def directive(self, name: str) -> str | None:
        """The file's own, or else that of the nearest `_Imports.razor`."""
        given = (self.project.scan(it, scan_component).directives.get(name) for it in (self.source, *self._imports))
        return next(filter(None, given), None)

    def _nearest(self, paths: list[str]) -> SourceText | None:
        path = nearest(self.source.path, paths)
        return self.project.source(path) if path else None

    def _files_named(self, name: str) -> list[str]:
        paths = [it for it in self.project.files_ending(f"/{name}") if posixpath.basename(it) == name]
        return [it for it in paths if not self._assemblies or self._project_file(it) in self._assemblies]

    def _is_visible(self, path: str, qualifier: str) -> bool:
        if not (source := self.project.source(path)):
            return False
        namespace = Lookup(source, self.project)._namespace
        if namespace is None:  # with no project file, only its last part is known
            folder = posixpath.dirname(path)
            ends = {it.rpartition(".")[2] for it in ([qualifier] if qualifier else self._usings)}
            is_near = not self._imports or folder in folders_above(self.source.path)
            return _identifier(posixpath.basename(folder)) in ends or (is_near and not qualifier)
        if qualifier:
            return f".{namespace}".endswith(f".{qualifier}")
        return namespace in self._usings or f"{self._namespace}.".startswith(f"{namespace}.")

    @cached_property
    def _imports(self) -> list[SourceText]:
        folders = application_folders(self.source.path, self.project)
        return [it for folder in folders if (it := self.project.source(posixpath.join(folder, "_Imports.razor")))]

    @cached_property
    def _usings(self) -> set[str]:
        written = {name for it in (self.source, *self._imports) for name in USING.findall(it.text)}
        own = self._assemblies.get(self._project_file(self.source.path) or "")
        return written.union(own.usings if own else ())

    @cached_property
    def _namespace(self) -> str | None:
        for source in (self.source, *self._imports):
            if declared := self.project.scan(source, scan_component).directives.get("namespace"):
                return self._below(source.path, declared)
        file = self.project.source(self._project_file(self.source.path) or "")
        return self._below(file.path, self.project.scan(file, read_assembly).root_namespace) if file else None

    def _below(self, path: str, namespace: str) -> str:
        folders = self.source.path.split("/")[path.count("/") : -1]
        return ".".join(map(_identifier, [namespace, *folders]))

    @cached_property
    def _assemblies(self) -> dict[str, Assembly]:
        found: dict[str, Assembly] = {}
        pending = [self._project_file(self.source.path)]
        while pending:
            if (path := pending.pop()) and path not in found and (file := self.project.source(path)):
                found[path] = self.project.scan(file, read_assembly)
                pending += found[path].references
        return found

    def _project_file(self, path: str) -> str | None:
        above = folders_above(path)
        files = [it for it in self.project.files_ending(".csproj") if posixpath.dirname(it) in above]
        return max(files, key=lambda it: (it.count("/"), -len(it)), default=None)


def _identifier(name: str) -> str:
    return re.sub(r"[^\w.]|(?<![\w-])(?=\d)", "_", name)
