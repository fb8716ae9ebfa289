import json
import shutil
import subprocess

import pytest

from tests.support.editor import SERVER

SCRIPT = """
local id = vim.lsp.start_client({cmd = vim.fn.json_decode(vim.env.SERVER), root_dir = vim.fn.getcwd()})
vim.lsp.buf_attach_client(0, id)
vim.api.nvim_buf_set_lines(0, 1, 1, false, {'<p>🚌 é <button tabindex="3">Buy</button></p>'})
vim.wait(200000, function() return #vim.diagnostic.get(0) > 0 end, 20)
local found = vim.diagnostic.get(0)[1]
local at = {line = found.lnum, character = 9}
local asked = {textDocument = {uri = vim.uri_from_bufnr(0)}, range = {start = at, ["end"] = at}, context = {diagnostics = {}}}
local answers = vim.lsp.buf_request_sync(0, "textDocument/codeAction", asked, 200000)
vim.lsp.util.apply_workspace_edit(answers[id].result[1].edit, "utf-16")
vim.wait(200000, function() return #vim.diagnostic.get(0) == 0 end, 20)
local lines = vim.api.nvim_buf_get_lines(0, 0, -1, false)
vim.fn.writefile({vim.fn.json_encode({found.code, found.lnum, found.col, #vim.diagnostic.get(0), lines})}, "seen.json")
"""  # noqa: E501


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_neovim_shows_a_finding_at_its_column_and_applies_its_fix(tmp_path, monkeypatch):
    (tmp_path / "a.html").write_bytes(b"<p>Fares</p>\r\n")
    (tmp_path / "script.lua").write_text(SCRIPT, "utf-8")
    monkeypatch.setenv("SERVER", json.dumps([*SERVER, "--no-cache"]))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    command = ["nvim", "--headless", "--clean", "-n", "a.html", "-c", "luafile script.lua", "-c", "qall!"]
    subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, check=True, timeout=600)

    rule, line, byte, left, lines = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert (rule, line, byte, left) == ("tabindex", 1, len("<p>🚌 é ".encode()), 0)
    assert lines[0] == "<p>Fares</p>"
    assert lines[1].startswith("<p>🚌 é <button")
    assert '"3"' not in lines[1]
