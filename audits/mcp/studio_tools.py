"""The tools that ask a studio."""

import os
import re

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from audits.analysis.report import TRACE_ID_PATTERN
from audits.commands.remote import ask, studio_client
from audits.engine.errors import AuditError
from audits.mcp.shapes import Gate


def add_studio_tools(server: MCPServer, address: str) -> None:
    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def gate(trace_id: str, commit: str | None = None) -> Gate:
        """Ask the studio whether a change may merge. With `commit`, only a run of that commit can approve."""
        if not re.fullmatch(TRACE_ID_PATTERN, trace_id):
            raise ToolError("That is not a trace's id.")
        query = {} if commit is None else {"commit": commit}
        try:
            with studio_client(address, os.environ.get("A11Y_STUDIO_TOKEN", "")) as client:
                return Gate.model_validate(ask(client, "GET", f"traces/{trace_id}/gate", dict, params=query))
        except AuditError as error:
            raise ToolError(str(error)) from error
