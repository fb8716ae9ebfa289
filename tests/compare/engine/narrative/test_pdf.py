import io
import random

import docx
import PIL.Image
import pytest
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Image, ListFlowable, PageBreak, Paragraph, Table

from compare.engine.errors import CompareError
from compare.engine.narrative.comparing import compare_narratives
from tests.support.narratives import STYLES, read, texts, write_pdf

ROWS = [["Region", "Revenue 2025", "Stores"], ["North East", "1,240", "12"], ["South", "760", "9"]]
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
WORDS = ["sales", "margin", "well-known", "the", "region", "grew", "fell", "by", "12.5%", "1,240", "infrastructure"]


def picture():
    image = io.BytesIO()
    PIL.Image.new("L", (20, 20)).save(image, "PNG")
    return Image(image, 430, 650)


def drawn(path, *lines):
    canvas = Canvas(str(path))
    for top, runs in lines:
        text = canvas.beginText(72, 842 - top)
        for size, rise, words in runs:
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)
    canvas.save()
    return read(path)


def test_a_scan_fails_and_is_never_read_as_empty(tmp_path):
    with pytest.raises(CompareError, match="scan"):
        read(write_pdf(tmp_path / "a.pdf", picture(), PageBreak(), picture(), header="Scanned by the office copier"))


def test_a_scanned_page_makes_the_document_partial_and_the_comparison_says_so(tmp_path):
    narrative = read(write_pdf(tmp_path / "a.pdf", "Sales rose.", PageBreak(), picture()))
    coverage = narrative.evidence.coverage
    assert (coverage.read, coverage.total) == (1, 2)
    assert coverage.gaps[0].startswith("Page 2 is a scan")
    (conclusion,) = compare_narratives(narrative, narrative).conclusions
    assert conclusion.text == "No sentence differs in the part that could be read."


def test_a_file_that_is_no_pdf_fails_with_its_cause(tmp_path):
    with pytest.raises(CompareError, match="not a PDF"):
        read(tmp_path / "a.pdf", "<html>Sign in</html>")


def test_running_lines_are_kept_apart_and_each_sentence_cites_its_page(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", "Sales rose.", PageBreak(), "Costs fell.", header="Acme annual report")
    narrative = read(path)
    assert [(it.text, it.citation.page) for it in narrative.passages if it.kind == "text"] == [
        ("Sales rose.", 1),
        ("Costs fell.", 2),
    ]
    assert texts(narrative, "running") == ["Acme annual report"]


def test_a_hyphen_at_a_lines_end_stays_only_in_a_compound(tmp_path):
    lines = ["It did well with the new infra-", "structure and with its well-", "known brand."]
    narrative = drawn(tmp_path / "a.pdf", *((200 + 12 * at, [(10, 0, line)]) for at, line in enumerate(lines)))
    assert texts(narrative) == ["It did well with the new infrastructure and with its well-known brand."]


def test_a_footnotes_mark_does_not_run_into_the_figure_before_it(tmp_path):
    narrative = drawn(
        tmp_path / "a.pdf",
        (200, [(10, 0, "The number of stores was 40"), (6, 4, "1"), (10, 0, " on 900 m"), (6, 4, "2"), (10, 0, ".")]),
        (700, [(5, 3, "1"), (8, 0, " Unaudited.")]),
    )
    assert [(it.kind, it.text) for it in narrative.passages] == [
        ("text", "The number of stores was 40 on 900 m²."),
        ("note", "Unaudited."),
    ]


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_a_table_is_a_grid_and_not_prose(tmp_path, style):
    narrative = read(write_pdf(tmp_path / "a.pdf", "Before.", Table(ROWS, 110, style=style), "After."))
    (grid,) = narrative.tables
    assert [grid.columns, *grid.rows] == ROWS
    assert texts(narrative, "text") == ["Before.", "After."]


def test_a_table_goes_on_over_the_page_under_its_repeated_header(tmp_path):
    rows = [ROWS[0], *([f"Area {number}", str(number * 7), "3"] for number in range(60))]
    narrative = read(write_pdf(tmp_path / "a.pdf", Table(rows, 110, style=GRID, repeatRows=1), header="Acme"))
    (grid,) = narrative.tables
    assert grid.rows == rows[1:]
    assert narrative.passages[60].citation.page == 2


def twins(tmp_path, seed, edit=str):
    """The same report as Word holds it, and as it is printed with `edit` applied to its paragraphs."""
    rng = random.Random(seed)

    def phrase(least, most):
        return " ".join(["Our", *rng.choices(WORDS, k=rng.randint(least, most))])

    document, story = docx.Document(), []
    document.sections[0].header.paragraphs[0].text = "Acme annual report"
    for section in range(rng.randint(1, 14)):
        heading, items = phrase(1, 3), [phrase(2, 25) for _ in range(3)]
        text = " ".join(f"{phrase(3, 30)}." for _ in range(6)) + f" Section {section} has 12 stores."
        rows = [ROWS[0], *([f"Area {section}.{row}", str(rng.randint(1, 999)), "3"] for row in range(8))]
        document.add_heading(heading)
        document.add_paragraph(text)
        for item in items:
            document.add_paragraph(item, "List Number")
        for cell, value in zip(document.add_table(9, 3)._cells, (it for row in rows for it in row), strict=True):
            cell.text = value
        story += [
            Paragraph(heading, STYLES[rng.choice(["Heading1", "Normal"])]),
            edit(text),
            ListFlowable([Paragraph(item, STYLES["Normal"]) for item in items], bulletFormat="%s.", bulletFontSize=10),
            Table(rows, 110, style=rng.choice([GRID, []]), repeatRows=1),
        ]
    document.save(tmp_path / "a.docx")
    return read(tmp_path / "a.docx"), read(write_pdf(tmp_path / "a.pdf", *story, header="Acme annual report"))


@pytest.mark.parametrize("seed", range(6))
def test_a_word_document_against_its_own_pdf_shows_no_change(tmp_path, seed):
    word, printed = twins(tmp_path, seed)
    assert compare_narratives(word, printed).changes == []
    assert compare_narratives(printed, word).changes == []


def test_one_changed_figure_in_the_pdf_is_the_only_change(tmp_path):
    word, printed = twins(tmp_path, 0, lambda text: text.replace("Section 3 has 12", "Section 3 has 21"))
    (change,) = compare_narratives(word, printed).changes
    assert [(span.change, span.text) for span in change.spans if span.change != "same"] == [
        ("removed", "12"),
        ("added", "21"),
    ]


def test_text_outside_the_page_or_its_crop_is_not_there(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), cropBox=(0, 300, 400, 842))
    canvas.drawString(72, 500, "Tickets cost 12 pounds.")
    for x, y in ((72, -50), (700, 500), (72, 200), (450, 500)):
        canvas.drawString(x, y, "An old draft said 15.")
    canvas.save()
    assert texts(read(tmp_path / "a.pdf")) == ["Tickets cost 12 pounds."]


def test_a_power_is_not_a_longer_number(tmp_path):
    cubed, plain = (read(write_pdf(tmp_path / "a.pdf", f"It holds 10{it} litres.")) for it in ("<sup>3</sup>", "3"))
    assert texts(cubed) == ["It holds 10³ litres."] and compare_narratives(cubed, plain).changes
