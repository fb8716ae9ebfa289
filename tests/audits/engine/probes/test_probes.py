from tests.audits.engine.rules.cases import PROSE

REMOVED_RING = '<style>.go { outline: none }</style>\n<a class="go%s" href="/next">Next</a>'


def test_a_fragment_is_judged_only_where_no_unseen_class_could_restyle_it(audit):
    wide = f'<p style="width: 900px"%s>{PROSE}</p>'
    files = {"ring.html": REMOVED_RING % "", "wide.html": wide % ""}
    files |= {"ring-unseen.html": REMOVED_RING % " btn", "wide-unseen.html": wide % ' class="max-w-full"'}

    found = {path: [it.rule_id for it in result.violations] for path, result in audit(files).items()}

    assert found == {
        "ring.html": ["focus-not-visible"],
        "wide.html": ["reflow"],
        "ring-unseen.html": [],
        "wide-unseen.html": [],
    }


def test_quick_leaves_the_probes_out_and_says_so(audit):
    result = audit({"a.html": REMOVED_RING % ""}, quick=True)["a.html"]

    assert result.violations == []
    assert [it.check for it in result.not_checked if "--quick" in it.reason] == ["focus"]
