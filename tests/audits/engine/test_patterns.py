"""Before 3.11.5, as on Debian 12, Python goes on from the wrong place when `(?:…)*+` ends. `(?>…)*+` is sound."""

import re
from importlib import import_module
from pathlib import Path
from re import _parser

from audits import engine

SOUND = {"ANY", "IN", "LITERAL", "NOT_LITERAL", "ATOMIC_GROUP"}


def is_sound(node):
    if not isinstance(node, tuple | list | _parser.SubPattern):
        return True
    if isinstance(node, tuple) and node[0] is _parser.POSSESSIVE_REPEAT:
        body = node[1][2]
        if len(body) != 1 or body[0][0].name not in SOUND:
            return False
    return all(map(is_sound, node))


def test_every_group_that_is_repeated_possessively_is_atomic():
    root = Path(engine.__file__).parents[2]
    sources = (
        it for folder in ("audits/engine", "audits/lsp", "compare/engine") for it in (root / folder).rglob("*.py")
    )
    files = [it for it in sources if re.search(r"[*+?}]\+", it.read_text("utf-8"))]
    modules = [import_module(".".join(it.relative_to(root).with_suffix("").parts)) for it in files]
    patterns = {it for module in modules for it in vars(module).values() if isinstance(it, re.Pattern)}

    assert len(patterns) > 50 and not is_sound(_parser.parse("x|(y(?:ab?c)*+)"))
    assert [it.pattern for it in patterns if not is_sound(_parser.parse(it.pattern, it.flags))] == []
