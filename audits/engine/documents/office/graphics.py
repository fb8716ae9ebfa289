"""Finds the pictures, charts and shapes of DrawingML, which all three programs draw with."""

from dataclasses import dataclass

from audits.engine.documents.office.survey import attribute, integer, local_name
from audits.engine.documents.wording import is_file_name
from studio.formats.ooxml import Element, is_on, q, shown_children

GROUPS = ("grpSp", "wgp", "wpc", "lockedCanvas")
SHAPES = ("sp", "wsp")
MEMBERS = (*GROUPS, *SHAPES, "pic", "graphicFrame", "contentPart")
FRAME_NOUNS = {"chart": "chart", "chartex": "chart", "diagram": "diagram", "ole": "object", "model3d": "3D model"}
NAMED_FRAMES = ("table", "slicer", "timeslicer")  # these carry their own text
FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
VML_DECORATIVE = " "  # VML has no flag for it. A blank description is the custom, and is read as nothing
TINY = 4 * 12_700  # EMU: a picture that is under 4 points across is a spacer or a rule


@dataclass
class Graphic:
    holder: Element  # docPr, cNvPr or a VML shape
    noun: str
    image_id: str | None = None
    perhaps_decorative: bool = False
    members: "list[Graphic] | None" = None  # of a group that leaves the describing to them
    is_spacer: bool = False

    @property
    def is_vml(self) -> bool:
        return is_vml(self.holder)

    @property
    def alt(self) -> str:
        return self.holder.get("alt" if self.is_vml else "descr", "").strip()

    @property
    def name(self) -> str:
        return self.holder.get("id" if self.is_vml else "name", "")

    @property
    def is_decorative(self) -> bool:
        return is_decorative(self.holder)


def is_vml(element: Element) -> bool:
    return str(element.tag).startswith(q("v:"))


def is_decorative(holder: Element) -> bool:
    if is_vml(holder):
        return holder.get("alt", "").isspace()
    return is_on(attribute(holder, q("a:extLst/a:ext/adec:decorative"), "val"))


def holder_of(shape: Element) -> Element | None:
    found = shape.find("*/{*}cNvPr")
    return found if found is not None and local_name(shape) not in ("wgp", "wpc") else shape.find("{*}cNvPr")


def has_text(shape: Element) -> bool:
    return any((it.text or "").strip() for it in shape.iter(q("a:t"), q("w:t"), q("m:t")))


def fill_of(properties: Element | None) -> Element | None:
    return None if properties is None else next((it for it in properties if local_name(it) in FILLS), None)


def graphic_of(shape: Element, holder: Element | None = None) -> Graphic | None:
    """None for what needs no description: text, lines, hidden shapes, and groups of only those."""
    holder = holder_of(shape) if holder is None else holder
    if holder is None or is_on(holder.get("hidden")):
        return None
    kind = local_name(shape)
    if kind in GROUPS:
        return _group(shape, holder)
    if kind == "pic":
        size = shape.find(q("{*}spPr/a:xfrm/a:ext"))
        tiny = size is not None and 0 < min(integer(size.get("cx")), integer(size.get("cy"))) < TINY
        return Graphic(
            holder, media_noun(shape) or "picture", _image_id(shape), tiny, is_spacer=tiny and not media_noun(shape)
        )
    if kind in SHAPES:
        return _shape(shape, holder)
    if kind in ("graphicFrame", "graphic"):
        content = (attribute(shape, q(".//a:graphicData"), "uri") or "").rpartition("/")[2]
        return (
            None if content in NAMED_FRAMES else Graphic(holder, FRAME_NOUNS.get(content, "object"), _image_id(shape))
        )
    return Graphic(holder, "ink drawing", perhaps_decorative=True) if kind == "contentPart" else None


def members_of(group: Element) -> list[Element]:
    return [it for it in shown_children(group) if local_name(it) in MEMBERS]


def media_noun(shape: Element) -> str | None:
    for it in shape.iterfind("*/{*}nvPr/*"):
        if local_name(it) in ("videoFile", "quickTimeFile"):
            return "video"
        if local_name(it) in ("audioFile", "wavAudioFile", "audioCd"):
            return "recording"
    return None if shape.find(q("*/{*}nvPr//p14:media")) is None else "video"


def _group(group: Element, holder: Element) -> Graphic | None:
    whole = Graphic(holder, "group of shapes")
    members = [it for it in map(graphic_of, members_of(group)) if it]
    silent = [it for it in members if not it.is_decorative and not _is_described(it)]
    whole.image_id = next((it.image_id for it in silent or members if it.image_id), None)
    whole.perhaps_decorative = bool(silent) and all(it.perhaps_decorative for it in silent)
    if not (silent or whole.alt or whole.is_decorative):
        whole.members = members
    return whole if whole.members != [] else None


def _is_described(graphic: Graphic) -> bool:
    return bool(graphic.members or (graphic.alt and not is_file_name(graphic.alt)))


def _shape(shape: Element, holder: Element) -> Graphic | None:
    properties = shape.find("{*}spPr")
    fill = fill_of(properties)
    if has_text(shape) or shape.find(q(".//w:txbxContent//w:drawing")) is not None:
        return None
    if fill is not None and local_name(fill) == "blipFill":
        return Graphic(holder, "picture", _image_id(fill))
    geometry = (attribute(properties, q("a:prstGeom"), "prst") or "").lower()
    is_line = "connector" in geometry or geometry in ("line", "lineinv")
    is_empty_box = shape.find(q("*/*/p:ph")) is not None or is_on(attribute(shape, ".//{*}cNvSpPr", "txBox"))
    styled = shape.find("{*}style") is not None
    paints = (fill, fill_of(shape.find(q("{*}spPr/a:ln"))))
    is_drawn = any(styled if it is None else local_name(it) != "noFill" for it in paints)
    return Graphic(holder, "shape", perhaps_decorative=True) if is_drawn and not (is_line or is_empty_box) else None


def _image_id(element: Element) -> str | None:
    return attribute(element, q(".//a:blip"), q("r:embed"))
