"""What a module's imports say: its stylesheets, and which of its components are known elements."""

import re
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import literal_of
from audits.engine.markup.pieces import Stylesheet
from audits.engine.markup.vocabulary import HTML_ELEMENTS
from audits.engine.workspace import ProjectFiles, beside

STYLESHEET = re.compile(r"\.(?:css|scss|sass|less|styl)$")
ROUTER = r"react-router(?:-dom)?|@remix-run/react|@tanstack/react-router|@reach/router|gatsby|wouter|@inertiajs/react"
ICONS = (
    r"lucide-react|react-feather|@tabler/icons-react|@radix-ui/react-icons|@phosphor-icons/react|react-icons/\w+|"
    r"(?:@heroicons/react|@mui/icons-material)(?:/[\w/]+)?"
)
KNOWN = {
    re.compile(rf"(?:{ICONS}):(?!\w*(?:Provider|Context))\w+|@fortawesome/react-fontawesome:FontAwesomeIcon"): "svg",
    re.compile(rf"(?:{ROUTER}):(?:Link|NavLink)|(?:next|@docusaurus)/[lL]ink:default"): "a",
    re.compile(r"next/(?:legacy/|future/)?image:default|gatsby-plugin-image:(?:Static|Gatsby)Image"): "img",
    re.compile(r"(?:react-router(?:-dom)?|@remix-run/react):Form|next/form:default"): "form",
}
ANIMATED = re.compile(r"(?:framer-motion|motion/react):(?:motion|m)|(?:@react-spring/web|react-spring):animated")
STYLED = re.compile(r"""styled(?:\.(\w+)|\(['"](\w+)['"]\))(?:[`(]|<)""")


class Rendering(NamedTuple):
    tag: str
    is_painted: bool = False  # by styles that are written in JavaScript


class Imports:
    def __init__(self, module: Node, project: ProjectFiles) -> None:
        self.stylesheets: list[Stylesheet] = []
        self._origins: dict[str, str] = {}  # local name: "package:exported name"
        for statement in module.parts:
            origin = statement.get("source") if statement.kind == "import_statement" else None
            if origin and (package := literal_of(origin)):
                names = _imported_names(statement)
                self._origins |= {local: f"{package}:{exported}" for local, exported in names.items()}
                if STYLESHEET.search(package):
                    self._add_stylesheet(package, next(iter(names), None), module, project)

    def rendering_of(self, name: Node) -> Rendering | None:
        owner, _, member = name.code.partition(".")
        origin = self._origins.get(owner, "")
        if member:
            return Rendering(member) if member in HTML_ELEMENTS and ANIMATED.fullmatch(origin) else None
        if not owner[:1].isupper():
            return None
        if tag := next((tag for pattern, tag in KNOWN.items() if pattern.fullmatch(origin)), None):
            return Rendering(tag)
        definition = resolve(name, through_calls=True)
        if styled := STYLED.match(definition.script.source.text, definition.start):
            return Rendering(tag, is_painted=True) if (tag := styled[1] or styled[2]) in HTML_ELEMENTS else None
        return Rendering(tag) if (tag := literal_of(definition) or "") in HTML_ELEMENTS else None

    def _add_stylesheet(self, written: str, name: str | None, module: Node, project: ProjectFiles) -> None:
        script = module.script
        path = beside(script.source.path, written) if written.startswith(".") else written
        if name is not None and path.endswith(".css") and project.exists(path):
            if script.module_classes is not None:
                # Two modules may use one class name for different things.
                self.stylesheets.append(Stylesheet(path, is_usable=False))
                return
            script.module_classes = name
        self.stylesheets.append(Stylesheet(path))


def _imported_names(statement: Node) -> dict[str, str]:
    names = {}
    for node in statement.walk(lambda it: it.kind != "import_specifier"):
        if node.kind == "import_specifier":
            names[(node.get("alias") or node["name"]).code] = node["name"].code
        elif node.kind == "identifier":
            names[node.code] = "default"
    return names
