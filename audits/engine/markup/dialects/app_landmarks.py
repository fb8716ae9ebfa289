"""Whether an app has a main landmark anywhere. Its shell is asked for one only if it has none."""

import posixpath
import re
from contextlib import suppress

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.syntax import is_test
from audits.engine.markup.scene import AppMain
from audits.engine.workspace import ProjectFiles, Workspace

SOURCES = (".html", ".vue", ".tsx", ".jsx", ".razor", ".cshtml", ".svelte", ".ts", ".js")
WHOLE_PAGE = re.compile(r"<!doctype\s|<html[\s>]", re.IGNORECASE)
WRITES_MARKUP = re.compile(r"</[A-Za-z][\w.-]*>|<[A-Za-z][^<>]*/>")
IS_COMPONENT = re.compile(r"""@Component\(|from\s+["']p?react["']|\sclassName=""")
COMMENT = re.compile(r"<!--.*?-->|\{/\*.*?\*/\}|@\*.*?\*@", re.DOTALL)
# Also a library's: <v-main>, <el-main>, <AppShell.Main>, <Box component="main">, styled.main.
MAIN = re.compile(
    r"""<(?:main|(?:v|el)-main|(?:V|El|\w+\.)Main|ion-content|IonContent|q-page|a-layout-content)[\s/>]|styled\.main\b|
        (?i:\b(?:role|as|is|component|(?:html)?tag|element)\]?["']?\s*[=:]\s*[{"']{1,2}main["'])|
        \b(?:styled|h|createElement)\(\s*["']main["']""",
    re.VERBOSE,
)
MAY_BE_MAIN = re.compile(r"<(?:Layout\.)?Content[\s>]|<(?:ProLayout|Refine|Admin|DashboardLayout|UMain|u-main)[\s>]")


def main_of_app(shell: str, project: ProjectFiles) -> AppMain | None:
    """None if no file here writes the app's markup."""
    found = project.look_up(search_for_main, shell)
    if found is None:
        return None
    project.read(found[1])  # so that an upload carries it
    return found[0]


def app_folder(shell: str) -> str:
    folder = posixpath.dirname(shell)
    return posixpath.dirname(folder) if posixpath.basename(folder) in ("public", "src", "wwwroot") else folder


def search_for_main(workspace: Workspace, shell: str) -> tuple[AppMain, str] | None:
    """The answer, and a file that shows it. Code that belongs to no other app may be shared with this one."""
    own = posixpath.join(app_folder(shell), "")
    apps = (posixpath.join(app_folder(it), "") for it in workspace.files_ending("/index.html"))
    others = tuple(it for it in apps if not own.startswith(it) and not it.startswith(f"{own}src/"))
    paths = [it for ending in SOURCES for it in workspace.files_ending(ending) if not it.startswith(others)]
    found = None
    for path in sorted(paths, key=lambda it: not it.startswith(own)):
        with suppress(FileError):
            text = COMMENT.sub("", workspace.source(path).text)
            if path == shell or is_test(path) or (path.endswith(".html") and WHOLE_PAGE.search(text)):
                continue
            if MAIN.search(text):
                return AppMain.PRESENT, path
            if MAY_BE_MAIN.search(text):
                found = AppMain.UNSURE, path
            elif found is None and (IS_COMPONENT if path.endswith((".ts", ".js")) else WRITES_MARKUP).search(text):
                found = AppMain.ABSENT, path
    return found
