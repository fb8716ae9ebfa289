from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.edits.model import Hunk
from audits.repairs.diffing import compare, compare_hunk, marked

LINES = st.lists(st.text('ab <>="\t😀', max_size=12), max_size=12)


def changed(pieces):
    return [piece.text for piece in pieces if piece.changed]


def test_only_the_words_that_changed_are_marked():
    before, after = marked('<h3 class="a">Boats</h3>', '<h2 class="a">Boats</h2>')
    assert (changed(before), changed(after)) == (["h3", "h3"], ["h2", "h2"])
    assert changed(marked('<input name="a">', '<input name="a" id="b">')[1]) == [' id="b"']


def test_a_hunk_is_shown_among_its_neighbours_with_their_own_numbers():
    source = [f"    line {number}" for number in range(1, 10)]
    [passage] = compare_hunk(Hunk(path="a", line=5, before=source[4], after=f"    new\r\n{source[4]}"), source)

    assert [[line.number for line in block.before] for block in passage] == [[3, 4], [], [5, 6]]
    assert [[line.number for line in block.after] for block in passage] == [[3, 4], [5], [6, 7]]
    assert changed(passage[1].after[0].pieces) == ["new"]


def test_one_edit_to_a_minified_file_does_not_show_all_of_it():
    filler = "<p>word</p>" * 20_000
    [[block]] = compare([f"{filler}<img>{filler}"], [f'{filler}<img alt="">{filler}'])

    assert "".join(changed(block.after[0].pieces)) == ' alt=""'
    assert sum(len(piece.text) for piece in block.after[0].pieces) < 1000


@settings(derandomize=True, deadline=None)
@given(LINES, LINES)
def test_each_line_that_is_shown_reads_as_it_does_in_its_file(before, after):
    blocks = [block for passage in compare(before, after) for block in passage]

    assert any(block.changed for block in blocks) == (before != after)
    for block in blocks:
        for lines, source in ((block.before, before), (block.after, after)):
            assert all("".join(piece.text for piece in line.pieces) == source[line.number - 1] for line in lines)
