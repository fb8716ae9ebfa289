"""Presentations and their pieces, sound unless an argument makes them otherwise."""

from tests.audits.engine.documents.office.packages import THEME, pack, png

TOP, UPPER, LOWER = (0, 0, 900, 100), (0, 150, 900, 200), (0, 400, 900, 200)
LIGHT = 'bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"'


def solid(colour, transforms=""):
    kind = "srgbClr" if colour.isupper() or colour.isdigit() else "schemeClr"
    return f'<a:solidFill><a:{kind} val="{colour}">{transforms}</a:{kind}></a:solidFill>'


def transform(box):
    left, top, width, height = (it * 10_000 for it in box)
    return f'<a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/>'


def run(text, inside="", attributes='lang="en-GB"'):
    return f"<a:r><a:rPr {attributes}>{inside}</a:rPr><a:t>{text}</a:t></a:r>"


def shape(text="", box=UPPER, fill="", placeholder="", name="Text", style=""):
    content = text if text[:1] in ("", "<") else run(text)
    frame = f'<a:xfrm>{transform(box)}</a:xfrm><a:prstGeom prst="rect"/>' if box else ""
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="3" name="{name}"/><p:cNvSpPr/><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>'
        f"<p:spPr>{frame}{fill}</p:spPr>{style}<p:txBody><a:bodyPr/><a:p>{content}</a:p></p:txBody></p:sp>"
    )


def title(text="Opening hours", box=None):
    return shape(text, box, placeholder='<p:ph type="title"/>', name="Title")


def picture(alt="", inside="", media="", box=LOWER):
    return (
        f'<p:pic><p:nvPicPr><p:cNvPr id="4" name="Picture" descr="{alt}">{inside}</p:cNvPr><p:nvPr>{media}</p:nvPr>'
        f'</p:nvPicPr><p:blipFill><a:blip r:embed="image"/></p:blipFill><p:spPr><a:xfrm>{transform(box)}</a:xfrm>'
        "</p:spPr></p:pic>"
    )


def group(*members, alt="", frame=""):
    return (
        f'<p:grpSp><p:nvGrpSpPr><p:cNvPr id="5" name="Group" descr="{alt}"/></p:nvGrpSpPr>'
        f"<p:grpSpPr>{frame}</p:grpSpPr>{''.join(members)}</p:grpSp>"
    )


def table(first_row="1", rows=(("Day", "Opens"), ("Monday", "9")), span="", style="{5C22544A}"):
    cell = "<a:tc {}><a:txBody><a:p>{}</a:p></a:txBody></a:tc>"
    body = "".join(
        f"<a:tr>{''.join(cell.format('' if number != 1 or at else span, run(it)) for at, it in enumerate(row))}</a:tr>"
        for number, row in enumerate(rows)
    )
    style = style and f"<a:tableStyleId>{style}</a:tableStyleId>"
    return (
        f'<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="6" name="Table"/></p:nvGraphicFramePr>'
        f'<p:xfrm>{transform(LOWER)}</p:xfrm><a:graphic><a:graphicData uri="http://example/table"><a:tbl>'
        f'<a:tblPr firstRow="{first_row}">{style}</a:tblPr>{body}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>'
    )


def slide(*shapes, after="", attributes="", root="sld", before=""):
    tree = f'<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/></p:nvGrpSpPr><p:grpSpPr/>{"".join(shapes)}</p:spTree>'
    return f"<p:{root} {attributes}><p:cSld>{before}{tree}</p:cSld>{after}</p:{root}>"


def sections(*names):
    listed = "".join(f'<p14:section name="{name}" id="{number}"/>' for number, name in enumerate(names))
    return f"<p:extLst><p:ext><p14:sectionLst>{listed}</p14:sectionLst></p:ext></p:extLst>"


def deck(*slides, after="", properties=None, notes="Welcome everyone.", art="", title_colour="tx1", colour_map=LIGHT):
    slides = slides or [slide(title())]
    master, layout, main = "ppt/slideMasters/master.xml", "ppt/slideLayouts/layout.xml", "ppt/presentation.xml"
    listed = "".join(f'<p:sldId id="{256 + number}" r:id="slide{number}"/>' for number in range(len(slides)))
    styles = (
        f'<p:clrMap {colour_map}/><p:txStyles><p:titleStyle><a:lvl1pPr><a:defRPr sz="4400">{solid(title_colour)}'
        "</a:defRPr></a:lvl1pPr></p:titleStyle></p:txStyles>"
    )
    background = '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>'
    parts = {
        main: f'<p:presentation><p:sldIdLst>{listed}</p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/>{after}'
        "</p:presentation>",
        master: slide(title("Title", TOP), art, root="sldMaster", after=styles, before=background),
        layout: slide(title("Title"), root="sldLayout"),
        "ppt/theme/theme1.xml": THEME,
        "ppt/notesSlides/notes.xml": slide(shape(notes, placeholder='<p:ph type="body"/>'), root="notes"),
        "ppt/media/image1.png": png(),
    }
    image = {"image": ("image", "ppt/media/image1.png")}
    links = {
        main: {"master": ("slideMaster", master)},
        master: {"theme": ("theme", "ppt/theme/theme1.xml")} | (image if art else {}),
        layout: {"master": ("slideMaster", master)},
    }
    for number, content in enumerate(slides):
        part = part_of(number + 1)
        parts[part] = content
        links[main][f"slide{number}"] = ("slide", part)
        links[part] = image | {
            "layout": ("slideLayout", layout),
            "notes": ("notesSlide", "ppt/notesSlides/notes.xml"),
            "site": ("hyperlink", "https://library.example/hours"),
        }
    return pack(main, parts, links, properties)


def part_of(number):
    """The files are numbered backwards, as those of a reordered deck may be."""
    return f"ppt/slides/slide{100 - number}.xml"


def one(*shapes, after="", **options):
    """A deck of one titled slide."""
    return deck(slide(title(), *shapes, after=after), **options)
