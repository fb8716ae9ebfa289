import html
import re
from collections.abc import Mapping
from typing import ClassVar

# Every dialect decodes these references, and none reads them as its own syntax.
TEMPLATE_SYNTAX = str.maketrans({character: f"&#{ord(character)};" for character in "{}@`\\"})


class Spelling:
    """How edits are written. The defaults suit a template that a server renders."""

    attribute_names: ClassVar[Mapping[str, str]] = {}  # those that differ from HTML's
    translation_call: str | None = None  # a pattern whose groups are the opening, the quote and the closing
    code_in_words: str | None = None  # a pattern for the dialect's code in an answer that should be plain words
    comment = "<!-- {} -->"  # for str.format
    comments_among_attributes = False  # since the form of one between tags depends on where it stands
    code_region: str | None = None  # a pattern for code that may write elements, and that a comment would break
    style_is_text = True
    allows_style_element = True
    needs_single_root = False
    has_key_modifiers = True  # as in `keydown.enter`. Without them a key handler takes inline code

    def allows_comment_at(self, text: str, at: int) -> bool:
        regions = re.finditer(self.code_region, text, re.DOTALL) if self.code_region else ()
        return not any(it.start() < at < it.end() for it in regions)

    def text(self, words: str) -> str:
        # Angular looks for {{ after decoding.
        return html.escape(words).replace("{{", "{ { ").translate(TEMPLATE_SYNTAX)

    def attribute(self, name: str, value: str, quote: str) -> str:
        """With a constant value."""
        return f"{self.attribute_names.get(name, name)}={quote}{self.text(value)}{quote}"

    def copied_name(self, name: str, binding: str, written: str) -> str:
        """The start of an attribute that takes over the value of the `written` one, whose prefix is `binding`."""
        return binding + self.attribute_names.get(name, name)

    def key_handlers(self, click_handler: str) -> list[str]:
        """Attributes that make Enter and Space do what the click handler does. Empty if they cannot be written."""
        return []
