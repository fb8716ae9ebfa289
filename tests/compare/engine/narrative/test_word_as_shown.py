"""What a Word file's page shows is compared, or the file is partial."""

import io
import random
import subprocess
from itertools import combinations

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from compare.engine.narrative.comparing import compare_narratives
from tests.compare.files import compared, saved
from tests.support.narratives import read, texts

NAMES = ("a.docx", "b.docx")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def symbol(code, font="Symbol"):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(code, result=None, form=""):
    def mark(kind, inner=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'

    begin = mark("begin", form and f'<w:ffData><w:name w:val="F"/><w:enabled/>{form}</w:ffData>')
    shown = "" if result is None else mark("separate") + run(result)
    return f'{begin}<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>{shown}{mark("end")}'


def box(state):
    return field("FORMCHECKBOX", form=f'<w:checkBox><w:sizeAuto/><w:default w:val="0"/>{state}</w:checkBox>')


def choice(at):
    entries = '<w:listEntry w:val="Approved"/><w:listEntry w:val="Refused"/>'
    return field("FORMDROPDOWN", form=f'<w:ddList><w:result w:val="{at}"/>{entries}</w:ddList>')


def math(name, **parts):
    inner = "".join(f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>" for part, text in parts.items())
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def paragraph(content, style=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{content}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(run(it))}</w:tc>" for it in row) for row in rows)
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{it}</w:tr>' for it in cells)}</w:tbl>"


def word(*blocks):
    document = docx.Document()
    document.styles.add_style("Secret", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    for block in list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{''.join(blocks)}</w:body>")):
        document.element.body[-1].addprevious(block)
    return saved(document)


RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
SHOWN = {
    symbol("F0A3") + run(" 40"): "≤ 40",
    symbol("F0B3") + run(" 40"): "≥ 40",
    run("5 ") + run("m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>') + run("g"): "5 µg",
    run("5 mg"): "5 mg",
    run("5 mg", "<w:caps/>"): "5 MG",
    run("10") + run("3", RAISED): "10³",
    run("10") + run("3", LOWERED): "10₃",
    run("103"): "103",
    run("1") + run("s", RAISED) + run("t", RAISED): "1st",
    run("x") + run("a", RAISED): "x^(a)",
    run("no", "<w:strike/>"): "n\u0336o\u0336",
    run("no"): "no",
    run("no") + run("t", '<w:rStyle w:val="Secret"/>'): "no",
    run("no") + run("t", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'): "not",
    box(""): "☐",
    box("<w:checked/>"): "☒",
    symbol("F0FC", "Wingdings"): "✓",
    run("□"): "□",
    run("■"): "■",
    choice(0): "Approved",
    choice(1): "Refused",
    field("FORMTEXT", "Ann", "<w:textInput/>"): "Ann",
    math("f", num="1", den="12"): "1/12",
    math("f", num="11", den="2"): "11/2",
    math("f", num="a+b", den="2"): "(a+b)/2",
    math("sSup", e="x", sup="2"): "x²",
    math("rad", deg="3", e="8"): "³√(8)",
}
UNREAD = {
    symbol("F021", "Webdings"): "a symbol of the font “Webdings”",
    field("MACROBUTTON Go Sign here"): "a field (MACROBUTTON) with no saved result",
    "<w:r><w:object/></w:r>": "an embedded object",
    "<w:r><w:yearLong/></w:r>": "content of the kind “yearLong”",
    '<w:r><w:fldChar w:fldCharType="begin"/></w:r>': "a field that never ends",
}


def test_a_run_is_read_as_it_shows(tmp_path):
    narrative = read(tmp_path / "a.docx", word(*(paragraph(run("It is ") + it) for it in SHOWN)))
    assert texts(narrative) == [f"It is {it}" for it in SHOWN.values()]
    assert narrative.evidence.coverage.gaps == []


@pytest.mark.parametrize("content", UNREAD, ids=UNREAD.values())
def test_what_is_not_understood_is_named(tmp_path, content):
    [gap] = read(tmp_path / "a.docx", word(paragraph(run("Text ") + content))).evidence.coverage.gaps
    assert UNREAD[content] in gap


def test_a_new_item_is_one_change_though_the_others_are_renumbered():
    items = [paragraph(run(it), "ListNumber") for it in ("Pay the rent.", "Mend the roof.", "Lock the gate.")]
    counts = compared(word(*items[1:]), word(*items), NAMES)[1].comparison.passages
    assert (counts.added, counts.changed) == (1, 0)


def test_a_figure_in_another_column_is_a_change():
    files = (word(table(["Item", "Debit", "Credit"], row)) for row in (["Rent", "90", ""], ["Rent", "", "90"]))
    assert compared(*files, NAMES)[1].comparison.passages.changed == 1


def test_struck_words_are_no_claim():
    report = word(paragraph(run("North had revenue of ") + run("900 ", "<w:strike/>") + run("480.")))
    _, target = compared(report, "region,revenue\nNorth,480\nSouth,20\n", ("a.docx", "b.csv"))
    assert [it.verdict for it in target.comparison.claims] == ["agrees"]


def test_another_picture_is_never_no_difference():
    def with_picture(shade):
        document, picture = docx.Document(), io.BytesIO()
        Image.new("L", (4, 4), shade).save(picture, "PNG")
        document.add_paragraph("Sales by month")
        document.add_picture(picture)
        return saved(document)

    assert compared(with_picture(0), with_picture(0), NAMES)[1].status == "completed"
    assert compared(with_picture(0), with_picture(9), NAMES)[1].status == "partial"


def test_any_edit_that_libreoffice_shows_is_a_difference_or_partial(tmp_path):
    """Each file is another edit of one document, and so an edit of every other."""
    chance = random.Random(23)
    inline = [*SHOWN, *UNREAD]
    places = [
        lambda it: paragraph(run("Load: ") + it),
        lambda it: paragraph(run("Load: ") + it, "ListNumber"),
        lambda it: paragraph(run("Load: ") + it, "ListBullet"),
        lambda it: paragraph(run("2. Load: ") + it),
        lambda it: paragraph(f'{run("Load: ")}<w:hyperlink w:anchor="a">{it}</w:hyperlink>'),
        lambda it: paragraph(f"{run('Load: ')}<w:sdt><w:sdtContent>{it}</w:sdtContent></w:sdt>"),
        lambda it: table(["Load:"]).replace("</w:r>", f"</w:r>{it}"),
    ]
    edits = [(chance.choice(places), it) for it in inline] + [(places[0], it) for it in chance.sample(inline, 6)]
    edits += [(place, run("103")) for place in places]
    paths = [tmp_path / f"{number}.docx" for number in range(len(edits))]
    for path, (place, content) in zip(paths, edits, strict=True):
        path.write_bytes(word(paragraph(run("Ferry notice"), "Heading1"), place(content), paragraph(run("The end."))))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, *paths]
    subprocess.run(convert, check=True, capture_output=True, timeout=500)

    def printed(path):
        with pypdfium2.PdfDocument(path.with_suffix(".pdf")) as pdf:
            return "".join(pdf[0].get_textpage().get_text_range().split())

    whole = [(printed(it), narrative) for it in paths if not (narrative := read(it)).evidence.coverage.gaps]
    assert len(whole) >= len(SHOWN) and len({text for text, _ in whole}) > len(SHOWN) / 2
    missed = [
        (before, after)
        for (before, source), (after, target) in combinations(whole, 2)
        if before != after and not compare_narratives(source, target).changes
    ]
    assert missed == []
