"""Gives a scene its styles: the app's, and then those that the template and its components name."""

from functools import cache
from urllib.parse import quote

from audits.engine.config import Config
from audits.engine.markup.page_styles import RULE_ID
from audits.engine.markup.pieces import View
from audits.engine.markup.scene import Scene, Sheet
from audits.engine.markup.styles.app import Entry, Setup
from audits.engine.markup.styles.builds import built, failure_of, rules_for
from audits.engine.markup.styles.compiler import BuildFailed
from audits.engine.markup.styles.entries import configured, entries_in, entry_of, made_by_code
from audits.engine.markup.styles.files import Missing, StyleFiles
from audits.engine.markup.styles.finding import app_of
from audits.engine.markup.styles.links import IN_LIBRARY
from audits.engine.markup.styles.relevance import matters
from audits.engine.markup.styles.resolving import Resolved, resolve
from audits.engine.markup.styles.scopes import mark_scopes
from audits.engine.markup.stylesheets import REMOTE
from audits.engine.markup.unknowns import for_people, has_unknown
from audits.engine.workspace import ProjectFiles, once

RULE_ID_SHEET = (None, "", f'@property {RULE_ID} {{ syntax: "*"; inherits: false }}')


class Styler:
    """For the scenes of one file."""

    def __init__(self, path: str, dialect: str, project: ProjectFiles, config: Config) -> None:
        self.project, self.options = project, config.styles
        self.app = app_of(path, dialect, project)
        self._configured = configured(config)
        self._classes: set[str] = set()  # of all its scenes so far, so that most of them share their sheets
        self._resolve = cache(lambda entry: resolve(project, entry, self.app))
        self._built = cache(lambda entry, setup: once(project, built, entry, setup, self.options))

    def add_styles(self, scene: Scene, view: View) -> None:
        if self.app and not scene.is_page:
            scene.styles.frame = [dict(it) for it in self.app.frame or [{}, {}]]
        attributes = [*scene.styles.frame, *(it.attributes for it in scene.elements)]
        self._classes |= {name for it in attributes for name in it.get("class", "").split() if not has_unknown(name)}
        if scene.is_template:
            self._add_to_template(scene, view)
        else:
            self._add_to_html(scene)

    def _add_to_template(self, scene: Scene, view: View) -> None:
        # What the settings list replaces what would be found. A page, such as an e-mail, brings its own.
        of_app = self.app.entries if self.app and not self._configured else []
        named = [*entries_in(scene, self.project), *(entry_of(it, scene.path, self.project) for it in view.stylesheets)]
        entries = [*self._configured, *([] if scene.is_page else of_app), *named]
        replaced = self.app and not (self._configured or scene.is_page) and self.app.replaced_sheet
        entries = [it for it in entries if not (replaced and replaced in it.specifier)]
        scene.styles.lacks_layout = bool(replaced)
        # A shell's own <style> is most often for its splash screen.
        shared = {self._resolve(it).entry for it in of_app if it.text is None or it.holder.endswith(".vue")}
        shared |= {self._resolve(it).entry for it in entries if it.is_link}
        resolved = list(dict.fromkeys(map(self._resolve, entries)))
        for entry, setup in resolved:
            sheets = self._sheets_of(scene, Resolved(entry, setup))
            scene.sheets += sheets
            if setup and entry in shared and (classes := self._built(entry, setup).frame_classes):
                _add_to_frame(scene.styles.frame, *classes)
            scene.styles.has_app_styles |= bool(sheets) and entry in shared
        if self.app and self.app.theme and not (self._configured or scene.is_page):
            scene.sheets.insert(0, (None, "", self.app.theme))
            scene.styles.has_library_theme = True
            scene.styles.has_app_styles |= self.app.is_styled_by_theme
        scene.missing_sheets += [*made_by_code(scene), *(self.app.unread if self.app and not self._configured else ())]
        scene.sheets += [RULE_ID_SHEET] * any(scene.styles.origins)
        if scopes := {it.entry.scope for it in resolved if it.entry.scope}:
            mark_scopes(scene, scopes)

    def _add_to_html(self, scene: Scene) -> None:
        """The browser follows its links itself. Those that no file answers are answered with what is built."""
        for link in () if scene.is_page else self._configured:
            entry, setup = self._resolve(link)
            sheets = self._sheets_of(scene, Resolved(entry, setup))
            scene.sheets += [(f"/{quote(link.specifier)}", "", "")] if sheets else []
            scene.styles.served |= {f"/{link.specifier}": _joined(sheets)} if sheets and setup else {}
        for link in (it for it in entries_in(scene, self.project) if it.is_link):
            entry, setup = self._resolve(link)
            if setup is None:
                continue
            if REMOTE.match(entry.specifier):  # as it is, since the link may hold its hash
                files = StyleFiles(self.project, setup, self.options)
                found = files.find_entry(entry)
                self._add_missing(scene, files.missing)
                text = files.read(found) if found else ""
            else:
                text = _joined(self._sheets_of(scene, Resolved(entry, setup)))
            scene.styles.served[link.specifier] = text

    def _sheets_of(self, scene: Scene, resolved: Resolved) -> list[Sheet]:
        entry, setup = resolved
        if setup:
            return [(None, entry.media, it) for it in self._build(scene, entry, setup) if it]
        if entry.is_link:
            library = IN_LIBRARY.search(entry.specifier)
            self._add_missing(
                scene, [Missing(for_people(entry.specifier) or "a stylesheet link", library and library[1])]
            )
            return []
        return [
            (None, entry.media, entry.text)
            if entry.text is not None
            else (f"/{quote(entry.specifier)}", entry.media, "")
        ]

    def _build(self, scene: Scene, entry: Entry, setup: Setup) -> list[str]:
        sheet, styles, slots = self._built(entry, setup), scene.styles, {}
        if len(sheet.parts) > 1:
            try:
                rules = once(self.project, rules_for, entry, setup, self.options, tuple(sorted(self._classes)))
                slots = dict(rules.parts)
                styles.origins.append(rules.origins)
            except BuildFailed as error:
                self._add_missing(scene, [failure_of(entry, error)])
        styles.origins.append(sheet.origins)
        styles.palette, styles.theme_keys = styles.palette or sheet.palette, styles.theme_keys or sheet.theme_keys
        self._add_missing(scene, [Missing(it.name) for it in sheet.missing] if sheet.is_patched else sheet.missing)
        return [it for slot, css in sheet.parts for it in (slots.get(slot, ""), css)]

    def _add_missing(self, scene: Scene, missing: list[Missing]) -> None:
        scene.missing_sheets += [it.name for it in missing if matters(it, scene.elements)]


def _add_to_frame(frame: list[dict[str, str]], element: str, classes: str) -> None:
    if not frame or any("theme" in it.get("class", "") for it in frame):  # its shell has chosen one
        return
    if element == "wrapper":
        frame.append({"class": classes, "style": "display: contents"})
    else:
        around = frame[element == "body"]
        around["class"] = f"{around.get('class', '')} {classes}".strip()


def _joined(sheets: list[Sheet]) -> str:
    return "\n".join(text for _, _, text in [*sheets, RULE_ID_SHEET])
