import random

import pytest
from msgspec.structs import replace

from audits.analysis.insights.settings import InsightSettings, Thresholds
from audits.engine.findings import NotChecked
from tests.audits.analysis.insights.made import analysed, document, fault, markup


def classes(files, **options):
    return {(it.rule_id, it.classification): it.affected_files for it in analysed(files, **options).patterns}


@pytest.mark.parametrize("seed", range(20))
def test_planted_faults_are_classified_exactly(seed):
    chance = random.Random(seed)
    words = [f"minutes/{n:02}.docx" for n in range(chance.randint(8, 30))]
    pages = [f"site/{n:02}.html" for n in range(chance.randint(8, 30))]
    enough, too_few = max(3, (len(words) + 3) // 4), (len(pages) - 1) // 4
    planted = {
        ("DOCX-E001", "template"): chance.sample(words, chance.randint(2, len(words))),
        ("DOCX-E001", "isolated"): chance.sample(words, 2),
        ("DOCX-E004", "systemic"): chance.sample(words, enough),
        ("DOCX-E002", "isolated"): chance.sample(words, enough - 1),
        ("color-contrast", "template"): chance.sample(pages, chance.randint(2, len(pages))),
        ("image-alt", "systemic"): chance.sample(pages, too_few + 2),
        ("label", "isolated"): chance.sample(pages, too_few),
        ("link-name", "template"): ["base.html"],
    }
    shared = {
        "DOCX-E001": {"inherited_from": "footer", "element_digest": "logo"},
        "color-contrast": {"cause": "--muted"},
        "link-name": {"reaches": pages},
    }

    def faults_in(path):
        held = [key for key, paths in planted.items() if path in paths]
        return [fault(rule, **(shared[rule] if kind == "template" else {})) for rule, kind in held]

    files = [document(it, *faults_in(it), digest="a" if it in planted["DOCX-E001", "template"] else it) for it in words]
    files += [markup(it, *faults_in(it)) for it in ("base.html", *pages)]
    chance.shuffle(files)
    assert classes(files) == {key: sorted(paths) for key, paths in planted.items()}


@pytest.mark.parametrize(
    ("failing", "clean", "expected"),
    [
        (2, 0, "isolated"),
        (3, 0, "systemic"),
        (8, 9, "systemic"),
        (3, 9, "systemic"),
        (3, 10, "isolated"),
        (1, 0, "isolated"),
    ],
)
def test_systemic_needs_a_quarter_of_the_files_and_three(failing, clean, expected):
    files = [markup(f"{n}.html", *[fault("label")] * (n < failing)) for n in range(failing + clean)]
    assert list(classes(files)) == [("label", expected)]


def test_the_thresholds_are_settings():
    files = [markup(f"{n}.html", *[fault("label")] * (n < 2)) for n in range(10)]
    settings = InsightSettings(thresholds=Thresholds(systemic_share=0.2, systemic_files=2))
    assert list(classes(files, settings=settings)) == [("label", "systemic")]


def test_only_files_that_were_checked_for_a_rule_count():
    no_styles = [NotChecked(check="contrast", reason="site.css was not among the files")]
    files = [markup(f"{n}.html", fault("color-contrast"), fault("html-has-lang")) for n in range(3)]
    files += [markup(f"part{n}.html", not_checked=no_styles, whole_page=False) for n in range(9)]
    files += [markup("broken.html", status="failed"), document("a.docx"), document("b.pdf"), markup("clean.html")]
    assert {it.rule_id: (it.classification, it.summary) for it in analysed(files).patterns} == {
        "color-contrast": ("systemic", "3 of 4 HTML files"),
        "html-has-lang": ("systemic", "3 of 4 HTML pages"),
    }


def test_confidence_weighs_the_rank_within_a_severity():
    unsure, likely = [fault("image-alt", confidence="low")] * 4, [fault("label", confidence="medium")] * 2
    patterns = analysed([markup("a.html", *unsure, *likely, fault("link-name"), *[fault("list")] * 9)]).patterns
    assert [(it.rule_id, it.weight) for it in patterns] == [
        ("label", 1.4),
        ("image-alt", 1.2),
        ("link-name", 1.0),
        ("list", 9.0),
    ]


def test_one_theme_joins_the_formats():
    files = [document("a.docx", fault("DOCX-E001")), document("b.pdf", fault("PDFUA.13.001")), document("c.pdf")]
    files.append(markup("d.html", fault("image-alt"), fault("image-alt"), ui_type="angular"))
    [theme] = analysed(files).insights.themes
    assert (theme.id, theme.summary, theme.findings) == ("alt-text", "3 of 4 files", 4)
    assert theme.formats == {"Word": 1, "PDF": 1, "Angular": 1}


def test_groups_by_folder_and_by_program():
    programs = {
        "a": "LibreOffice/7.4.2$Linux_X86_64",
        "b": "LibreOffice 24.8",
        "c": "Microsoft® Word for Microsoft 365",
    }
    untitled = fault("PDFBP.META.TITLE_PRESENT")
    files = [document(f"x/{it}.pdf", *[untitled] * (it != "c"), producer=name) for it, name in programs.items()]
    insights = analysed([*files, markup("top.html")]).insights
    assert [(it.name, it.files, it.frequency) for it in insights.producers] == [
        ("LibreOffice", 2, 2),
        ("Microsoft Word", 1, 0),
    ]
    assert [(it.name, it.files, it.findings) for it in insights.folders] == [("x/", 3, 2), ("/", 1, 0)]


def test_an_untagged_pdf_counts_only_under_rules_that_need_no_tags():
    untagged = replace(document("a.pdf", unreadable="No tags."), not_checked=[NotChecked(check="structure", reason="")])
    patterns = analysed([untagged, document("b.pdf", fault("PDFUA.13.001"), fault("PDFUA.06.001"))]).patterns
    assert {it.rule_id: it.checked_files for it in patterns} == {"PDFUA.13.001": 1, "PDFUA.06.001": 2}
