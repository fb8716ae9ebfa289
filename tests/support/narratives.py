"""Documents made for a test, and read as the product reads them."""

import csv
import io

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph as PdfParagraph
from reportlab.platypus import SimpleDocTemplate

from compare.engine.claims.checking import check_claims
from compare.engine.grid import Grid
from compare.engine.narrative.blocks import Document, Paragraph
from compare.engine.narrative.reading import narrative_of, read_narrative

ENGINES = {".txt": "text", ".md": "markdown"}
STYLES = getSampleStyleSheet()


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_narrative(path, "s1", ENGINES.get(path.suffix, path.suffix[1:]))


def texts(narrative, *kinds):
    return [passage.text for passage in narrative.passages if not kinds or passage.kind in kinds]


def prose(*paragraphs, file_id="s1"):
    """A paragraph that starts with "# " is a heading."""
    blocks = [Paragraph(it.removeprefix("# "), "heading" if it.startswith("# ") else "text") for it in paragraphs]
    return narrative_of(Document(blocks), file_id, "text")


def write_pdf(path, *flowables, header=None, **options):
    def decorate(canvas, _):
        canvas.setFont("Helvetica", 8)
        if header:
            canvas.drawString(72, 810, header)
            canvas.drawString(72, 30, f"Page {canvas.getPageNumber()}")

    story = [PdfParagraph(it, STYLES["BodyText"]) if isinstance(it, str) else it for it in flowables]
    SimpleDocTemplate(str(path), **options).build(story, onFirstPage=decorate, onLaterPages=decorate)
    return path


def grid_of(text, name="sales", **options):
    """Lines of one cell above the header are titles."""
    rows = list(csv.reader(io.StringIO(text.strip())))
    titles = [row[0] for row in rows if len(row) == 1]
    return Grid("t1", name, rows[len(titles)], rows[len(titles) + 1 :], titles, **options)


def claims_on(sentence, *grids, **options):
    return check_claims(prose(sentence), grids, **options).claims


def verdict_on(sentence, *grids, **options):
    return verdict_of(claims_on(sentence, *grids, **options))


def verdict_of(claims):
    """One contradiction outweighs a sentence's other claims, and agreement needs all of them."""
    verdicts = {claim.verdict for claim in claims}
    return "contradicts" if "contradicts" in verdicts else "agrees" if verdicts == {"agrees"} else "unverifiable"
