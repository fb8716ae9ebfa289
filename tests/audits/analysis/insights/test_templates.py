from tests.audits.analysis.insights.made import analysed, document, fault, markup

LOGO = fault("DOCX-E001", inherited_from="footer", element_digest="logo")
TYPED = fault("DOCX-E001")


def test_a_template_is_scored_on_its_own_faults_once():
    [template] = analysed([document(f"{n}.docx", LOGO, TYPED, TYPED, name="Letter") for n in range(4)]).templates
    assert (template.name, template.score, template.grade, template.files_score) == ("Letter", 90, "A", 70)
    assert (template.findings, template.author_findings) == (4, 8)
    assert [(it.rule_id, it.part, it.frequency) for it in template.faults] == [("DOCX-E001", "footer", 4)]
    assert "footer" in template.recommendation


def test_what_one_author_put_in_a_footer_is_not_the_templates():
    own = fault("DOCX-E001", inherited_from="footer", element_digest="signature")
    analysis = analysed([document("a.docx", own, name="Letter"), document("b.docx", name="Letter")])
    assert [(it.score, it.faults) for it in analysis.templates] == [(100, [])]
    assert [it.classification for it in analysis.patterns] == ["isolated"]


def test_files_are_grouped_by_name_and_else_by_fingerprint():
    files = [document("a.docx", name="Letter", digest="1"), document("b.docx", name="letter", digest="2")]
    files += [document("c.docx", digest="2"), document("d.docx", digest="3"), document("e.docx", digest="3")]
    files += [document("alone.docx", digest="4"), document("f.pptx", name="Letter", digest="3")]
    assert {it.name: it.files for it in analysed(files).templates} == {
        "Letter": ["a.docx", "b.docx", "c.docx"],
        "Word template of d.docx": ["d.docx", "e.docx"],
    }


def test_layouts_and_tokens_are_templates():
    pages, faint = ["a.html", "b.html"], fault("color-contrast", severity="moderate", cause="--muted")
    files = [markup(it, faint, faint, fault("label"), uses=["base.html", "nav.html", "unsent.html"]) for it in pages]
    files += [markup("base.html", fault("link-name", reaches=pages)), markup("nav.html")]
    assert {it.name: (it.kind, it.score, it.findings) for it in analysed(files).templates} == {
        "--muted": ("token", 97, 4),
        "base.html": ("layout", 90, 1),
        "nav.html": ("layout", 100, 0),
        "unsent.html": ("layout", None, 0),
    }


def test_a_fault_that_only_one_page_brings_out_of_an_include_is_not_shared():
    files = [markup(f"{n}.html", uses=["card.html"]) for n in range(3)]
    files.append(markup("card.html", fault("image-alt", reaches=["0.html"])))
    assert [it.classification for it in analysed(files).patterns] == ["isolated"]


def test_a_severity_filter_leaves_a_templates_score_whole():
    watermark = fault("DOCX-W006", inherited_from="header", element_digest="draft")
    files = [document(f"{n}.docx", LOGO, watermark, name="Letter") for n in range(2)]
    [template] = analysed(files, severity="moderate").templates
    assert (template.score, [it.rule_id for it in template.faults]) == (87, ["DOCX-W006"])


def test_documents_in_the_same_faint_colours_share_no_template():
    faint = fault("OFFICE-X001", cause="#999999 on #ffffff")
    analysis = analysed([document("a.docx", faint), document("b.pptx", faint), document("c.xlsx"), document("d.pdf")])
    assert analysis.templates == []
    assert [(it.classification, it.summary) for it in analysis.patterns] == [("isolated", "2 of 3 files")]
