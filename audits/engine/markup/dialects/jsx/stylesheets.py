"""The stylesheets that a module imports."""

from audits.engine.markup.dialects.javascript.modules import STYLESHEET, Modules
from audits.engine.markup.dialects.javascript.scopes import imported_names
from audits.engine.markup.pieces import Stylesheet
from audits.engine.workspace import beside


def stylesheets_of(path: str, modules: Modules) -> list[Stylesheet]:
    sheets, module = [], modules.load(path)
    for statement in module.parts if module else ():
        origin = statement.get("source") if statement.kind == "import_statement" else None
        if origin and STYLESHEET.search(written := origin.code[1:-1]):
            sheet = beside(path, written) if written.startswith(".") else modules.locate(written, path) or written
            sheets.append(Stylesheet(sheet, is_module=bool(imported_names(statement))))
    return sheets
