"""What a route says of itself where ninja cannot see it, as `openapi_extra=`."""

from typing import Any

import msgspec

ANY_FILE = "*/*"
DEFINITIONS = "x-definitions"  # the document moves them to its components
REFERENCE = "#/components/schemas/{name}"


def gives(*media_types: str) -> dict[str, Any]:
    """The route answers with a file."""
    return {"responses": {200: {"content": {media_type: {} for media_type in media_types}}}}


def takes(shape: type[msgspec.Struct], required: bool = True) -> dict[str, Any]:
    """The route reads its body with `body_as`."""
    [schema], definitions = msgspec.json.schema_components([shape], ref_template=REFERENCE)
    body = {"required": required, "content": {"application/json": {"schema": schema}}}
    return {"requestBody": body, DEFINITIONS: definitions}
