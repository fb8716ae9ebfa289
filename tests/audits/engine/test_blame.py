"""A fault inside a component is reported once, where its author would fix it."""

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.support.samples import COMPONENT_APP as APP

ROW, TOOL, BUTTON, LOGO = "src/Row.jsx", "src/ui/Tool.jsx", "src/ui/Button.jsx", "src/ui/Logo.jsx"
MARKUP = {path: text for path, text in APP.items() if path.endswith(".jsx")}


def found(results):
    return [(path, it.rule_id, it.line) for path, file in results.items() for it in file.violations]


def test_a_fault_of_every_use_is_the_components_and_one_of_a_call_is_that_calls(audit):
    results = audit(MARKUP, APP, quick=True)

    assert found(results) == [(ROW, "button-name", 6), (LOGO, "image-alt", 1)]
    assert results[LOGO].violations[0].reaches == [ROW]
    steps = results[ROW].violations[0].components
    assert [(it.name, it.path, it.line) for it in steps] == [("Tool", TOOL, 2), ("Button", BUTTON, 1)]
    assert not any(file.needs_review for file in results.values())
    assert [it.opaque_components for it in results[ROW].not_checked if it.check == "components"] == [{"Chart": 2}]


def test_a_file_audited_alone_has_the_same_findings(audit):
    whole, alone = audit(MARKUP, APP, quick=True)[ROW], audit({ROW: APP[ROW]}, APP, quick=True)[ROW]

    assert alone.violations == whole.violations
    assert not alone.shared_faults
    assert f"{LOGO} was not among the files to audit; faults seen there: 1" in [it.reason for it in alone.not_checked]


def test_editing_a_component_keeps_its_callers_fingerprints(audit):
    page = 'import Tag from "./Tag";\nexport default () => <a href="/a" role="nothing">Fares <Tag /></a>;'

    def fingerprints(tag, button):
        files = {"src/Page.jsx": page, ROW: APP[ROW]}
        results = audit(files, APP | {"src/Tag.jsx": tag, BUTTON: button}, quick=True)
        return [it.fingerprint for file in results.values() for it in file.violations]

    before = fingerprints("export default () => <b>New</b>;", APP[BUTTON])
    assert len(before) == 2
    assert fingerprints("export default () => <i>Old</i>;", APP[BUTTON].replace('"tool"', '"flat"')) == before


def test_a_comment_at_the_call_or_at_the_element_suppresses_it(audit):
    comment = "/* a11y-ignore button-name: named by a script */"
    at_call = APP[ROW].replace("<Tool />", f"{{{comment}}}<Tool />")
    at_element = APP[BUTTON].replace("<button", f"{comment} <button")
    for files in ({ROW: at_call}, {BUTTON: at_element}):
        result = audit({ROW: APP[ROW]}, APP | files, quick=True)[ROW]
        assert (result.violations, len(result.suppressed)) == ([], 1)


def test_a_description_in_the_settings_wins_over_following(audit):
    beside = APP | {"a11y-studio.yaml": "components: {Tool: span}"}
    assert found(audit({ROW: APP[ROW]}, beside, quick=True)) == []


def test_the_name_is_written_on_the_call_and_the_component_stays(auditor, lay):
    root, options = lay(APP), AuditOptions(quick=True)
    asked = repair(auditor, root, list(MARKUP), options, RepairRequest()).proposals[0]

    done = repair(auditor, root, list(MARKUP), options, RepairRequest(answers={asked.fingerprint: "Delete"}))

    assert done.files == {ROW: APP[ROW].replace("<Tool />", '<Tool label="Delete" />').encode()}
