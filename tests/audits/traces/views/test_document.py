import io

import docx
import pptx
from bs4 import BeautifulSoup
from PIL import Image

from tests.support.pdf import sound


def select(response, selector):
    return BeautifulSoup(response.text, "html.parser").select(selector)


def texts(response, selector):
    return [" ".join(it.text.split()) for it in select(response, selector)]


def address(run, path):
    return f"{run.get_absolute_url()}documents/{run.files.get(path=path).pk}/"


def test_a_pdf_shows_its_outline_and_the_page_with_the_finding_boxed(audited, signed_in_as):
    sample = sound()
    sample.new_page()
    sample.tag("P", "A <b>bold</b> claim")
    sample.figure()
    url, viewer = address(audited({"a.pdf": sample.data()}), "a.pdf"), signed_in_as("viewer")

    page = viewer.get(url)

    assert texts(page, ".outline .words") == [
        "Opening hours",
        "We open at nine.",
        "A <b>bold</b> claim",
        "Nothing to read",
    ]
    frame = select(page, ".sheet rect")[0]
    picture = Image.open(io.BytesIO(viewer.get(select(page, ".sheet img")[0]["src"]).content))
    x, y, width, height = (float(frame[side][:-1]) / 100 for side in ("x", "y", "width", "height"))
    framed = [picture.getpixel((it * picture.width, (y + height / 2) * picture.height)) for it in (x, x + width / 2)]
    assert framed == [(255, 255, 255), (64, 64, 64)]
    assert [viewer.get(f"{url}pages/{number}.png").status_code for number in (0, 3)] == [404, 404]


def test_a_word_file_shows_the_table_or_image_at_fault(audited, signed_in_as):
    document, picture, output = docx.Document(), io.BytesIO(), io.BytesIO()
    Image.new("RGB", (200, 200), "navy").save(picture, "PNG")
    document.add_heading("Loans", 1)
    document.add_picture(picture)
    for number, cell in enumerate(it for row in document.add_table(3, 2, "Table Grid").rows for it in row.cells):
        cell.text = f"Cell {number}"
    document.save(output)
    run, viewer = audited({"a.docx": output.getvalue()}), signed_in_as("viewer")

    image, table = (
        viewer.get(address(run, "a.docx"), {"finding": run.findings.get(rule_id=rule).number})
        for rule in ("DOCX-E001", "DOCX-E002")
    )

    assert viewer.get(select(image, "#chosen img")[0]["src"])["Content-Type"] == "image/png"
    assert texts(table, "#chosen td") == [f"Cell {number}" for number in range(6)]
    assert [texts(it, ".outline [aria-current] .role") for it in (image, table)] == [["image"], ["table"]]


def test_long_lists_open_at_the_chosen_finding(audited, signed_in_as):
    sample = sound()
    for _ in range(14):
        sample.new_page()
        sample.nest(*["P"] * 20)
        sample.figure()
    run = audited({"a.pdf": sample.data()})
    last = run.findings.get(data__page=15)

    page = signed_in_as("viewer").get(address(run, "a.pdf"), {"finding": last.number})

    assert "Page 15" in texts(page, ".document-findings [aria-current]")[0]
    assert texts(page, ".outline .place")[-1] == "Page 15"
    assert texts(page, "#outline .pager span") == ["Part 2 of 2"]


def test_a_document_with_no_outline_says_why_and_only_members_see_it(audited, signed_in_as, client):
    sample = sound()
    del sample.catalog.StructTreeRoot
    run = audited({"untagged.pdf": sample.data(), "cut.pdf": sample.data()[:900], "a.html": "<p>Hello</p>"})
    viewer, url = signed_in_as("viewer"), address(run, "untagged.pdf")

    assert "It has no tags" in texts(viewer.get(f"{url}?finding=x&page=x"), "#outline .empty")[0]
    assert "cut short" in texts(viewer.get(address(run, "cut.pdf")), "p.notice:not([hidden])")[0]
    assert viewer.get(address(run, "cut.pdf") + "pages/1.png").status_code == 404
    assert viewer.get(address(run, "a.html")).status_code == 404
    for reader, status in ((viewer, 200), (signed_in_as("outsider"), 404), (client, 302)):
        assert [reader.get(url + rest).status_code for rest in ("", "pages/1.png")] == [status] * 2


def colours_under_the_heat(viewer, url):
    """By the heading of each page or slide: the colour of its picture in the middle of each spot."""
    colours = {}
    for sheet in select(viewer.get(url, {"tab": "heatmap"}), ".heat-sheets > li"):
        picture = Image.open(io.BytesIO(viewer.get(sheet.img["src"]).content)).convert("RGB")
        spots = ([float(it[side][:-1]) / 100 for side in ("x", "y", "width", "height")] for it in sheet("rect"))
        colours[sheet.h3.text] = [
            picture.getpixel(((x + width / 2) * picture.width, (y + height / 2) * picture.height))
            for x, y, width, height in spots
        ]
    return colours


def test_the_heat_lies_on_a_pdfs_figure(audited, signed_in_as):
    sample = sound()
    sample.new_page()
    sample.figure()
    url = address(audited({"a.pdf": sample.data()}), "a.pdf")

    assert colours_under_the_heat(signed_in_as("viewer"), url) == {"Page 2": [(64, 64, 64)]}


def test_the_heat_lies_on_a_slides_picture_even_after_a_hidden_slide(audited, signed_in_as):
    deck, picture, output = pptx.Presentation(), io.BytesIO(), io.BytesIO()
    Image.new("RGB", (200, 200), "red").save(picture, "PNG")
    hidden, shown = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    hidden.shapes.title.text, shown.shapes.title.text = "Notes", "Loans"
    hidden.element.set("show", "0")
    shown.shapes.add_picture(picture, 6_000_000, 4_000_000, 2_000_000, 2_000_000)
    deck.save(output)
    url = address(audited({"a.pptx": output.getvalue()}), "a.pptx")

    [(red, green, blue)] = colours_under_the_heat(signed_in_as("viewer"), url)["Slide 2"]
    assert red > 240 > 15 > max(green, blue)


def test_the_heat_lies_on_a_word_files_picture_and_table_on_their_pages(audited, signed_in_as):
    word, picture, output = docx.Document(), io.BytesIO(), io.BytesIO()
    Image.new("RGB", (200, 200), "red").save(picture, "PNG")
    word.add_heading("Loans", 1)
    word.add_page_break()
    word.add_picture(picture)
    word.add_page_break()
    table = word.add_table(3, 2, "Table Grid")
    for cell, text in zip(table._cells, ["Branch", "Loans", "North", "12", "South", "7"], strict=True):
        cell.text = text
    word.save(output)

    colours = colours_under_the_heat(signed_in_as("viewer"), address(audited({"a.docx": output.getvalue()}), "a.docx"))

    [(red, green, blue)] = colours["Page 2"]
    assert red > 240 > 15 > max(green, blue)
    assert (sorted(colours), len(colours["Page 3"])) == (["Page 2", "Page 3"], 1)
