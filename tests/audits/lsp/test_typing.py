"""Half-typed text, and edits as an editor applies them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygls.workspace import PositionCodec

from audits.engine.markup.dialects import dialect_named
from audits.engine.source import SourceText
from audits.lsp.positions import Positions
from audits.lsp.unfinished import loose_ends

AROUND = '<div class="a">{% if x > 1 %}<p>It\'s <b>new</b>{% endif %}\n|\n<a href="/a">More</a></div>'


@pytest.mark.parametrize(
    "typed",
    ['<img src="a.png" alt="A bus">', "<button @click='a > b'>Buy</button>", "{{ a }}", "<!-- a -->", "<x-a b />"],
)
def test_every_beginning_of_some_markup_is_unfinished_and_the_whole_is_not(typed):
    def is_unfinished(text):
        return loose_ends(AROUND.replace("|", text)) > loose_ends(AROUND.replace("|", ""))

    first = 4 if typed.startswith("<!") else 2
    assert all(is_unfinished(typed[:length]) for length in range(first, len(typed)))
    assert not is_unfinished(typed)


@pytest.mark.parametrize(
    "finished",
    [
        "<x-a {{ $attributes->merge(['a' => 1]) }} />",
        "<input @if($a < 2) hidden @endif>",
        "<Pager more={a > 1} icon={<Next />} />",
        "<a title='<?= $a ?>'>More</a>",
        "const [a, b] = useState<string>(''), c: Map<Day, Fare[]> = load<Array<Fare>>()",
        "Go<Strong>on</Strong>",
    ],
)
def test_code_with_angle_brackets_leaves_nothing_open(finished):
    assert loose_ends(finished) == 0


@pytest.mark.parametrize(
    ("dialect", "text", "is_offered"),
    [
        ("php", "<?php a() ?><img>", True),
        ("php", "<?php echo '<img>';", False),
        ("blade", "@php($a = 1) <img>", True),
        ("blade", "@php echo '<img>'; @endphp", False),
        ("erb", "<%= raw '<img>' %>", False),
        ("liquid", "{% liquid echo '<img>' %}", False),
    ],
)
def test_a_comment_is_not_offered_inside_code(dialect, text, is_offered):
    assert dialect_named(dialect).spelling.allows_comment_at(text, text.index("<img")) == is_offered


TEXTS = st.lists(st.sampled_from(["a", "🚌", "\r\n", "\n", "\f", "\u2028"]), max_size=8).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, TEXTS)
def test_an_edit_in_utf_16_gives_the_new_text(before, after):
    edit, source = Positions(before, PositionCodec()).edit_to(after), SourceText(before)

    def offset(at):
        head = source.lines[at.line].encode("utf-16-le")[: 2 * at.character].decode("utf-16-le")
        return source.offset(at.line + 1, len(head) + 1)

    assert before[: offset(edit.range.start)] + edit.new_text + before[offset(edit.range.end) :] == after
