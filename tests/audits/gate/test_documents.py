import re

import lxml.html

from tests.support.results import form

PROJECT = "/projects/north/shop/"
OF_GIT = re.compile(r"\b(branch(es)?|merge|patch|commit|pull.requests?)\b", re.IGNORECASE)


def test_a_project_of_documents_speaks_of_no_branch_merge_or_patch(judged, queue, signed_in_as):
    document = form("a.docx", "x")
    document.ui_type = "docx"
    run, admin = judged(document), signed_in_as("admin")
    pages = [run.get_absolute_url() + it for it in ("", "findings/1/", "override/", "lift/")]
    pages += [queue({"b.docx": "new"}).trace.get_absolute_url()]  # still under way
    pages += [PROJECT + it for it in ("insights/", "settings/gate/", "settings/policy/", "settings/badges/")]

    def words_of_git(address):
        response = admin.get(address)
        assert response.status_code == 200, address
        return OF_GIT.findall(" ".join(lxml.html.fromstring(response.text).xpath("//main//text()")))

    assert {it: words_of_git(it) for it in pages} == {it: [] for it in pages}
    judged(form("a.html", "x"), branch="main")
    assert all(map(words_of_git, pages[5:]))


def test_a_trace_says_how_many_of_its_files_pass(judged, signed_in_as):
    run = judged(form("a.html", "x"), form("b.html", "x"), form("c.html"))
    page = lxml.html.fromstring(signed_in_as("viewer").get(run.get_absolute_url()).text)
    assert page.get_element_by_id("file-verdicts").text_content() == "Of 3 files: 2 blocked, 1 passed."
