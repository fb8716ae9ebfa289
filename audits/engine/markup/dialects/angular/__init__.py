"""Angular's templates, in their own files and inline in TypeScript."""

import re

from audits.engine.markup.dialects.base import HTML_ENDINGS, Dialect, Patterns
from audits.engine.markup.dialects.javascript import BRACED_LOOP, CLICK_HANDLER, USES_MOUSE_EVENT
from audits.engine.markup.dialects.spelling import Spelling


class AngularSpelling(Spelling):
    allows_style_element = False

    def copied_name(self, name: str, binding: str, written: str) -> str:
        # Without `attr.`, Angular looks for a property of that name.
        return f"[attr.{name}" if binding.startswith("[") else (binding or "attr." * ("{{" in written)) + name

    def key_handlers(self, click_handler: str) -> list[str]:
        if not (found := re.fullmatch(rf"\(click\){CLICK_HANDLER}", click_handler)):
            return []
        code = "$any($event.currentTarget).click()" if re.search(USES_MOUSE_EVENT, found[2]) else found[2].strip()
        return [f'(keydown.enter)="{code}"', f'(keydown.space)="$event.preventDefault(); {code}"']


DIALECT = Dialect(
    name="angular",
    title="Angular",
    updates_in_place=True,
    menu_order=30,
    shared_endings=(*HTML_ENDINGS, ".ts"),
    precedence=30,
    lexer_name="html+ng2",
    patterns=Patterns(
        binding=r"\[attr\.|\[",
        directive=r"\*ng",
        new_scope=r"@(?:for|let)|\*ng|\slet-",
        loop_bracket=BRACED_LOOP,
        loop_attribute=r"(?:\bngFor|\bcdkVirtualFor|[cC]ellDef)\b",
    ),
    spelling=AngularSpelling(),
)
