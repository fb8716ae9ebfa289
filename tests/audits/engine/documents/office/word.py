"""Word documents and their pieces, sound unless an argument makes them otherwise."""

from tests.audits.engine.documents.office.packages import THEME, pack, png

PROSE = "The library opens at nine on weekdays and at ten on Saturdays, and it closes at six on every day but Sunday."
GRID = '<w:tblBorders><w:insideH w:val="single"/></w:tblBorders>'
HEADER_ROW = "<w:trPr><w:tblHeader/></w:trPr>"


def style(key, name, content="", kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


def document(*body, styles="", language="en-GB", properties=None, header=None, footnotes=None, parts=None, links=None):
    headings = "".join(style(f"berschrift{level}", f"heading {level}") for level in (1, 3, 4, 5))
    defaults = (
        f'<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="{language}"/></w:rPr></w:rPrDefault></w:docDefaults>'
    )
    section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>' if header else ""
    every = {
        "word/document.xml": f"<w:document><w:body>{''.join(body)}{section}</w:body></w:document>",
        "word/styles.xml": f"<w:styles>{defaults if language else ''}{headings}{styles}</w:styles>",
        "word/theme/theme1.xml": THEME,
        "word/header1.xml": header and f"<w:hdr>{header}</w:hdr>",
        "word/footnotes.xml": footnotes and f'<w:footnotes><w:footnote w:id="1">{footnotes}</w:footnote></w:footnotes>',
        "word/media/image1.png": png(),
    }
    image = {"image": ("image", "word/media/image1.png")}
    related = {
        "styles": ("styles", "word/styles.xml"),
        "theme": ("theme", "word/theme/theme1.xml"),
        "header": ("header", "word/header1.xml"),
        "notes": ("footnotes", "word/footnotes.xml"),
        "site": ("hyperlink", "https://library.example/hours"),
    }
    every_link = {"word/document.xml": related | image, "word/header1.xml": image if header else {}}
    return pack("word/document.xml", every | (parts or {}), every_link | (links or {}), properties)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(content="", properties="", style=None):
    properties = (f'<w:pStyle w:val="{style}"/>' if style else "") + properties
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content[:1] in ('', '<') else run(content)}</w:p>"


def heading(level, text="Hours"):
    return p(text, style=f"berschrift{level}")


def link(*pieces):
    return p(f'<w:hyperlink r:id="site">{"".join(map(run, pieces))}</w:hyperlink>')


def pic(alt=""):
    return (
        f'<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="a.png" descr="{alt}"/></pic:nvPicPr>'
        '<pic:blipFill><a:blip r:embed="image"/></pic:blipFill></pic:pic>'
    )


def drawing(alt="", inside="", frame="inline", content=None):
    return (
        f'<w:drawing><wp:{frame}><wp:docPr id="1" name="Picture 1" descr="{alt}">{inside}</wp:docPr>'
        f"<a:graphic><a:graphicData>{content or pic()}</a:graphicData></a:graphic></wp:{frame}></w:drawing>"
    )


def picture(*arguments, **options):
    return p(f"<w:r>{drawing(*arguments, **options)}</w:r>")


def vml(attributes="", content='<v:imagedata r:id="image"/>'):
    return f'<w:pict><v:shape style="width:9pt" {attributes}>{content}</v:shape></w:pict>'


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<') else p(content)}</w:tc>"


def table(*rows, first=HEADER_ROW, properties=GRID):
    rows = rows or (["Day", "Opens"], ["Monday", "9"])
    cells = ["".join(it if it.startswith("<w:tc>") else cell(it) for it in row) for row in rows]
    body = "".join(f"<w:tr>{'' if number else first}{row}</w:tr>" for number, row in enumerate(cells))
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{body}</w:tbl>"


def control(properties):
    return f'<w:sdt><w:sdtPr><w:id w:val="7"/>{properties}</w:sdtPr><w:sdtContent>{p("Name")}</w:sdtContent></w:sdt>'
