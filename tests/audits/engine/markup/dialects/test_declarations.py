import subprocess
import sys

import pytest

from audits.engine.markup.dialects import DIALECTS, OWNERS, is_markup_by_name
from audits.engine.markup.dialects.base import Frontend


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_a_dialect_has_a_frontend_a_lexer_and_endings_that_no_other_owns(dialect):
    assert isinstance(dialect.frontend, Frontend)
    assert "".join(text for _, text in dialect.lexer().get_tokens("<p>a</p>\n")) == "<p>a</p>\n"
    assert dialect.endings or dialect.shared_endings
    assert all(OWNERS[ending] is dialect for ending in dialect.endings)


def test_discovery_loads_no_scanner_or_lexer():
    program = "import sys, audits.engine.markup.dialects; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "audits.engine.markup.dialects.vue" in loaded
    assert [it for it in loaded if "." in it.partition(".dialects.")[2] or it in ("pygments", "tree_sitter")] == []


def test_a_name_says_markup_only_where_the_content_cannot_say_otherwise():
    names = ["a.HTML", "a.vue", "a.html.j2", "nginx.conf.j2", "a.tsx", "a.ts", "a.astro"]
    assert list(filter(is_markup_by_name, names)) == ["a.HTML", "a.vue", "a.html.j2"]
