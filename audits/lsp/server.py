"""Answers the editor, and audits the open files again whenever any file changes."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from audits.analysis.report import Report
from audits.engine.errors import AuditError
from audits.engine.markup.dialects import dialect_named
from audits.lsp.actions import fix_action, suppression_action
from audits.lsp.diagnostics import SOURCE, Level, about_the_file, diagnostics_of, explanation_of, gaps_of
from audits.lsp.documents import Document
from audits.lsp.positions import Positions
from audits.lsp.project import Project

PAUSE_SECONDS = 0.05  # for the changes that an editor sends together
MAX_FIXES_AT_ONCE = 5
UNWATCHED = {".git", "node_modules"}


class Server(LanguageServer):
    def __init__(self, project: Project, root: Path | None) -> None:
        # Whole texts: applying a range, pygls also ends a line at a form feed or U+2028, which editors do not.
        super().__init__(SOURCE, metadata.version("a11y-studio"), types.TextDocumentSyncKind.Full)
        self._project, self._root = project, root
        self._documents: dict[str, Document] = {}
        self._audit: asyncio.Task[None] | None = None
        handlers: dict[str, Callable[..., object]] = {
            types.INITIALIZED: self._initialized,
            types.TEXT_DOCUMENT_DID_OPEN: self._opened,
            types.TEXT_DOCUMENT_DID_CHANGE: self._changed,
            types.TEXT_DOCUMENT_DID_SAVE: self._saved,
            types.TEXT_DOCUMENT_DID_CLOSE: self._closed,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._changed_on_disk,
            types.TEXT_DOCUMENT_HOVER: self._hover,
            types.TEXT_DOCUMENT_CODE_ACTION: self._code_actions,
        }
        for method, handler in handlers.items():
            self.feature(method)(partial(handler))  # pygls sets attributes on it, which a method does not take

    def _initialized(self, _params: types.InitializedParams) -> None:
        folders = (to_fs_path(it) for it in self.workspace.folders)
        self._project.root = Path(self._root or self.workspace.root_path or next(folders, None) or ".").resolve()
        abilities = self.client_capabilities.workspace
        if abilities and (watching := abilities.did_change_watched_files) and watching.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            wanted = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([wanted]))

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        if path := self._path_of(opened.uri):
            self._documents[path] = Document(opened.uri, opened.text, opened.version, opened.text)
            self._audit_again()

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._document(params.text_document.uri):
            document.edit(params.content_changes[-1].text, params.text_document.version)
            self._audit_again()

    def _saved(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._document(params.text_document.uri):
            document.save()
        self._project.forget_disk()
        self._audit_again()

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self._documents.pop(self._path_of(params.text_document.uri), None):
            self._publish(document, [])
            self._audit_again()

    def _changed_on_disk(self, params: types.DidChangeWatchedFilesParams) -> None:
        if any((path := self._path_of(it.uri)) and UNWATCHED.isdisjoint(path.split("/")) for it in params.changes):
            self._project.forget_disk()
            self._audit_again()

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._document(params.text_document.uri)
        shown = list(document.shown_at(types.Range(params.position, params.position))) if document else []
        text = "\n\n---\n\n".join(dict.fromkeys(explanation_of(finding) for finding, _ in shown))
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), shown[0][1].range) if shown else None

    async def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        path = self._path_of(params.text_document.uri)
        document, kinds = self._documents.get(path), params.context.only
        if not (document and document.result) or (kinds and types.CodeActionKind.QuickFix not in kinds):
            return []
        shown, fixes, project = list(document.shown_at(params.range)), document.fixes, self._project
        texts, codec = {name: it.text for name, it in self._documents.items()}, self.workspace.position_codec
        actions = []
        for finding, diagnostic in [it for it in shown if it[0].fix in ("safe", "review")][:MAX_FIXES_AT_ONCE]:
            if (name := finding.fingerprint) not in fixes:
                fixes[name] = await project.do(partial(project.verified_fix, texts, path, name))
            if fix := fixes[name]:
                actions.append(fix_action(fix, diagnostic, self._documents, project.root, codec))
        spelling, positions = dialect_named(document.result.ui_type).spelling, Positions(document.text, codec)
        actions += filter(None, (suppression_action(*it, document.uri, spelling, positions) for it in shown))
        return actions if fixes is document.fixes else []  # or a file was edited meanwhile

    def _audit_again(self) -> None:
        for document in self._documents.values():
            document.fixes = {}
        if self._audit:
            self._audit.cancel()
        self._audit = asyncio.ensure_future(self._audit_open_files())

    async def _audit_open_files(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        texts = {path: it.finished_text for path, it in self._documents.items()}
        try:
            report = await self._project.do(partial(self._project.report, texts))
        except AuditError as error:
            for document in self._documents.values():
                document.shown, document.audited_text = [], None
                self._publish(document, [about_the_file(f"Not checked: {error}", Level.Warning)])
            return
        if self._went_back(report):
            await self._audit_open_files()
        else:
            self._show(report)

    def _went_back(self, report: Report) -> bool:
        """Where typing has made a file unreadable, the unsaved files go back to the text of the last audit."""
        if not any(it.path in self._documents and self._documents[it.path].broke(it) for it in report.files):
            return False
        edited = [it for it in self._documents.values() if not it.is_saved and it.finished_text != it.audited_text]
        typed = [it for it in edited if it.audited_text is not None]
        for document in typed:
            document.finished_text = document.audited_text or ""
        return bool(typed)

    def _show(self, report: Report) -> None:
        results = {it.path: it for it in report.files}
        for path, document in self._documents.items():
            document.audited_text, document.result = document.finished_text, results.get(path)
            if document.text != document.finished_text:
                continue  # the editor moves the diagnostics that it has along with the typing
            result, positions = document.result, Positions(document.text, self.workspace.position_codec)
            root = self._project.root
            document.shown = list(diagnostics_of(result, report.blocking, positions, root)) if result else []
            self._publish(document, [*(it for _, it in document.shown), *(gaps_of(result) if result else ())])

    def _publish(self, document: Document, diagnostics: list[types.Diagnostic]) -> None:
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    def _document(self, uri: str) -> Document | None:
        return self._documents.get(self._path_of(uri))

    def _path_of(self, uri: str) -> str:
        """Empty for what is no file under the root."""
        if (name := to_fs_path(uri)) is None:
            return ""
        place = Path(name).parent.resolve() / Path(name).name
        return place.relative_to(self._project.root).as_posix() if place.is_relative_to(self._project.root) else ""
