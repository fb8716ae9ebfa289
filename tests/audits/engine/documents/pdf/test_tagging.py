"""Tags are inferred for pages that Chromium printed without any, and for pages that are drawn by hand."""

import io
import random
import re

import msgspec
import pikepdf
import pypdfium2
import pytest
from pikepdf import Dictionary, Name
from playwright.sync_api import sync_playwright

from audits.engine.browser.locate import launch_options
from audits.engine.documents import pdf
from audits.engine.documents.pdf.document import Document, opened
from audits.engine.documents.pdf.tagger import editing, files, rounding
from audits.engine.documents.pdf.tagger.model import Tagging
from audits.engine.documents.pdf.tagger.painting import draws_the_same
from audits.engine.errors import FileError
from studio.cli import main
from tests.support.pdf import BODY, Sample, sound

PROSE = f"{BODY} {BODY}"
STYLE = """<style>body { font: 11pt/1.3 sans-serif } table { border-collapse: collapse; margin: 1em 0 }
td, th { padding: 3px 14px } .ruled * { border: 1px solid } section { break-before: page }</style>"""
REPORT = f"""{STYLE}<h1>Library report</h1><p>{PROSE}<h2>Loans</h2><p>{PROSE}
<a href="https://example.org/">Renew a loan</a> here.
<ol><li>Find a book<ul><li>on the shelf<li>in the store</ul><li>Show your card</ol>
<table class=ruled><tr><th rowspan=2>Branch<th colspan=2>Loans<tr><th>Adults<th>Children
<tr><td>North<td>12<td>30<tr><td>South<td>7<td>41</table>
<section><h2>Visits</h2><p>{PROSE}<p>Table 1. Visits by day
<table><tr><th>Day<th>Morning<th>Evening<tr><td>Monday<td>120<td>80<tr><td>Friday<td>90<td>45</table><p>{PROSE}</p>
<svg width=200 height=90><circle cx=40 cy=40 r=30 /><circle cx=90 cy=40 r=25 /><path d="M110 80 150 10 190 80Z" /></svg>
<p>Figure 1. The rooms</section>"""
COLUMNS = f"""{STYLE}<h1>News</h1><div style="display: flex; flex-direction: row-reverse; gap: 2em">
<p>Second. {PROSE}<p>First. {PROSE}</div>"""
HEBREW = f"""{STYLE}<body dir=rtl><p>{"הספרייה פתוחה לכולם בכל יום " * 9}
<table class=ruled><tr><th>סניף<th>ספרים<tr><td>צפון<td>12<tr><td>דרום<td>7</table>"""
FOOTER = '<p style="font-size: 9px; margin: auto">Town library, page <span class=pageNumber></span></p>'


@pytest.fixture(scope="module")
def printed():
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        page, found = browser.new_page(), {}
        for name, markup in {"report": REPORT, "columns": COLUMNS, "hebrew": HEBREW}.items():
            page.set_content(markup)
            margin = dict.fromkeys(("top", "bottom", "left", "right"), "1in")
            found[name] = page.pdf(
                margin=margin, display_header_footer=True, header_template="<p>", footer_template=FOOTER
            )
        return found


def heard(data):
    return [(it.depth, it.role, it.text[:24]) for it in pdf.outline(data)]


def pixels(data):
    return [page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(data)]


def changed(data, change):
    with pikepdf.open(io.BytesIO(data)) as document:
        change(document)
        document.save(output := io.BytesIO())
    return output.getvalue()


def untagged(*instructions, sample=None):
    sample = sample or Sample()
    del sample.catalog.StructTreeRoot, sample.catalog.MarkInfo
    sample.draw("\n".join(instructions))
    return sample.data()


def rules(result):
    return {it.rule_id for it in result.violations}


def test_a_report_gets_its_structure_and_looks_the_same(printed, read):
    tagged = files.with_tags(printed["report"])

    assert heard(tagged) == [
        (0, "heading 1", "Library report"),
        (0, "paragraph", BODY[:24]),
        (0, "heading 2", "Loans"),
        (0, "paragraph", BODY[:24]),
        (0, "list", "2 items"),
        (1, "list item", "1. Find a book"),
        (1, "list", "2 items"),
        (2, "list item", "on the shelf"),
        (2, "list item", "in the store"),
        (1, "list item", "2. Show your card"),
        (0, "table", "4 rows"),
        (1, "header row", "Branch\tLoans"),
        (1, "header row", "Adults\tChildren"),
        (1, "row", "North\t12\t30"),
        (1, "row", "South\t7\t41"),
        (0, "heading 2", "Visits"),
        (0, "paragraph", BODY[:24]),
        (0, "table", "3 rows"),
        (1, "caption", "Table 1. Visits by day"),
        (1, "header row", "Day\tMorning\tEvening"),
        (1, "row", "Monday\t120\t80"),
        (1, "row", "Friday\t90\t45"),
        (0, "paragraph", BODY[:24]),
        (0, "image", ""),
        (0, "caption", "Figure 1. The rooms"),
    ]
    assert pixels(tagged) == pixels(printed["report"])
    assert rules(read(tagged).result) - rules(read(printed["report"]).result) == {"PDFUA.13.001", "PDFUA.31.001"}
    with opened(tagged) as after:
        document = Document(after)
        document.read_pages()
        assert [(it.link_text, it.description) for it in document.annotations] == [("Renew a loan", "Renew a loan")]
        assert [it.title for it in after.open_outline().root[0].children] == ["Loans", "Visits"]


def test_a_turned_page_is_tagged_like_an_upright_one(printed):
    def turn(document):
        for page in document.pages:
            page.Contents = document.make_stream(b"0 1 -1 0 792 0 cm " + page.Contents.read_bytes())
            page.MediaBox, page.Rotate = [0, 0, 792, 612], 90

    assert heard(files.with_tags(changed(printed["report"], turn))) == heard(files.with_tags(printed["report"]))


def test_the_left_column_is_read_first_though_it_is_drawn_last(printed):
    assert [it[2][:5] for it in heard(files.with_tags(printed["columns"]))] == ["News", "First", "Secon"]


def test_a_table_in_hebrew_starts_on_the_right(printed):
    (table,) = [it for it in files.read_blocks(printed["hebrew"]).blocks if it.cells]

    assert [it.text for it in table.cells] == ["סניף", "ספרים", "צפון", "12", "דרום", "7"]


def test_fix_all_tags_a_file_which_is_warned_until_it_is_confirmed(printed, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "report.pdf"
    file.write_bytes(printed["report"])

    def verdict(confirmed):
        tagging = files.read_blocks(data := file.read_bytes())
        next(it for it in tagging.blocks if it.role == "figure").alt = "Two round rooms and a tent"
        tagging.confirmed, tagging.claims_pdfua, tagging.title = confirmed, confirmed, "Library report"
        file.write_bytes(files.write_blocks(data, tagging))
        capfd.readouterr()
        main(["audit", "report.pdf", "--format", "json", "--no-cache"])
        return capfd.readouterr().out

    main(["fix", "report.pdf", "--write"])
    assert heard(file.read_bytes()) == []
    main(["fix", "report.pdf", "--all", "--write"])
    assert heard(file.read_bytes())[0] == (0, "heading 1", "Library report")
    assert b"pdfuaid:part" not in pikepdf.open(file).Root.Metadata.read_bytes()

    assert "the tags of 1 PDF were inferred, and nobody has confirmed them" in verdict(confirmed=False)
    assert msgspec.json.decode(verdict(confirmed=True))["status"] == "passed"


def test_an_inferred_heading_is_no_title_unless_the_files_name_has_it(printed, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scan.pdf").write_bytes(printed["report"])

    main(["fix", "scan.pdf", "--all", "--write"])

    assert "/Metadata" not in pikepdf.open(tmp_path / "scan.pdf").Root
    assert "What is this file's title?" in capfd.readouterr().err


@pytest.mark.parametrize("first", [[], ["--write"]])
def test_the_run_that_tags_asks_for_alt_text_and_takes_the_answer(printed, tmp_path, monkeypatch, capfd, first):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "a.pdf").write_bytes(printed["report"])

    main(["fix", "a.pdf", "--all", *first])
    [key] = re.findall(r"What does this image show\? \((\S+)\)", capfd.readouterr().err)
    (tmp_path / "answers.json").write_bytes(msgspec.json.encode({key: "Two round rooms"}))
    main(["fix", "a.pdf", "--all", "--write", "--answers", "answers.json"])

    assert (0, "image", "Two round rooms") in heard(file.read_bytes())
    assert "was not used" not in capfd.readouterr().err


def test_tags_are_read_back_as_the_blocks_that_they_were_written_from(printed):
    def shape(tagging):
        blocks = (it for top in tagging.blocks for it in top.walk() if it.role != "artifact")
        return [
            (it.role, it.level, it.label, it.pieces, [(c.rows, c.columns, c.scope) for c in it.cells]) for it in blocks
        ]

    stored = msgspec.json.encode(files.read_blocks(printed["report"]))
    tagging = msgspec.json.decode(stored, type=Tagging)

    assert shape(files.read_blocks(files.write_blocks(printed["report"], tagging))) == shape(tagging)


def test_corrections_reach_the_file(printed):
    tagging = files.read_blocks(data := printed["columns"])
    title, first, second = [it for it in tagging.blocks if it.role != "artifact"]

    rest = editing.split(tagging, first.id, 1)
    editing.set_role(tagging, first.id, "heading", 4)
    editing.merge(tagging, rest.id)
    editing.set_role(tagging, title.id, "artifact")
    tagging.blocks.reverse()

    entries = pdf.outline(files.write_blocks(data, tagging))
    assert [(it.role, it.text) for it in entries] == [("paragraph", f"{PROSE} {second.text}"), ("heading 1", "First.")]


@pytest.mark.parametrize("seed", range(6))
def test_any_corrections_give_sound_tags_and_lose_no_word(printed, read, seed):
    chance, tagging = random.Random(seed), files.read_blocks(data := printed["report"])
    for _ in range(25):
        block = chance.choice([it for top in tagging.blocks for it in top.walk() if it.role != "artifact"])
        role = chance.choice(["paragraph", "heading", "item", "note", "caption", "contents", "quote", "code"])
        try:
            match chance.randrange(4):
                case 0:
                    editing.split(tagging, block.id, chance.randint(1, 3))
                case 1:
                    editing.merge(tagging, block.id)
                case 2:
                    editing.set_role(tagging, block.id, role, chance.randrange(4))
                case _:
                    tagging.blocks.insert(0, tagging.blocks.pop(chance.randrange(len(tagging.blocks))))
        except FileError:
            continue

    written = files.write_blocks(data, tagging)

    def content(one):
        return sorted(
            (it.page, piece) for top in one.blocks for it in top.walk() if it.role != "artifact" for piece in it.pieces
        )

    assert content(files.read_blocks(written)) == content(tagging)
    assert not {
        it for it in rules(read(written).result) if "NESTING" in it or it[6:8] in ("01", "07", "17", "20", "TA")
    }


@pytest.mark.parametrize(
    "row",
    ["[({}) -4200 ({}) -4200 ({})] TJ T*", "({}       {}       {}) '", '1 0.1 ({}       {}       {}) "'],
)
def test_one_instruction_is_divided_among_cells(row, read):
    rows = [row.format(*it.split()) for it in ("Day Ins Out", "Mon 120 800", "Tue 130 810", "Wed 140 820")]
    data = untagged("BT /F 10.03 Tf 14 TL 50.07 600 Td", *rows, "ET")

    tagged = files.with_tags(data)

    assert [it[2] for it in heard(tagged)] == [
        "4 rows",
        "Day\tIns\tOut",
        "Mon\t120\t800",
        "Tue\t130\t810",
        "Wed\t140\t820",
    ]
    assert pixels(tagged) == pixels(data)


def long_rows():
    """Each letter stands on the edge between two pixels, and far along the line a viewer's sums have drifted."""
    rows = [f"({''.join(f'{7919 * (y + x + 1):<14}' for x in range(8))}) '" for y in range(6)]
    sample = Sample()
    sample.resources.Font.C = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)
    return untagged("BT /C 8 Tf 14 TL 20 600 Td", *rows, "ET", sample=sample)


def test_a_long_instruction_is_divided_with_no_pixel_changed():
    tagged = files.with_tags(data := long_rows())

    assert (heard(tagged)[0], pixels(tagged)) == ((0, "table", "6 rows"), pixels(data))


def test_a_page_that_would_render_differently_is_refused(monkeypatch):
    monkeypatch.setattr(rounding, "WORD_NUDGES", ())
    monkeypatch.setattr(rounding, "LETTER_NUDGES", ())

    with pytest.raises(FileError, match="Page 1 would not look exactly"):
        files.with_tags(long_rows())


def test_forms_layers_fields_and_footnotes_are_tagged(read):
    sample = Sample()
    _, once = sample.form(sample.line("Join the library", 18) + sample.line(BODY[:80]))
    _, twice = sample.form("/Artifact BMC 0 0 9 1 re f EMC")
    sample.resources.Properties = Dictionary(L=sample.pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Notes")))
    sample.y -= 30
    label = f"/OC /L BDC {sample.line('Your surname:')} EMC"
    sample.field(role=None, TU="Surname", V="Ng", Rect=[140, sample.y - 2, 300, sample.y + 10])
    note = "BT /F 5 Tf 50 103 Td (1) Tj /F 8 Tf 6 -3 Td (Cards are free.) Tj ET"

    tagged = files.with_tags(untagged(once, twice, twice, label, note, sample=sample))

    assert [it[1:] for it in heard(tagged)] == [
        ("heading 1", "Join the library"),
        ("paragraph", BODY[:24]),
        ("paragraph", "Your surname:"),
        ("field", "Surname"),
        ("note", ""),
        ("text", "1"),
        ("paragraph", "Cards are free."),
    ]
    assert rules(read(tagged).result) == set()
    with opened(tagged) as after:
        assert b"/OC /L" in after.pages[0].Contents.read_bytes()
        assert after.Root.AcroForm.Fields[0].V == "Ng"


@pytest.mark.parametrize(
    "after", [b"[(ab) 5 (c)] TJ", b"(ab) Tj", b"(ab) Tj 1 0 Td (c) Tj", b"/OC /L BDC (abc) Tj EMC"]
)
def test_the_proof_sees_a_change_to_what_is_drawn(after):
    assert draws_the_same(b"(abc) Tj", b"/P <</MCID 0>> BDC [(ab)] TJ EMC [0 <63>] TJ")
    assert not draws_the_same(b"(abc) Tj", after)


def scan_of(data, turn=0):
    picture = pypdfium2.PdfDocument(data)[0].render(scale=2, grayscale=True, crop=(0, 500, 0, 0)).to_pil()
    picture.rotate(turn, expand=True).save(output := io.BytesIO(), "PDF", resolution=144)
    return output.getvalue()


@pytest.mark.parametrize("turn", [0, 90])
def test_a_scan_gets_its_text_and_then_tags(printed, read, turn):
    scan = scan_of(printed["columns"], turn)

    tagged = pdf.repair(scan, [it for it in read(scan).fixes.values() if it.action == "tag"])

    assert [it[1:] for it in heard(tagged)][:2] == [("heading 1", "News"), ("paragraph", f"First. {BODY}"[:24])]
    assert pixels(tagged) == pixels(scan)
    assert not {it for it in rules(read(tagged).result) if "FONT" in it or "TEXT" in it or "SCANNED" in it}


def test_a_doubtful_word_is_shown_and_can_be_corrected(printed, read, monkeypatch):
    monkeypatch.setattr("audits.engine.documents.pdf.tagger.text_layer.SURE", 101)
    tagged = files.with_tags(scan_of(printed["columns"]))
    assert "“News”" in next(
        it.message for it in read(tagged).result.needs_review if it.rule_id == "PDFQ.TEXT.RECOGNISED"
    )

    tagging = files.read_blocks(tagged)
    next(it for it in tagging.blocks if it.role == "heading").doubts[0].correction = "Views"

    assert heard(files.write_blocks(tagged, tagging))[0] == (0, "heading 1", "Views")


def test_without_tesseract_the_plan_says_how_to_install_it(printed, read, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    reading = read(scan_of(printed["columns"]))

    assert "tag" not in [it.action for it in reading.fixes.values()]
    assert "apt install tesseract-ocr" in "".join(it.suggestion for it in reading.result.violations)


def test_tagging_afresh_is_a_choice_and_keeps_alt_text(read):
    sample = Sample()
    for title in ("Hours", "Loans", "Fees"):
        sample.tag("P", drawn=sample.line(title, 16))
        sample.tag("P", BODY[:80])
    sample.figure("A map")
    (fix,) = read(data := sample.data()).fixes.values()
    assert (fix.grade, fix.action) == ("input", "tag")

    entries = heard(pdf.repair(data, [msgspec.structs.replace(fix, value="afresh")]))

    assert (entries[0], entries[-1]) == ((0, "heading 1", "Hours"), (0, "image", "A map"))


def test_an_authors_tags_stay_the_authors(read):
    sample = sound()
    sample.tag("P", "Bonjour", Lang="fr")
    sample.table([("TH", {"Scope": Name.Column})] * 2, ["TD", "TD"])
    tagging = files.read_blocks(data := sample.data())

    written = files.write_blocks(data, tagging)

    result = read(written).result
    assert (heard(written), result.violations, result.needs_review) == (heard(data), [], [])
    assert [span.language for it in files.read_blocks(written).blocks for span in it.spans] == ["fr"]


@pytest.mark.parametrize("afresh", [False, True])
def test_a_figure_that_names_only_its_place_keeps_its_alt_text(afresh):
    sample = Sample()
    sample.tag("P", BODY[:80])
    sample.draw(f"/Artifact BMC {sample.image()} EMC")
    sample.tag("Figure", Alt="A duck", Pg=sample.page, A=Dictionary(O=Name.Layout, BBox=[0, 0, 612, 792]))
    data = sample.data()

    assert (0, "image", "A duck") in heard(files.write_blocks(data, files.read_blocks(data, afresh)))


def test_a_page_that_cannot_be_read_is_named(read):
    sample = Sample()
    sample.draw(sample.line(BODY))
    sample.new_page()
    data = untagged("BT (never closed", sample=sample)

    with pytest.raises(FileError, match="Page 2 is damaged"):
        files.with_tags(data)
    assert "tag" not in [it.action for it in read(data).fixes.values()]


def test_a_signed_file_and_one_past_the_limit_are_refused(printed, monkeypatch):
    def sign(document):
        document.Root.Perms = Dictionary(DocMDP=Dictionary())

    with pytest.raises(FileError, match="signed"):
        files.with_tags(changed(printed["report"], sign))
    monkeypatch.setattr(files, "MAX_PAGES", 1)
    with pytest.raises(FileError, match="has 2 pages"):
        files.with_tags(printed["report"])


def test_blocks_that_do_not_fit_the_file_are_refused(printed):
    tagging = files.read_blocks(printed["columns"])
    with pytest.raises(FileError, match="has changed"):
        files.write_blocks(printed["report"], tagging)
    tagging.blocks.append(tagging.blocks[0])
    with pytest.raises(FileError, match="in another block"):
        files.write_blocks(printed["columns"], tagging)


def test_pages_that_are_all_alike_keep_their_text():
    sample = Sample()
    sample.draw(sample.line("Admit one reader"))
    sample.new_page()

    tagged = files.with_tags(untagged(sample.line("Admit one reader"), sample=sample))

    assert [it[2] for it in heard(tagged)] == ["Admit one reader"] * 2


def test_a_table_goes_on_over_the_page_without_its_repeated_header():
    def rows(*texts):
        return [
            f"BT /F 10 Tf {50 + 90 * x} {600 - 14 * y} Td ({it}) Tj ET"
            for y, row in enumerate(texts)
            for x, it in enumerate(row.split())
        ]

    sample = Sample()
    sample.draw(" ".join(rows("Day Ins Out", "Mon 12 80", "Tue 13 81")))
    sample.new_page()

    tagged = files.with_tags(untagged(*rows("Day Ins Out", "Wed 14 82", "Thu 15 83"), sample=sample))

    assert [it[2][:3] for it in heard(tagged)] == ["5 r", "Day", "Mon", "Tue", "Wed", "Thu"]


def placed(*pages):
    """Each line is its left edge, its height on the page, its size and its text."""
    sample = Sample()
    sample.resources.Font.C = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)
    for number, lines in enumerate(pages):
        if number:
            sample.new_page()
        for x, y, size, text, *font in lines:
            sample.draw(f"BT /{font[0] if font else 'F'} {size} Tf {x} {y} Td ({text}) Tj ET")
    blocks = files.read_blocks(untagged(sample=sample)).blocks
    return [(it.role, it.text) for it in blocks if not it.text.startswith(BODY[:20])]


def prose(top):
    return [(50, top - 13 * at, 10, BODY[:80]) for at in range(6)]


def test_a_large_page_number_is_no_heading():
    pages = [[*prose(600), (300, 25, 15, f"A-{number}")] for number in (5, 6)]

    assert placed(*pages) == [("artifact", "A-5"), ("artifact", "A-6")]


def test_a_footer_that_is_larger_than_the_text_is_an_artifact():
    pages = [[*prose(600), (50, 70, 13, f"For staff only, sheet {number}")] for number in (1, 2)]

    assert {role for role, _ in placed(*pages, [*prose(600)], [*prose(600)])} == {"artifact"}


@pytest.mark.parametrize(("count", "role"), [(3, "heading"), (1, "paragraph")])
def test_lines_that_end_in_a_colon_are_headings_where_that_is_the_authors_habit(count, role):
    names = ["Background:", "Estimated cost:", "Start date:"][:count]
    lines = [it for at, name in enumerate(names) for it in [(50, 600 - 130 * at, 12, name), *prose(582 - 130 * at)]]

    assert placed([*prose(720), *lines]) == [(role, it) for it in names]


def test_words_with_a_shadow_are_read_once():
    title = [(50 + shift, 640 - shift, 20, "Tall hill walls") for shift in (0.8, 0)]

    assert placed([*title, *prose(600)]) == [("artifact", "Tall hill walls"), ("heading", "Tall hill walls")]


def test_a_forms_first_row_is_no_header():
    rows = [["Name:", "Ann Lee", "Ward:", "North"], ["Phone:", "None", "Street:", "High Street"]]
    cells = [
        f"{50 + 120 * x} {600 - 24 * y} 120 24 re S BT /F 10 Tf {56 + 120 * x} {608 - 24 * y} Td ({text}) Tj ET"
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]

    (table,) = [it for it in files.read_blocks(untagged(*cells)).blocks if it.cells]

    assert len(table.cells) == 8 and "Column" not in {it.scope for it in table.cells}


def test_text_that_opens_two_pages_by_chance_is_still_read():
    openings = ["Returns: the loan", "Books are due", "Returns: the loan", "Fees are paid"]

    assert placed(*[[(50, 700, 10, it), *prose(670)] for it in openings]) == [("paragraph", it) for it in openings]


def test_a_heading_over_two_widely_spaced_lines_is_one():
    lines = [(300, 640, 20, "What the library lends to"), (300, 604, 20, "Its Readers"), *prose(570)]

    assert placed(lines) == [("heading", "What the library lends to Its Readers")]


def test_a_listing_that_lines_up_is_no_table():
    rows = [(50 + 90 * x, 480 - 12 * y, 9, f"v{x}{y}", "C") for y in range(4) for x in range(3)]

    assert {role for role, _ in placed([*prose(600), *rows])} == {"code"}


def test_a_transcripts_line_numbers_are_artifacts_and_its_tags_can_be_written_again():
    numbers = [f"BT /F 10 Tf 20 {700 - 24 * at} Td ({at + 1}) Tj ET" for at in range(20)]
    said = [f"BT /F 10 Tf 60 {700 - 24 * at} Td (Q. {BODY[:70]}) Tj ET" for at in range(20) if at % 4]
    tagged = files.with_tags(untagged(*numbers, *said))

    again = files.write_blocks(tagged, files.read_blocks(tagged))

    assert heard(again) == heard(tagged) and not [it for it in heard(tagged) if it[2][:1].isdigit() and it[1] != "list"]


def test_contents_are_read_without_their_dots():
    entries = [f"({title}) Tj ({'.' * 30}) Tj ({page}) Tj T*" for page, title in enumerate(["Hours", "Loans"], 2)]

    tagged = files.with_tags(untagged("BT /F 10 Tf 14 TL 50 600 Td", *entries, "ET"))

    assert heard(tagged) == [(0, "contents", ""), (1, "contents entry", "Hours 2"), (1, "contents entry", "Loans 3")]


def test_a_scan_whose_language_is_unknown_is_still_tagged(printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(scan_of(printed["columns"]))

    main(["fix", "a.pdf", "--all", "--write"])

    assert heard((tmp_path / "a.pdf").read_bytes())[0] == (0, "heading 1", "News")
