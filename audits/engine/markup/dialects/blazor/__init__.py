"""Blazor components."""

from dataclasses import replace

from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.dialects.razor import DIALECT as RAZOR

DIALECT = Dialect(
    name="blazor",
    title="Blazor",
    updates_in_place=True,
    menu_order=20,
    endings=(".razor",),
    host_pages=("App.razor",),
    runtime_script="_framework/blazor.",
    has_scoped_sheets=True,
    lexer_name=RAZOR.lexer_name,
    patterns=replace(RAZOR.patterns, new_scope=rf"{RAZOR.patterns.new_scope}|\sContext=", loop_element="Virtualize"),
    spelling=RAZOR.spelling,
)
