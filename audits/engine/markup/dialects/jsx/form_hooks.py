"""The tags that TanStack Form hands out: `<form.AppField>`, and the app's own components as `<field.TextField>`."""

from audits.engine.markup.dialects.javascript.evaluation import record_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.synthetic import Synthetic
from audits.engine.workspace import ProjectFiles, Workspace, nearest

PACKAGE = "@tanstack/react-form"
OWN_PARTS = ("AppField", "AppForm", "Field", "Subscribe")
REGISTERS = "createFormHook"


def form_part(tag: Node) -> Node | None:
    """For a member of an unknown value."""
    modules, name = tag.script.modules, tag["property"].code
    if not isinstance(modules, Modules) or not name[:1].isupper():
        return None
    path = nearest(tag.script.source.path, modules.project.look_up(using_form_hooks))
    module = modules.load(path) if path else None
    if module is None:
        return None
    calls = (it for it in module.walk() if it.kind == "call_expression" and it["function"].code == REGISTERS)
    for options in (record_of(it.arguments[0]).entries for it in calls if it.arguments):
        for group in filter(None, map(options.get, ("fieldComponents", "formComponents"))):
            if component := record_of(group).entries.get(name):
                return component
    return Synthetic("package", f"{PACKAGE}:{name}", tag) if name in OWN_PARTS else None


def using_form_hooks(workspace: Workspace, _subject: str) -> list[str]:
    """The modules that register components or, where none does, one that imports the package."""
    project = ProjectFiles(workspace)
    paths = sorted(path for ending in (".ts", ".tsx", ".js", ".jsx") for path in workspace.files_ending(ending))
    users = {path: data for path in paths if PACKAGE.encode() in (data := project.read(path) or b"")}
    return [path for path, data in users.items() if f"{REGISTERS}(".encode() in data] or [*users][:1]
