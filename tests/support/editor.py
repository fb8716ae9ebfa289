"""An editor, as far as `a11y-studio lsp` can tell: a real client, and the server in a process of its own."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from lsprotocol import types
from pygls.lsp.client import LanguageClient

SERVER = (sys.executable, "-c", "import sys, studio.cli; sys.exit(studio.cli.main())", "lsp")


class Editor:
    def __init__(self, root):
        self.root, self.client = root, LanguageClient("editor", "1")
        self.versions, self.published = {}, {}

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def keep(params):
            self.published.setdefault(params.uri, []).append(params)

    async def start(self, *options):
        await self.client.start_io(*SERVER, *options)
        start = types.InitializeParams(types.ClientCapabilities(), root_uri=self.root.as_uri())
        await self.client.initialize_async(start)
        self.client.initialized(types.InitializedParams())

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def uri(self, path):
        return (self.root / path).as_uri()

    def type(self, path, text):
        """Opens the file with this text, or replaces the text of the open file."""
        version = self.versions[path] = self.versions.get(path, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(self.uri(path), "", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            name = types.VersionedTextDocumentIdentifier(version, self.uri(path))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))

    def save(self, path, text):
        (self.root / path).write_text(text)
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.name(path)))

    def name(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    async def diagnostics(self, path):
        """The next that come for the file's present text."""
        seen = self.published.setdefault(self.uri(path), [])
        before = len(seen)
        while not (len(seen) > before and seen[-1].version == self.versions[path]):
            await asyncio.sleep(0.002)
        return list(seen[-1].diagnostics)

    async def actions(self, path, diagnostic):
        asked = types.CodeActionParams(self.name(path), diagnostic.range, types.CodeActionContext([diagnostic]))
        return await self.client.text_document_code_action_async(asked)


def in_editor(root, work, *options, seconds=300):
    async def run():
        editor = Editor(root)
        async with asyncio.timeout(seconds):
            await editor.start(*options)
            try:
                return await work(editor)
            finally:
                await editor.stop()

    with ThreadPoolExecutor(1) as thread:  # another test's browser may hold this thread's loop
        return thread.submit(asyncio.run, run()).result()
