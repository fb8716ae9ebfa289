from collections.abc import Callable
from typing import Any

from ninja import Router


class Routes(Router):
    """Generated clients name their methods after operation ids, so these must not change when a module moves."""

    def __init__(self, id_prefix: str, tags: list[str] | None = None) -> None:
        super().__init__(tags=tags)
        self.id_prefix = id_prefix

    def add_api_operation(self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any) -> None:
        options["operation_id"] = f"{self.id_prefix}_{view_func.__name__}"
        super().add_api_operation(path, methods, view_func, **options)
