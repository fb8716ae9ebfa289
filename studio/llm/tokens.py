from typing import Annotated

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0, lt=10**9)]


class Tokens(msgspec.Struct, frozen=True):
    """What one request used, as the endpoint counts it."""

    prompt_tokens: Count = 0
    completion_tokens: Count = 0
