import io

import pptx
import pytest

from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office.packages import (
    core,
    examine,
    findings,
    outline,
    questions,
    repaired,
    rules,
    xpath,
)

FIRST = s.part_of(1)
WHITE = s.run("Nine", s.solid("bg1"))
DARK = 'bg1="dk1" tx1="lt1" bg2="dk2" tx2="lt2"'
STYLE = (
    '<p:style><a:fillRef idx="1"><a:schemeClr val="{}"/></a:fillRef>'
    '<a:fontRef idx="minor"><a:schemeClr val="lt1"/></a:fontRef></p:style>'
)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(s.deck(s.slide(s.title(box=(0, -200, 900, 100)))), id="title off the slide"),
        pytest.param(s.one(s.group(s.picture(), s.picture(), alt="Two doors")), id="described group"),
        pytest.param(s.one(s.group(s.shape("Nine"), s.shape("Ten", s.LOWER))), id="group of text"),
        pytest.param(s.one(s.shape("", None, placeholder='<p:ph idx="1"/>')), id="empty placeholder"),
        pytest.param(s.deck(s.slide(s.picture("A hall", box=s.LOWER), s.title())), id="picture before the title"),
        pytest.param(
            s.one(s.shape("a", (0, 150, 400, 90)), s.shape("b", (0, 400, 400, 90)), s.shape("c", (500, 150, 400, 90))),
            id="two columns",
        ),
        pytest.param(s.one(s.shape(s.run("here", '<a:hlinkClick action="ppaction://media"/>'))), id="media action"),
        pytest.param(s.one(s.shape(WHITE, fill=s.solid("accent1"))), id="white on its own dark fill"),
        pytest.param(s.one(s.shape("Nine", style=STYLE.format("accent1"))), id="dark theme style"),
        pytest.param(s.one(s.shape("Nine"), colour_map=DARK), id="dark master"),
        pytest.param(s.one(s.shape(WHITE), art=s.shape(fill=s.solid("tx2"))), id="white on the master's band"),
        pytest.param(s.one(after="<p:timing><p:tnLst><p:par><p:cTn/></p:par></p:tnLst></p:timing>"), id="no effects"),
    ],
)
def test_what_only_looks_wrong_is_left_alone(data):
    assert rules(data) + questions(data) == []


def test_slides_are_numbered_in_the_order_shown_and_a_hidden_one_does_not_block():
    found = findings(s.deck(s.slide(s.title()), s.slide(), s.slide(attributes='show="0"')))

    assert [(it.location, it.confidence) for it in found] == [("Slide 2", "high"), ("Hidden slide 3", "low")]


def test_the_masters_art_and_colours_are_reported_once_and_blamed_on_it():
    slides = (s.slide(s.title("Hours")), s.slide(s.title("Fees")))

    found = findings(s.deck(*slides, art=s.picture(), title_colour="accent2"))

    assert [(it.rule_id, it.confidence, it.inherited_from) for it in found] == [
        ("PPTX-E001", "low", "slide master"),
        ("OFFICE-X001", "high", "slide master"),
    ]


@pytest.mark.parametrize("share", [("50000", "50000"), ("50%", "50%")])
def test_luminance_transforms_are_applied_however_they_are_spelled(share):
    colour = s.solid("tx1", '<a:lumMod val="{}"/><a:lumOff val="{}"/>'.format(*share))

    (finding,) = findings(s.one(s.shape(s.run("Nine", colour, 'lang="en" sz="1200"'))))

    assert (finding.cause, finding.severity, finding.inherited_from) == ("#808080 on #FFFFFF", "moderate", None)


def test_text_is_judged_against_a_shape_in_a_scaled_group_beneath_it():
    inner = s.transform((0, 0, 9, 2)).replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
    band = s.shape(box=(0, 0, 9, 2), fill=s.solid("accent2"))
    group = s.group(band, alt="A band", frame=f"<a:xfrm>{s.transform(s.UPPER)}{inner}</a:xfrm>")

    assert [it.cause for it in findings(s.one(group, s.shape(WHITE)))] == ["#FFFFFF on #FFC000"]


def test_text_on_a_picture_is_listed_as_not_checked():
    result = examine(s.one(s.picture("A hall", box=s.UPPER), s.shape(WHITE))).result

    assert (result.violations, result.needs_review, [it.check for it in result.not_checked]) == ([], [], ["contrast"])


@pytest.mark.parametrize("layout", ["Blank", "Title Only"])
def test_a_title_is_added_off_the_slide(layout):
    deck, output = pptx.Presentation(), io.BytesIO()
    deck.slides.add_slide(deck.slide_layouts.get_by_name(layout))
    deck.save(output)

    (title,) = pptx.Presentation(io.BytesIO(repaired(output.getvalue(), "PPTX-E002", "Fees & fines"))).slides[0].shapes

    assert (title.text, title.placeholder_format.type.name) == ("Fees & fines", "TITLE")
    assert title.top + title.height < 0


def test_repeated_titles_are_numbered():
    mended = repaired(s.deck(*(s.slide(s.title(it)) for it in ("Fees", "Hours", "Hours"))), "PPTX-E003")

    assert [text for _, role, text in outline(mended) if role == "slide"] == ["Fees", "Hours (1/2)", "Hours (2/2)"]


@pytest.mark.parametrize("titles", [("Budget", "Fees", "Budget"), ("Fees", "Title", "Title")])
def test_a_cover_that_comes_back_and_a_stock_title_are_not_numbered(titles):
    data = s.deck(*(s.slide(s.title(it)) for it in titles))

    assert [it.fix for it in findings(data, "PPTX-E003")] == ["plan"]


def test_an_equation_is_a_title():
    assert findings(s.deck(s.slide(s.title("<m:oMath><m:r><m:t>v=d/t</m:t></m:r></m:oMath>"))), "PPTX-E002") == []


@pytest.mark.parametrize(
    ("size", "box", "grade"), [(3200, s.TOP, "review"), (1400, s.TOP, "input"), (3200, s.LOWER, "input")]
)
def test_a_large_line_above_all_other_text_is_offered_as_the_title(size, box, grade):
    line = s.shape(s.run("Late fees", attributes=f'lang="en-GB" sz="{size}"'), box)
    data = s.deck(s.slide(line, s.shape("Ten cents a day")))

    mended = repaired(data, "PPTX-E002", "Late fees" if grade == "input" else None)

    assert outline(mended)[0] == (0, "slide", "Late fees")


def test_a_top_line_with_a_superscript_is_not_copied_as_plain_text():
    runs = s.run("Powers of 2", attributes='lang="en" sz="3200"') + s.run("n", attributes='lang="en" baseline="30000"')

    assert [it.fix for it in findings(s.deck(s.slide(s.shape(runs, s.TOP))), "PPTX-E002")] == ["input"]


def test_the_title_is_moved_first_only_if_that_hides_nothing():
    on_a_picture = s.deck(s.slide(s.shape("Nine"), s.picture("A hall", box=s.TOP), s.title()))
    on_the_text = s.deck(s.slide(s.shape("Nine", (0, 60, 900, 200), s.solid("bg1")), s.title()))

    assert xpath(repaired(on_a_picture, "PPTX-E006"), FIRST, "//p:cNvPr/@name") == ["", "Picture", "Title", "Text"]
    assert [it.fix for it in findings(on_a_picture) + findings(on_the_text)] == ["safe", "plan"]


def test_a_column_that_is_read_upwards_is_turned_round_unless_it_appears_step_by_step():
    shapes = s.shape("Second", s.LOWER, name="Lower").replace('id="3"', 'id="9"'), s.shape("First", s.UPPER)
    data = s.one(*shapes, after='<p:timing><p:spTgt spid="9"/></p:timing>')

    assert [it[2] for it in outline(repaired(s.one(*shapes), "PPTX-E006"))][-2:] == ["First", "Second"]
    assert (rules(data), questions(data)) == ([], ["PPTX-E006"])


def placed(*texts):
    """Each text with its column and row, in the order in which they are read."""
    shapes = (s.shape(text, (column * 300, 150 + row * 150, 250, 100)) for text, column, row in texts)
    return s.one(*(it.replace('id="3"', f'id="{number}"') for number, it in enumerate(shapes, 10)))


def test_numbered_steps_that_are_read_in_order_are_left_however_they_lie():
    snake = placed(("1. Apply", 0, 1), ("2. Pay", 0, 0), ("Step 3", 1, 0), ("(4) Sail", 1, 1))

    assert rules(snake) + questions(snake) == []


def test_no_order_is_offered_that_would_put_a_step_before_an_earlier_one():
    data = placed(("1. Apply", 0, 2), ("2. Pay", 1, 0), ("Note", 0, 1))

    mended = repaired(data, "PPTX-E006", "yes")

    assert [it[2] for it in outline(mended)][-3:] == ["Note", "1. Apply", "2. Pay"]


def test_texts_side_by_side_are_reordered_only_after_a_yes():
    data = placed(("Pay", 0, 1), ("Sail", 1, 1), ("Apply", 0, 0))

    [fix] = examine(data).fixes.values()

    assert fix.grade == "input" and fix.question.endswith("“Apply”, “Pay”, “Sail”")


def test_the_first_slides_title_replaces_a_stock_one():
    data = s.deck(properties=core("Презентация PowerPoint"))

    assert examine(repaired(data, "PPTX-W001")).result.document.title == "Opening hours"


def test_alt_text_is_written_to_both_branches():
    branches = f"<mc:Choice>{s.picture()}</mc:Choice><mc:Fallback>{s.picture()}</mc:Fallback>"

    mended = repaired(s.one(f"<mc:AlternateContent>{branches}</mc:AlternateContent>"), "PPTX-E001", "A door")

    assert xpath(mended, FIRST, "//@descr") == ["A door"] * 2


def test_a_timer_in_two_branches_counts_once_and_goes_from_both():
    timer = '<p:transition advClick="0" advTm="500"/>'
    branches = f"<mc:Choice>{timer}</mc:Choice><mc:Fallback>{timer}</mc:Fallback>"
    data = s.one(after=f"<mc:AlternateContent>{branches}</mc:AlternateContent>")

    assert rules(data) == ["PPTX-T002"]
    assert xpath(repaired(data, "PPTX-T002", "yes"), FIRST, "//p:transition/@*") == []


def test_header_rows_links_sections_and_language_are_repaired():
    link = s.shape(s.run("See ") + s.run("this link", '<a:hlinkClick r:id="site"/>'))
    unmarked = s.deck(s.slide(s.title(s.run("Hours", attributes=""))))

    assert xpath(repaired(s.one(s.table("0")), "PPTX-E004", "row-1"), FIRST, "//@firstRow") == ["1"]
    assert outline(repaired(s.one(link), "PPTX-E005", "our hours"))[-1][2] == "See our hours"
    named = repaired(s.deck(after=s.sections("Standardabschnitt", "Fees")), "PPTX-T001", "Hours")
    assert xpath(named, "ppt/presentation.xml", "//p14:section/@name") == ["Hours", "Fees"]
    assert xpath(repaired(unmarked, "PPTX-T004", default_language="cy"), FIRST, "//@lang") == ["cy"]


def test_the_outline_follows_the_stacking_order():
    assert outline(s.one(s.picture(), s.shape("Nine"))) == [
        (0, "slide", "Opening hours"),
        (1, "title", "Opening hours"),
        (1, "image", ""),
        (1, "paragraph", "Nine"),
    ]


@pytest.mark.parametrize(("second", "grade"), [("Case B", "input"), ("Prices", "review")])
def test_a_deck_with_no_cover_is_not_titled_by_its_first_slide_unread(second, grade):
    data = s.deck(s.slide(s.title("Case A")), s.slide(s.title(second)), properties=core(""))

    assert [it.grade for it in examine(data).fixes.values() if it.action == "title"] == [grade]
