"""Sentences as reports write them, beside their tables. The cases are model-written and model-labelled.

Each file in cases/ is a CSV table, a blank line, and sentences marked + (agrees), - (contradicts) or ? (the table
cannot tell). After ~, the verdict is one that the checker may leave open, but must not get wrong.
"""

from pathlib import Path

import pytest

from tests.support.narratives import grid_of, verdict_on

VERDICTS = {"+": "agrees", "-": "contradicts", "?": "unverifiable"}
FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def allowed_by(mark):
    return {VERDICTS[mark[-1]], *(["unverifiable"] if mark[0] == "~" else [])}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_sentence_gets_its_verdict(file):
    table, lines = file.read_text("utf-8").split("\n\n")
    grid, wrong = grid_of(table, name="data"), {}
    for line in lines.splitlines():
        mark, sentence = line.split(" ", 1)
        if (verdict := verdict_on(sentence, grid)) not in allowed_by(mark):
            wrong[line] = verdict
    assert wrong == {}
