"""The tools that ask a studio."""

import os
import re
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from audits.analysis.report import TRACE_ID_PATTERN
from audits.commands.remote import ask, studio_client
from audits.engine.errors import AuditError
from audits.mcp.schemas import Annotation, Gate


def add_studio_tools(server: MCPServer, address: str) -> None:
    def about(trace_id: str, method: str, route: str, **request: Any) -> dict[str, Any]:
        if not re.fullmatch(TRACE_ID_PATTERN, trace_id):
            raise ToolError("That is not a trace's id.")
        try:
            with studio_client(address, os.environ.get("A11Y_STUDIO_TOKEN", "")) as client:
                return ask(client, method, f"traces/{trace_id}/{route}", dict, **request)
        except AuditError as error:
            raise ToolError(str(error)) from error

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def gate(trace_id: str, commit: str | None = None) -> Gate:
        """Ask the studio whether a change may merge. With `commit`, only a run of that commit can approve."""
        return Gate.model_validate(about(trace_id, "GET", "gate", params={} if commit is None else {"commit": commit}))

    @server.tool(annotations=ToolAnnotations(destructive_hint=False))
    def annotate(trace_id: str, text: str, module_id: str = "") -> Annotation:
        """Leave a note on a trace, or on one of its modules, for the people who review it. The gate is unchanged."""
        return Annotation.model_validate(about(trace_id, "POST", "notes", json={"text": text, "moduleId": module_id}))
