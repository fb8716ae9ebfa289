"""JSX and TSX, as React and its kin render them."""

import re

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling

NAMES = {"for": "htmlFor", "class": "className", "tabindex": "tabIndex", "autocomplete": "autoComplete"}
MAP_CALL = r"\.(?:map|flatMap|forEach)\("
ON_KEY_DOWN = (
    'onKeyDown={(event) => { if (event.key === "Enter" || event.key === " ") '
    "{ event.preventDefault(); event.currentTarget.click(); } }}"
)


class JsxSpelling(Spelling):
    attribute_names = NAMES
    code_in_words = r"\{\s*[\w$`][^{}]*\}"
    comment = "/* {} */"
    comments_among_attributes = True
    style_is_text = False
    allows_style_element = False
    needs_single_root = True
    has_key_modifiers = False

    def attribute(self, name: str, value: str, quote: str) -> str:
        if name == "style":
            pairs = (declaration.partition(":") for declaration in value.split(";"))
            return "style={{ " + ", ".join(f'{_camel(key.strip())}: "{it.strip()}"' for key, _, it in pairs) + " }}"
        if name == "tabindex":
            return f"{NAMES.get(name, name)}={{{value}}}"
        return super().attribute(name, value, quote)

    def key_handlers(self, click_handler: str) -> list[str]:
        return [ON_KEY_DOWN]


def _camel(name: str) -> str:
    return re.sub(r"-(\w)", lambda found: found[1].upper(), name)


DIALECT = Dialect(
    name="jsx",
    title="JSX",
    long_title="JSX or TSX",
    updates_in_place=True,
    menu_order=70,
    endings=(".tsx", ".jsx"),
    shared_endings=(".js",),
    may_be_only_code=True,
    lexer_name="tsx",
    patterns=Patterns(directive="key=", new_scope=rf"{MAP_CALL}|\)\s*}}", loop_bracket=MAP_CALL),
    spelling=JsxSpelling(),
)
