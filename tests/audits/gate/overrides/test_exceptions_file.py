import pytest
import yaml

from audits.analysis.yaml_nodes import SettingError
from audits.gate.overrides.exceptions_file import export_exceptions, import_exceptions
from tests.support.overrides import BLOCKED, OVERRIDDEN, ask, gate
from tests.support.results import form

BY_HAND = "exceptions:\n- {ruleId: label, moduleId: a, justification: Old form, expires: 2999-01-31}\n"


def test_an_export_carries_its_exceptions_to_another_project(judged, people, project, other_project):
    ask(people["admin"], judged(form("a.html", "x", "x")), scope="module", reason="No: it is “fine”\nreally")
    exported = export_exceptions(project)
    assert yaml.safe_load(exported)["exceptions"][0]["justification"] == "No: it is “fine”\nreally"

    first, again = (import_exceptions(people["outsider"], other_project, exported) for _ in range(2))

    assert (len(first.overrides), again) == (1, ([], 1))
    assert gate(judged(form("a.html", "x", "x"), to=other_project)) == OVERRIDDEN


@pytest.mark.parametrize(("role", "outcome"), [("developer", BLOCKED), ("product_owner", OVERRIDDEN)])
def test_an_import_is_a_request_for_the_findings_known_now(judged, people, project, role, outcome):
    run = judged(form("a.html", "x"))
    import_exceptions(people[role], project, BY_HAND.encode())
    assert (gate(run), gate(judged(form("a.html", "x", "y")))) == (outcome, BLOCKED)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{ruleId: label, moduleId: a}", "line 3: This exception needs `justification`."),
        ("{ruleId: label, moduleId: b, justification: x}", "No audit has found label in b."),
        ("{ruleId: label, moduleId: a, justification: x, expires: soon}", "needs a date"),
        ("{ruleId: label, moduleId: a, justification: x, findings: [{path: a}]}", "fingerprint"),
    ],
)
def test_one_bad_entry_imports_nothing(judged, people, project, entry, message):
    judged(form("a.html", "x"))
    with pytest.raises(SettingError, match=message):
        import_exceptions(people["admin"], project, f"{BY_HAND}- {entry}".encode())
    assert not project.overrides.exists()


def test_an_entry_covers_no_finding_of_another_rule_than_it_names(judged, people, project):
    run = judged(form("a.html", "x"))
    marks = f"[{{path: a.html, fingerprint: '{run.findings.get().fingerprint}'}}]"
    entry = f"exceptions: [{{ruleId: region, moduleId: a, justification: Only a tip, findings: {marks}}}]"
    import_exceptions(people["admin"], project, entry.encode())
    assert gate(run) == BLOCKED
