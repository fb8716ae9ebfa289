"""The other files that one template's audit draws on, and what became of each."""

from collections.abc import Iterable

from audits.engine.findings import NotChecked
from audits.engine.markup.dialects.django.code import filters, literal, split
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.parser import Parsed
from audits.engine.workspace import ProjectFiles


class Files:
    def __init__(self, project: ProjectFiles, language: Language) -> None:
        self.project = project
        self.language = language
        self.includes: set[str] = set()
        self.layouts: set[str] = set()
        self._missing: dict[tuple[str, str], None] = {}
        self._found: dict[tuple[str, str, frozenset[str]], str | None] = {}

    def load(self, code: str, user: str, kind: str, excluded: Iterable[str] = ()) -> Parsed | None:
        """The template that resolved code names. `kind` is the check to list if there is none."""
        names = _names_in(code)
        for name in names:
            key = (name, user, frozenset(excluded))
            if key not in self._found:
                self._found[key] = self.language.find(name, user, self.project, set(excluded))
            if path := self._found[key]:
                source = self.project.source(path)
                if source:
                    return self.project.scan(source, self.language.parse)
                # An empty file is the usual way to leave a hook for other projects.
                if not (self.project.read(path) or b"").strip():
                    return Parsed(path, [], {}, [], None)
        reason = f"{names[0]} was not among the files" if names else f"`{code[:80]}` is known only at run time"
        self._missing[kind, reason] = None
        return None

    @property
    def not_checked(self) -> list[NotChecked]:
        return [NotChecked(check=check, reason=reason) for check, reason in self._missing]


def _names_in(code: str) -> list[str]:
    """One name, Jinja's list of names to try, or the default of a variable."""
    subject, applied = filters(code)
    if [it.name for it in applied] == ["default"] and subject in ("None", "none"):
        code = applied[0].argument
    names = [literal(it) for it in (split(code[1:-1], ",") if code.startswith("[") else [code]) if it]
    return [] if None in names else [name for name in names if name]
