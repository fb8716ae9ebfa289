"""Calls that are cancelled, or run out of time."""

import asyncio
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from mcp import Client
from mcp.server import MCPServer

from audits.engine.errors import AuditError
from audits.mcp import comparing, file_tools
from audits.mcp.engine import Engine

ENDLESS = """
import os, pathlib, tempfile, time
pathlib.Path("part").write_text(f"{os.getpid()} {tempfile.mkdtemp()}")
os.rename("part", "begun")
time.sleep(20)
"""


def converse(root, conversation):
    async def run():
        server = MCPServer()
        with closing(Engine(root)) as engine:
            file_tools.add_file_tools(server, engine)
            async with asyncio.timeout(15), Client(server) as client:
                await conversation(client)

    with ThreadPoolExecutor(1) as thread:  # another test's browser may hold this thread's loop
        thread.submit(asyncio.run, run()).result()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("is_cancelled", [True, False])
def test_a_comparison_that_is_stopped_leaves_no_process_and_no_files(tmp_path, monkeypatch, is_cancelled):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(comparing, "COMMAND", [sys.executable, "-S", "-c", ENDLESS])
    monkeypatch.setattr(comparing, "LIMIT_MINUTES", 10 if is_cancelled else 0.02)

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("compare", {"source": "a.csv", "targets": ["b.csv"]}))
        await until(Path("begun").exists)
        pid, scratch = Path("begun").read_text().split(" ", 1)
        if is_cancelled:
            call.cancel()
        else:
            assert "longer than the limit" in (await call).content[0].text
        await until(lambda: not psutil.pid_exists(int(pid)) and not Path(scratch).exists())

    converse(tmp_path, conversation)


def test_a_cancelled_fix_stops_at_its_next_file_and_writes_nothing(tmp_path, monkeypatch):
    (tmp_path / "a.html").write_text("<input>")
    begun, outcomes = threading.Event(), []

    def repair_to_the_end(_auditor, _root, _paths, _options, _request, on_progress, _wanted):
        begun.set()
        try:
            for _ in range(1000):
                on_progress(None)
                time.sleep(0.01)
        except AuditError as error:  # a cancellation that comes after the last file lets the repair end too
            outcomes.append(str(error))

    monkeypatch.setattr("audits.mcp.engine.repair", repair_to_the_end)
    monkeypatch.setattr(file_tools, "save", lambda *_: outcomes.append("saved"))

    async def conversation(client):
        call = asyncio.create_task(client.call_tool("fix", {"paths": ["a.html"], "write": True}))
        await until(begun.is_set)
        call.cancel()
        await until(lambda: outcomes)

    converse(tmp_path, conversation)
    assert outcomes == ["The call was cancelled."]
