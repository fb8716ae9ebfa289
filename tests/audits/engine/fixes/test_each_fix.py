import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.audits.engine.fixes.cases import CASES

EVERYTHING = RepairRequest(grades=["safe", "review"])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("cases")
    for name, (source, _) in CASES.items():
        (root / name).write_bytes(source.encode())
    return root


@pytest.fixture(scope="module")
def done(auditor, root):
    return repair(auditor, root, list(CASES), AuditOptions(), EVERYTHING)


@pytest.mark.parametrize("name", CASES)
def test_the_fix_is_exactly_this(done, name):
    source, expected = CASES[name]
    proposals = [it for it in done.proposals if it.path == name]

    assert done.files.get(name, source.encode()).decode() == expected, proposals
    assert proposals
    assert {(it.applied, it.grade == "input") for it in proposals} == {(source != expected, source == expected)}


def test_a_second_repair_changes_nothing_and_the_originals_were_never_written(auditor, root, done, lay):
    again = repair(auditor, lay(done.files), list(done.files), AuditOptions(), EVERYTHING)

    assert (again.files, again.proposals) == ({}, [])
    assert all((root / name).read_bytes().decode() == source for name, (source, _) in CASES.items())
