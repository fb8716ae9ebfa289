from studio.llm.tokens import Tokens


class ModelFailed(Exception):
    """The model gave nothing usable. The message is for the user, and never quotes the endpoint."""

    def __init__(self, message: str, tokens: Tokens | None = None) -> None:
        super().__init__(message)
        self.tokens = tokens


class NotAsked(Exception):
    """The request was not passed to the model. The message is for the user, and the code for the API."""

    def __init__(self, message: str, code: str = "conflict") -> None:
        super().__init__(message)
        self.code = code
