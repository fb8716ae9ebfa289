"""Writes blocks into a PDF as marked content and a structure tree, in place of any that it has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from audits.engine.documents.pdf.annotations import Annotation
from audits.engine.documents.pdf.content.lexer import BrokenStream
from audits.engine.documents.pdf.document import INFERRED, Document
from audits.engine.documents.pdf.objects import ObjectId, dictionary, own_dictionary
from audits.engine.documents.pdf.repairs.bookmarks import write_bookmarks
from audits.engine.documents.pdf.tagger.anchoring import anchor
from audits.engine.documents.pdf.tagger.marking import Marker, Run
from audits.engine.documents.pdf.tagger.model import Tagging
from audits.engine.documents.pdf.tagger.pieces import Sheet, text_of
from audits.engine.documents.pdf.tagger.rounding import Nudges, Place
from audits.engine.documents.pdf.tagger.tree import Leaf, Node, Tree
from audits.engine.errors import FileError

KEPT_EMPTY = ("TD", "TH", "LBody", "Document")


def write_tags(document: Document, sheets: Sequence[Sheet], tagging: Tagging, nudges: Nudges) -> set[Place]:
    """Returns the words of the instructions that it divided."""
    tree = Tree(tagging.blocks, sheets).root
    anchor(tree, document.annotations, sheets)
    writer = _Writer(document, sheets)
    writer.gather_runs(tree)
    divided = writer.mark_pages(nudges)
    root = writer.structure(tree)
    if tagging.inferred:
        root[INFERRED] = Name.Confirmed if tagging.confirmed else Name.Unconfirmed
    # Bookmarks that came from earlier inferred headings follow the corrected ones.
    outline = dictionary(document.catalog.get("/Outlines"))
    if "/First" not in outline or INFERRED in outline:
        headings = [it for it in tree.kids if it.tag[0] == "H" and it.block]
        write_bookmarks(document, [_bookmark(it, sheets) for it in headings])
        dictionary(document.catalog.get("/Outlines"))[INFERRED] = True
    document.catalog.StructTreeRoot = root
    marks = own_dictionary(document.catalog, "/MarkInfo")
    marks.Marked = True
    if "/Suspects" in marks:
        marks.Suspects = False
    return divided


def _bookmark(heading: Node, sheets: Sequence[Sheet]) -> tuple[int, str, int, Any]:
    assert heading.block
    pieces = [sheets[heading.block.page - 1].pieces[it] for it in heading.block.pieces]
    return int(heading.tag[1]), text_of(pieces), heading.block.page, pieces[0].box


class _Writer:
    def __init__(self, document: Document, sheets: Sequence[Sheet]) -> None:
        self._document, self._pdf, self._sheets = document, document.pdf, sheets
        self._runs: dict[int, dict[int, Run]] = defaultdict(dict)  # by page and piece
        self._holders: list[tuple[Any, dict[int, Run]]] = []
        self._annotations: list[tuple[Any, Any]] = []
        self._ids: list[Any] = []

    def gather_runs(self, node: Node) -> None:
        """Replaces the leaves with pairs of a page and a run."""
        kids: list[Any] = []
        last = None
        for kid in node.kids:
            if not isinstance(kid, Leaf):
                if isinstance(kid, Node):
                    self.gather_runs(kid)
                kids.append(kid)
                last = None
                continue
            # Text that reads from the right is drawn from the left, and viewers turn each run round themselves.
            is_turned = last and self._sheets[kid.page - 1].is_mirrored and kid.piece == last.piece - 1
            if not (last and last.page == kid.page and (kid.piece > last.piece or is_turned)):
                kids.append((kid.page, Run(node.tag)))
            self._runs[kid.page][kid.piece], last = kids[-1][1], kid
        node.kids = kids

    def mark_pages(self, nudges: Nudges) -> set[Place]:
        divided: set[Place] = set()
        uses = Counter(form.objgen for sheet in self._sheets for form in sheet.forms.values())
        shared = {key for key, count in uses.items() if count > 1}
        done: set[ObjectId] = set()
        for sheet in self._sheets:
            for holder in (sheet.page.source, *sheet.forms.values()):
                for key in holder.keys() & {"/StructParents", "/StructParent"}:
                    del holder[key]
            marker = Marker(sheet, self._runs[sheet.page.number], shared, done, nudges)
            try:
                marker.mark_page(self._pdf)
            except (BrokenStream, pikepdf.PikepdfError, ValueError) as error:
                raise FileError(f"Page {sheet.page.number} cannot be rewritten, so the file was not tagged.") from error
            self._holders += marker.parents
            divided |= marker.divided
        return divided

    def structure(self, tree: Node) -> Any:
        root = self._pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        root.K = self._element(tree, root)
        entries: list[Any] = []
        for holder, runs in self._holders:
            holder.StructParents = len(entries) // 2
            parents = [runs[it].parent if it in runs else None for it in range(max(runs, default=-1) + 1)]
            entries += [len(entries) // 2, self._pdf.make_indirect(Array(parents))]
        for annotation, element in self._annotations:
            annotation.StructParent = len(entries) // 2
            entries += [len(entries) // 2, element]
        for page in {it.spot.page for it in self._document.annotations}:
            self._document.pages[page - 1].source.Tabs = Name.S
        root.ParentTree = self._pdf.make_indirect(Dictionary(Nums=Array(entries)))
        root.ParentTreeNextKey = len(entries) // 2
        if self._ids:
            names = [one for it in sorted(self._ids, key=lambda it: str(it.ID)) for one in (it.ID, it)]
            root.IDTree = self._pdf.make_indirect(Dictionary(Names=Array(names)))
        return root

    def _element(self, node: Node, parent: Any) -> Any:
        """None if it came to hold nothing, as when its words are part of a form that is marked as a whole."""
        element = self._pdf.make_indirect(Dictionary({"/S": Name(f"/{node.tag}"), "/P": parent, **node.entries}))
        kids: list[Any] = []
        own_page = None
        for kid in node.kids:
            if isinstance(kid, Node):
                if (child := self._element(kid, element)) is not None:
                    kids.append(child)
                continue
            number = kid.spot.page if isinstance(kid, Annotation) else kid[0]
            page = self._document.pages[number - 1].source
            if own_page is None:
                element.Pg, own_page = page, number
            if isinstance(kid, Annotation):
                kids.append(Dictionary(Type=Name.OBJR, Obj=self._indirect(kid, page), Pg=page))
                self._annotations.append((kids[-1].Obj, element))
                continue
            kid[1].parent = element
            for holder, mcid in kid[1].places:
                if holder is page and number == own_page:
                    kids.append(mcid)
                else:
                    stream = {} if holder is page else {"Stm": holder}
                    kids.append(Dictionary(Type=Name.MCR, Pg=page, MCID=mcid, **stream))
        if not kids and node.tag not in KEPT_EMPTY:
            return None
        element.K = Array(kids)
        if "/ID" in node.entries:
            self._ids.append(element)
        return element

    def _indirect(self, annotation: Annotation, page: Any) -> Any:
        if annotation.source.is_indirect:
            return annotation.source
        place = int(annotation.address.partition(":")[2])
        page.Annots[place] = self._pdf.make_indirect(annotation.source)
        return page.Annots[place]
