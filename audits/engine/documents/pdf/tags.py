"""Reads the tag tree once, in reading order."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pikepdf import Dictionary, Name

from audits.engine.documents.pdf.elements import Content, Element
from audits.engine.documents.pdf.geometry import Page
from audits.engine.documents.pdf.objects import ObjectId, dictionary, listed, string, tree_entries
from audits.engine.documents.pdf.roles import Roles
from audits.engine.errors import FileError

MAX_TAG_DEPTH = 200
MAX_TAGS = 1_000_000


class Tags:
    def __init__(self, catalog: Any, pages: Sequence[Page]) -> None:
        self.root = dictionary(catalog.get("/StructTreeRoot"))
        self.top: list[Element | Content] = []
        self.elements: list[Element] = []
        self.repeated: list[Element] = []  # met a second time: through a cycle, or under two parents
        self.contents: dict[tuple[ObjectId | None, int | None], Content] = {}
        self.annotations: set[ObjectId] = set()
        self.languages: dict[str, list[Element]] = defaultdict(list)  # those that declare each
        self._by_role: dict[str, list[Element]] = defaultdict(list)
        self._by_id: dict[ObjectId, Element] = {}
        self._classes = dictionary(self.root.get("/ClassMap"))
        self._roles = Roles(self.root)
        self._page_numbers = {page.source.objgen: page.number for page in pages}
        self._parents = {
            key: value for key, value in tree_entries(self.root.get("/ParentTree"), "/Nums") if isinstance(key, int)
        }
        for kid in listed(self.root.get("/K")):
            if isinstance(kid, Dictionary) and (element := self._read(kid, None, None, 1)):
                self.top.append(element)

    def with_role(self, *roles: str) -> list[Element]:
        return sorted((it for role in roles for it in self._by_role.get(role, ())), key=lambda it: it.index)

    @property
    def headings(self) -> list[Element]:
        return self.with_role(*(role for role, elements in self._by_role.items() if elements[0].is_heading))

    def parent_entry(self, key: Any) -> Any:
        """The parent tree leads back from the page to the tags. Viewers use it as much as the tree itself."""
        return self._parents.get(key) if isinstance(key, int) else None

    def element_at(self, source: Any) -> Element | None:
        return self._by_id.get(source.objgen) if isinstance(source, Dictionary) else None

    def attributes(self, element: Element, *wanted: str) -> dict[str, Any]:
        """Its own win over those of its classes."""
        holders = [*listed(element.source.get("/A"))]
        for class_name in listed(element.source.get("/C")) if self._classes else ():
            if isinstance(class_name, Name):
                holders += listed(self._classes.get(class_name))
        return {key: it[key] for it in holders[::-1] if isinstance(it, Dictionary) for key in it.keys() & {*wanted}}

    def _read(self, source: Any, parent: Element | None, page: ObjectId | None, depth: int) -> Element | None:
        if depth > MAX_TAG_DEPTH or len(self.elements) >= MAX_TAGS:
            raise FileError(f"The PDF's tags are nested over {MAX_TAG_DEPTH} deep, or number over {MAX_TAGS:,}.")
        if source.objgen in self._by_id:
            self.repeated.append(self._by_id[source.objgen])
            return None
        keys = source.keys()
        role = self._roles.of(source.get("/S"), source["/NS"] if "/NS" in keys else None)
        page = _page_of(source, page)
        language = string(source["/Lang"]) if "/Lang" in keys else None
        element = Element(
            index=len(self.elements),
            source=source,
            parent=parent,
            named=role,
            role=role.standard,
            page=self._page_numbers.get(page),
            alt=string(source["/Alt"]) if "/Alt" in keys else None,
            actual_text=string(source["/ActualText"]) if "/ActualText" in keys else None,
            language=parent.language if language is None and parent else language,
        )
        self.elements.append(element)
        self._by_role[element.role].append(element)
        if source.is_indirect:
            self._by_id[source.objgen] = element
        if language is not None:
            self.languages[language].append(element)
        for kid in listed(source.get("/K")):
            if isinstance(kid, int):
                self._own(element, page, kid)
            elif not isinstance(kid, Dictionary):
                continue
            elif "/S" in kid:
                if child := self._read(kid, element, page, depth + 1):
                    element.kids.append(child)
            elif isinstance(mcid := kid.get("/MCID"), int):
                self._own(element, dictionary(kid["/Stm"]).objgen if "/Stm" in kid else _page_of(kid, page), mcid)
            elif "/Obj" in kid:
                target = dictionary(kid["/Obj"])
                if isinstance(target, Dictionary):
                    element.annotations += (target,)
                    element.page = element.page or self._page_numbers.get(_page_of(kid, None))
                    self.annotations.add(target.objgen)
                else:
                    self._own(element, target.objgen, None)  # a whole image or form
        return element

    def _own(self, element: Element, holder: ObjectId | None, mcid: int | None) -> None:
        content = Content(element, holder, mcid)
        element.kids.append(content)
        self.contents.setdefault((holder, mcid), content)


def _page_of(source: Any, default: ObjectId | None) -> ObjectId | None:
    page = source.get("/Pg")
    return page.objgen if isinstance(page, Dictionary) else default
