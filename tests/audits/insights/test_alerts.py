from tests.audits.analysis.insights.made import document, fault, markup

LOGO = fault("DOCX-E001", inherited_from="footer", element_digest="logo")


def site(*pages, faulty=True):
    nameless = [fault("link-name", reaches=list(pages))] * faulty
    return [markup("base.html", *nameless), *(markup(it, uses=["base.html"]) for it in pages)]


def alerts(insights):
    return [(it["template"], it["ruleId"], it["traces"]) for it in insights()["alerts"]]


def test_new_documents_from_one_faulty_template_raise_it(ran, insights, visit):
    ran(document("may.docx", LOGO, fault("DOCX-E004"), name="Minutes"), branch="")
    assert alerts(insights) == []
    run = ran(document("june.docx", LOGO, fault("DOCX-E004"), name="Minutes"), branch="")
    assert alerts(insights) == [("Minutes", "DOCX-E001", 2)]
    assert "Minutes in 2 traces" in run.trace.timeline.events.get(name="TemplateFaultRecurred").message
    assert "Minutes" in visit("/insights/").select_one(".alerts").text
    assert not visit("/insights/", "outsider").select(".alerts")


def test_a_fault_that_only_stays_raises_nothing(ran, insights):
    for branch in ("main", "draft", "main"):
        ran(*site("a.html", "b.html"), branch=branch)
    assert alerts(insights) == []


def test_a_page_that_is_sent_without_its_layout_is_not_rid_of_the_layouts_fault(ran, insights):
    ran(*site("a.html", "b.html"))
    ran(markup("a.html", uses=["base.html"]), paths=["a.html"])
    ran(*site("a.html", "b.html"))
    assert alerts(insights) == []


def test_it_comes_when_a_mended_layout_breaks_again_and_goes_when_that_is_mended(ran, insights):
    for faulty in (True, False, True):
        ran(*site("a.html", "b.html", faulty=faulty))
    assert alerts(insights) == [("base.html", "link-name", 2)]
    ran(markup("base.html", status="failed", error="Not text."), paths=["base.html"])
    assert alerts(insights)
    ran(*site("a.html", "b.html", faulty=False))
    assert alerts(insights) == []


def test_a_fix_on_a_side_branch_does_not_make_the_others_look_new(ran, insights):
    ran(*site("a.html", "b.html"))
    ran(*site("a.html", "b.html", faulty=False), branch="mend")
    ran(*site("a.html", "b.html"), branch="other")
    assert alerts(insights) == []


def test_a_change_and_its_merge_are_one_arrival(ran, insights):
    for branch, faulty in (("draft", True), ("main", False), ("main", True)):
        ran(*site("a.html", "b.html", faulty=faulty), branch=branch)
    assert alerts(insights) == []


def test_different_templates_and_runs_of_one_trace_do_not_add_up(ran, insights):
    ran(document("a.docx", LOGO, name="Minutes"), branch="", trace_id="one")
    ran(document("b.docx", LOGO, name="Minutes"), branch="", trace_id="one")
    ran(document("c.docx", LOGO, name="Letter"), branch="")
    assert alerts(insights) == []
