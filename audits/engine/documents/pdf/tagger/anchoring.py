"""Puts links, form fields and comments into the tags, each at the words that it belongs to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from pikepdf import String

from audits.engine.documents.pdf.annotations import LEADER, Annotation
from audits.engine.documents.pdf.geometry import Box, transform
from audits.engine.documents.pdf.objects import dictionary, numbers, string, words
from audits.engine.documents.pdf.tagger.pieces import Piece, Sheet, holds, text_of
from audits.engine.documents.pdf.tagger.tree import Leaf, Node

TAGS = {"Link": "Link", "Widget": "Form"}
UNTAGGED = ("Popup", "PrinterMark")


def anchor(root: Node, annotations: Sequence[Annotation], sheets: Sequence[Sheet]) -> None:
    nodes = list(_nodes(root))
    tagged: dict[int, list[Piece]] = defaultdict(list)
    cells: dict[int, list[tuple[list[float], Node]]] = defaultdict(list)
    for node in nodes:
        if node.tag not in ("Figure", "Formula") or not node.kids:
            leaves = [it for it in node.kids if isinstance(it, Leaf)]
        else:
            leaves = node.kids[-1:] if isinstance(node.kids[-1], Leaf) else []
        for leaf in leaves:
            tagged[leaf.page].append(sheets[leaf.page - 1].pieces[leaf.piece])
        if node.place and node.place[1] and not node.kids:
            cells[node.place[0]].append((node.place[1], node))
    links: dict[Leaf, Node] = {}
    after: dict[Leaf, list[Node]] = defaultdict(list)
    placed = [(it, _box(it, sheets[it.spot.page - 1])) for it in annotations if it.kind not in UNTAGGED]
    for annotation, box in sorted(placed, key=lambda it: (it[0].spot.page, round(it[1][3] / 6), it[1][0])):
        page, node = annotation.spot.page, Node(TAGS.get(annotation.kind, "Annot"), [annotation])
        if annotation.tag_alt:
            node.entries["/Alt"] = String(annotation.tag_alt)
        if annotation.kind == "Link":
            covered = _covered(annotation, box, sheets[page - 1], tagged[page])
            _describe(annotation, covered or [it for it in sheets[page - 1].pieces if holds(box, it)])
            if free := [Leaf(page, it.number) for it in covered if Leaf(page, it.number) not in links]:
                links |= dict.fromkeys(free, node)
                continue
        if cell := _cell_at(sheets[page - 1].shares(box), cells[page]):
            cell.kids.append(node)
        elif nearest := min(tagged[page], key=lambda it: _distance(box, it), default=None):
            after[Leaf(page, nearest.number)].append(node)
        else:
            root.kids.insert(sum(_first_page(it) <= page for it in root.kids), node)
    for node in nodes if links or after else ():
        _insert(node, links, after)


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for kid in node.kids:
        if isinstance(kid, Node):
            yield from _nodes(kid)


def _first_page(node: Node) -> int:
    kids = (kid for it in _nodes(node) for kid in it.kids if not isinstance(kid, Node))
    return next((it.page if isinstance(it, Leaf) else it.spot.page for it in kids), 0)


def _box(annotation: Annotation, sheet: Sheet) -> Box:
    return transform(annotation.spot.box or (0, 0, 0, 0), sheet.frame)


def _covered(link: Annotation, box: Box, sheet: Sheet, pieces: list[Piece]) -> list[Piece]:
    """A link over several lines lists a box for each."""
    found = [it for it in pieces if box[1] <= it.bottom and it.top <= box[3] and holds(box, it)]
    corners = numbers(link.source.get("/QuadPoints"))
    quads = [corners[at : at + 8] for at in range(0, len(corners) - 7, 8)]
    boxes = [transform((min(it[::2]), min(it[1::2]), max(it[::2]), max(it[1::2])), sheet.frame) for it in quads]
    return [it for it in found if any(holds(one, it) for one in boxes)] or found


def _describe(link: Annotation, pieces: list[Piece]) -> None:
    """With its own words, or else its address."""
    text = " ".join(LEADER.sub(" ", text_of(pieces)).split()) or words(dictionary(link.source.get("/A")).get("/URI"))
    if text and not string(link.source.get("/Contents")):
        link.source.Contents = String(text)


def _cell_at(shares: list[float], cells: list[tuple[list[float], Node]]) -> Node | None:
    if not shares:
        return None
    x, y = (shares[0] + shares[2]) / 2, (shares[1] + shares[3]) / 2
    return next((node for box, node in cells if box[0] <= x <= box[2] and box[1] <= y <= box[3]), None)


def _distance(box: Box, piece: Piece) -> float:
    """A field's label is on its line or above it, and a tick box's may follow it."""
    is_tick_box = box[2] - box[0] < 20
    before, beyond = max(0, box[0] - piece.right), max(0, piece.left - box[2])
    above, below = max(0, box[1] - piece.bottom + 2), max(0, piece.top - box[3] + 2)
    return (before + beyond * (1 if is_tick_box else 8)) / 8 + 2 * above + 8 * below - piece.right / 1e4


def _insert(node: Node, links: dict[Leaf, Node], after: dict[Leaf, list[Node]]) -> None:
    kids = []
    for at, kid in enumerate(node.kids):
        if isinstance(kid, Node) and kid.tag in ("Figure", "Formula") and isinstance(last := kid.kids[-1], Leaf):
            link = links.pop(last, None)  # around the figure, whose alt text would hide it
            if link and len(link.kids) == 1:
                link.kids.insert(0, kid)
            node.kids[at] = [link if link and link.kids[0] is kid else kid, *after.pop(last, ())]
    flat = [one for it in node.kids for one in (it if isinstance(it, list) else [it])]
    for link, group in groupby(flat, lambda it: links.get(it) if isinstance(it, Leaf) else None):
        members = list(group)
        is_free = link is not None and len(link.kids) == 1  # a link over two blocks goes to the first
        if link and is_free:
            link.kids[:0] = members
            kids.append(link)
        for member in members:
            kids += [member] * (not is_free) + (after.get(member, []) if isinstance(member, Leaf) else [])
    node.kids = kids
