"""Whole reports beside their tables, marked as in test_business_cases.py. They are model-written and model-labelled."""

from pathlib import Path

import pytest

from compare.engine.claims.checking import check_claims
from tests.compare.engine.claims.test_business_cases import allowed_by
from tests.support.narratives import grid_of, prose, verdict_of

FILES = sorted(Path(__file__).with_name("reports").glob("*.txt"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_sentence_of_a_report_gets_its_verdict(file):
    table, lines = file.read_text("utf-8").split("\n\n")
    marks = {sentence: mark for mark, sentence in (line.split(" ", 1) for line in lines.splitlines())}
    claims = check_claims(prose(*marks), [grid_of(table, name="data")]).claims
    verdicts = {sentence: verdict_of(it for it in claims if it.sentence == sentence) for sentence in marks}
    assert {sentence: it for sentence, it in verdicts.items() if it not in allowed_by(marks[sentence])} == {}
