"""A presentation's slides, each over its layout and master."""

from collections.abc import Iterator

from audits.engine.documents.office.graphics import members_of
from audits.engine.documents.office.properties import image_traits, theme_traits
from audits.engine.documents.office.survey import Place, attribute, integer
from audits.engine.documents.pptx.shapes import Shape
from studio.formats.ooxml import Element, Package, is_on, q
from studio.formats.ooxml.errors import damaged


class Slide:
    """A slide, a layout or a master."""

    def __init__(self, package: Package, place: Place, parent: "Slide | None") -> None:
        self.place, self.parent = place, parent
        self.part = place.part
        self.root = package.xml(place.part)
        self.size = [integer(attribute(package.xml(package.main), q("p:sldSz"), it)) or 0 for it in ("cx", "cy")]
        tree = self.root.find(q("p:cSld/p:spTree"))
        if tree is None:
            raise damaged(f"the part {place.part} holds no slide")
        self.tree: Element = tree
        self.shapes: list[Shape] = [Shape(it, parent.shapes if parent else []) for it in members_of(tree)]
        self.leaves = [leaf for shape in self.shapes for leaf in shape.leaves()]
        self.lineage: list[Slide] = [self, *(parent.lineage if parent else ())]
        titles = (it for it in (*self.leaves, *self.shapes) if it.is_title and it.text)
        self.title = next(titles, None)

    @property
    def backdrops(self) -> "list[Slide]":
        """The layout and master whose own shapes show behind it, nearest first."""
        if self.parent is None or not is_on(self.root.get("showMasterSp"), default=True):
            return []
        return [self.parent, *self.parent.backdrops]

    def at(self, shape: Shape) -> Place:
        name = shape.holder.get("name", "").strip()
        location = f"{self.place.location}, “{name}”" if name else self.place.location
        return self.place._replace(location=location, box=self._shares(shape))

    def _shares(self, shape: Shape) -> tuple[float, ...] | None:
        box = shape.box
        if box is None or not self.place.slide or min(self.size) <= 0:
            return None
        return tuple(round(min(1, max(0, it / whole)), 4) for it, whole in zip(box, self.size * 2, strict=True))


class Deck:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.root = package.xml(package.main)
        self._templates: dict[str, Slide] = {}
        self.slides: list[Slide] = []
        self.missing: list[str] = []
        for number, entry in enumerate(self.root.iterfind(q("p:sldIdLst/p:sldId")), 1):
            part = package.target(package.main, entry.get(q("r:id")))
            if part is None:
                self.missing.append(f"slide {number}")
                continue
            hidden = not is_on(package.xml(part).get("show"), default=True)
            location = f"{'Hidden slide' if hidden else 'Slide'} {number}"
            place = Place(part, location, f"slide {entry.get('id')}", hidden=hidden, slide=number)
            self.slides.append(Slide(package, place, self._template(part, "slideLayout")))

    def template_traits(self) -> Iterator[str]:
        package = self.package
        for master in package.related(package.main, "slideMaster"):
            yield from theme_traits(package.related_xml(master, "theme"))
            yield from image_traits(package, master)
            for element in package.xml(master).iterfind(q("p:cSld/p:spTree/*/p:spPr/a:xfrm/*")):
                yield " ".join(map(str, element.values()))

    def _template(self, part: str, kind: str) -> Slide | None:
        for target in self.package.related(part, kind):
            if target not in self._templates:
                name = attribute(self.package.xml(target), q("p:cSld"), "name")
                noun = "slide layout" if kind == "slideLayout" else "slide master"
                location = f"{noun.capitalize()} “{name}”" if name else noun.capitalize()
                parent = self._template(target, "slideMaster") if kind == "slideLayout" else None
                self._templates[target] = Slide(self.package, Place(target, location, location, noun), parent)
            return self._templates[target]
        return None
