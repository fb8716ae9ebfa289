"""Where an element is on the page, and what lies behind it."""

from audits.engine.fixes.proof.snapshot import Key, Snapshot
from audits.engine.markup.vocabulary import words

WINDOW_WIDTH, WINDOW_HEIGHT = 1280, 800
PICTURES = words("img video canvas svg")


def is_out_of_sight(snapshot: Snapshot, key: Key) -> bool:
    _, _, width, height = snapshot.nodes[key].box
    is_clear = any(snapshot.look(it)["opacity"] == "0" for it in snapshot.lineage(key))
    return is_clear or not (width and height) or is_off_page(snapshot, key)


def is_off_page(snapshot: Snapshot, key: Key) -> bool:
    left, top, width, height = snapshot.nodes[key].box
    return (left < 0 and left + width <= 0) or (top < 0 and top + height <= 0) or left >= WINDOW_WIDTH


def is_displayed(snapshot: Snapshot, key: Key) -> bool:
    is_visible = snapshot.look(key)["visibility"] == "visible"
    return is_visible and all(snapshot.look(it)["display"] != "none" for it in snapshot.lineage(key))


def pictures_in(snapshot: Snapshot) -> set[Key]:
    """The elements that paint an image or a gradient."""
    return {
        key
        for key, node in snapshot.nodes.items()
        if node.tag in PICTURES or snapshot.look(key)["background-image"] != "none"
    }


def is_over_picture(snapshot: Snapshot, key: Key, pictures: set[Key]) -> bool:
    """Whether a picture shows behind its text: an ancestor's background, or one that is placed under it."""
    lineage = snapshot.lineage(key)
    for holder in lineage:
        if holder in pictures:
            return True
        if snapshot.look(holder)["background-color"].startswith("rgb("):  # opaque, so it hides all that is outside it
            break
    left, top, width, height = snapshot.nodes[key].box
    x, y = left + width / 2, top + height / 2

    def lies_under(picture: Key) -> bool:
        left, top, width, height = snapshot.nodes[picture].box
        if not (left < x < left + width and top < y < top + height):
            return False
        around = snapshot.lineage(picture)
        return holder in around and key not in around and is_displayed(snapshot, picture)

    return any(map(lies_under, pictures))
