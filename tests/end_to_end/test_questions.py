"""Answering a review's questions in a real browser, by keyboard alone."""

from playwright.sync_api import expect

from tests.audits.repairs.samples import IN_A_LOOP, with_unclear_table
from tests.support.servers import installed_studio
from tests.support.visits import visiting


def test_choose_a_tables_headers_and_answer_with_an_expression(tmp_path):
    with installed_studio(tmp_path) as studio:
        studio.serve()
        with visiting(studio) as visits:
            pipeline = studio.pipeline()
            pipeline.send("crew", {"boats.html": IN_A_LOOP, "crew.docx": with_unclear_table()})
            pipeline.wait_until("crew", "finished")
            page, keys = visits.open("/projects/default/shop/traces/crew/")
            keys.submit("Propose fixes")

            type_and_leave(page, keys)
            choose_headers(page, keys)
            answer_with_an_expression(page, keys)
            answer_without_a_pause(visits, pipeline)
            visits.end_test()


def type_and_leave(page, keys):
    box = page.locator(".question-row", has_text="boats.html").get_by_role("textbox")
    keys.follow("Questions")
    box.fill("A boat at the pier")
    page.reload()  # at once, before the pause after which typing is saved
    keys.follow("Proposed")
    keys.follow("Questions")
    expect(box).to_have_value("A boat at the pier")

    box.fill("")
    expect(page.locator("#typed-count")).to_have_text("What you type is saved as you go.")
    keys.follow("Proposed")


def choose_headers(page, keys):
    card = page.locator(".fix", has=page.get_by_role("radio"))
    keys.press(card.get_by_role("button", name="Accept", exact=True))
    expect(card.get_by_role("alert")).to_have_text("Choose an answer first.")

    page.keyboard.press("e")
    page.keyboard.press("Space")
    expect(card.locator(".is-header")).to_have_text(["Boat", "Skipper", "Mate"])
    page.keyboard.press("ArrowDown")
    expect(card.locator(".is-header")).to_have_text(["Boat", "Skipper", "Mate", "Puffin", "Ann", "Ben"])
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")

    expect(card).to_contain_text("Fix verified")
    expect(card.get_by_role("radio").first).to_be_checked()
    expect(card.locator(".is-header")).to_have_text(["Boat", "Skipper", "Mate"])


def answer_with_an_expression(page, keys):
    card = page.locator(".fix", has_text="boats.html")
    box = card.get_by_role("textbox").first
    keys.press(box, "End")
    page.keyboard.type("{{ boat.name }}\n")

    expect(box).to_have_attribute("aria-invalid", "true")
    expect(card.locator(".field-error")).to_contain_text("Mark the answer as an expression")
    expect(page.locator("#announcer")).to_contain_text("was refused")
    expect(box).to_have_value("{{ boat.name }}")
    expect(box).to_be_focused()

    keys.tick("This is an expression")
    page.keyboard.press("Enter")
    expect(card.locator(".diff")).to_contain_text('alt="{{ boat.name }}"')
    expect(card.locator(".field-error")).to_have_count(0)


def answer_without_a_pause(visits, pipeline):
    fields = '<form><input id="a"><input id="b"><input id="c"></form>'
    page, keys = visits.open(pipeline.send("hasty", {"form.html": fields})["studioView"])
    keys.submit("Propose fixes")
    expect(page.locator(".fix")).to_have_count(3)
    keys.follow("Questions")
    keys.reach(page.get_by_role("textbox").first)

    page.keyboard.type("Port\nBerth\nBoat\n")

    for row, answer in zip(page.locator(".question-row").all(), ["Port", "Berth", "Boat"], strict=True):
        expect(row).to_contain_text("Fix verified")
        expect(row.get_by_role("textbox")).to_have_value(answer)
