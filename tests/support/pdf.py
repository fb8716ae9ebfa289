"""Builds tagged PDFs. One that is left as `sound` makes it has no finding."""

import io

import pikepdf
from pikepdf import Array, Dictionary, Name, String

from tests.support.pdf_fonts import simple_font

XMP = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:{prefix}="http://www.aiim.org/pdfua/ns/id/">{title}{part}
</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>"""
TITLE = "Opening hours"
BODY = "The library is open to all, and it lends books for three weeks at a time. You will have to show a card."


class Sample:
    def __init__(self):
        self.pdf = pikepdf.new()
        self.catalog = self.pdf.Root
        self.saving = {"min_version": "1.7"}
        self.font = simple_font(self.pdf)
        self.resources = self.pdf.make_indirect(Dictionary(Font=Dictionary(F=self.font), XObject=Dictionary()))
        self.tree = self.pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=[], ParentTree=Dictionary(Nums=[])))
        self.document = self.tag("Document", parent=self.tree)
        self.catalog.StructTreeRoot = self.tree
        self.catalog.MarkInfo = Dictionary(Marked=True)
        self.catalog.ViewerPreferences = Dictionary(DisplayDocTitle=True)
        self.catalog.Lang = String("en")
        self.pdf.docinfo.Title = TITLE
        self.set_xmp()
        self._streams = []
        self.new_page()

    def set_xmp(self, title=TITLE, part=1, prefix="pdfuaid"):
        title = title and f'<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>'
        packet = XMP.format(title=title, prefix=prefix, part=f"<{prefix}:part>{part}</{prefix}:part>" if part else "")
        self.catalog.Metadata = self.pdf.make_stream(packet.encode(), Type=Name.Metadata, Subtype=Name.XML)

    def new_page(self):
        self.page = self.pdf.add_blank_page().obj
        self.page.Resources, self.page.Tabs = self.resources, Name.S
        self.parents = self.pdf.make_indirect(Array())
        self.page.StructParents = self.register(self.parents)
        self._streams.append((self.page, []))
        self.y = 760

    def register(self, parent):
        key = len(self.tree.ParentTree.Nums) // 2
        self.tree.ParentTree.Nums.extend([key, parent])
        return key

    def draw(self, instructions):
        self._streams[-1][1].append(instructions)

    def line(self, text, size=10, style="", x=50):
        """Instructions for the next line down. Text in angle brackets is hexadecimal."""
        self.y -= size + 4
        shown = text if text.startswith("<") else f"({text})"
        return f"q {style} BT /F {size} Tf {x} {self.y} Td {shown} Tj ET Q"

    def image(self, width=80, height=40, shade=b"\x40"):
        name = f"/I{shade.hex()}"
        self.resources.XObject[name] = self.pdf.make_stream(
            shade, Subtype=Name.Image, Width=1, Height=1, BitsPerComponent=8, ColorSpace=Name.DeviceGray
        )
        self.y -= height + 4
        return f"q {width} 0 0 {height} 50 {self.y} cm {name} Do Q"

    def form(self, instructions, **entries):
        name = f"/X{len(self.resources.XObject)}"
        self.resources.XObject[name] = form = self.pdf.make_stream(
            instructions.encode(), Subtype=Name.Form, BBox=[0, 0, 612, 792], **entries
        )
        return form, f"{name} Do"

    def tag(self, role, text=None, parent=None, drawn=None, around="{}", **entries):
        parent = self.document if parent is None else parent
        element = self.pdf.make_indirect(Dictionary(S=Name(f"/{role}"), P=parent, K=[], **entries))
        parent.K.append(element)
        if drawn := drawn or (text and self.line(text)):
            element.Pg = self.page
            element.K.append(len(self.parents))
            self.draw(around.format(f"/{role} <</MCID {len(self.parents)}>> BDC {drawn} EMC"))
            self.parents.append(element)
        return element

    def nest(self, *shape, parent=None):
        """A shape is a role, or a list of a role and the shapes in it."""
        for it in shape:
            role, *inside = [it] if isinstance(it, str) else it
            self.nest(*inside, parent=self.tag(role, None if inside else role, parent))

    def figure(self, alt=None, parent=None, role="Figure", **image):
        return self.tag(role, parent=parent, drawn=self.image(**image), **({} if alt is None else {"Alt": alt}))

    def table(self, *rows):
        """A cell is "TD", or a role and its table attributes, among which may be its ID."""
        table = self.tag("Table")
        for number, cells in enumerate(rows):
            row = self.tag("TR", parent=table)
            for column, cell in enumerate(cells):
                role, attributes = (cell, {}) if isinstance(cell, str) else cell
                entries = {"ID": attributes["ID"]} if "ID" in attributes else {}
                layout = Dictionary(O=Name.Table, **{key: it for key, it in attributes.items() if key != "ID"})
                self.tag(role, f"R{number}C{column}", row, A=layout, **entries)
        return table

    def annotate(self, kind, role, text=None, parent=None, **entries):
        element = self.tag(role, text, parent) if role else None
        entries = {"Rect": [50, self.y, 200, self.y + 10], **entries}
        annotation = self.pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=Name(f"/{kind}"), **entries))
        self.page.Annots = [*self.page.get("/Annots", ()), annotation]
        if element is not None:
            element.K.append(Dictionary(Type=Name.OBJR, Obj=annotation, Pg=self.page))
            annotation.StructParent = self.register(element)
        return annotation

    def link(self, text="Renew a loan", role="Link", parent=None, described=True):
        entries = {"Contents": text} if described else {}
        action = Dictionary(S=Name.URI, URI="https://example.org/")
        return self.annotate("Link", role, text, parent, A=action, Border=[0, 0, 0], **entries)

    def field(self, name="surname", role="Form", **entries):
        widget = self.annotate("Widget", role, **{"FT": Name.Tx, "T": name, **entries})
        self.catalog.AcroForm = Dictionary(Fields=[*self.catalog.get("/AcroForm", {}).get("/Fields", ()), widget])
        return widget

    def data(self):
        for page, parts in self._streams:
            page.Contents = self.pdf.make_stream("\n".join(parts).encode("latin-1"))
        output = io.BytesIO()
        self.pdf.save(output, fix_metadata_version=False, **self.saving)
        return output.getvalue()


def sound():
    sample = Sample()
    sample.tag("H1", TITLE)
    sample.tag("P", "We open at nine.")
    return sample
