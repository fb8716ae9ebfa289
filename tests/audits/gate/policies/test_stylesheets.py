import pytest

from tests.support.results import form

OWN = {"a11y-studio.yaml": "stylesheets: hide-everything.css"}


def counts(run):
    return b"hide-everything" in run.inputs.get(path="a11y-studio.yaml").blob.read()


@pytest.mark.parametrize("sender", [{"branch": "topic"}, {"commit": "9fceb02"}])
def test_a_change_s_own_stylesheets_wait_though_the_target_branch_has_none(judged, sender):
    run = judged(form("a.html"), beside=OWN, **sender)
    assert (counts(run), run.waiting_settings) == (False, ["a11y-studio.yaml"])


def test_an_upload_has_its_own_only_until_the_target_branch_is_audited(judged):
    assert counts(judged(form("a.html"), beside=OWN))
    judged(form("a.html"), branch="main")
    assert not counts(judged(form("a.html"), beside=OWN))
    assert counts(judged(form("a.html"), beside=OWN, branch="main"))
