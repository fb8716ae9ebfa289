"""An untagged report, and the editor's jobs done on the test's own thread."""

import io

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from audits.tag_editor import drafts, tasks
from audits.tag_editor.models import TagJob
from studio.jobs.lease import Lease
from studio.jobs.perform import attempt

PROSE = [
    "The library is open to all who live or work in the town, and it is free to join.",
    "You will find that most of the books can be borrowed for three weeks at a time.",
]
LOANS = [("Branch", "Adults", "Children"), ("North", "12", "30"), ("South", "7", "41")]


def untagged_report():
    """Its subheadings are hardly set apart from the text, so a person has to say what they are."""
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
    pdfmetrics.registerFont(ttfonts.TTFont("Slanted", "VeraIt.ttf"))
    canvas = Canvas(output := io.BytesIO(), initialFontName="Vera", invariant=True)

    def write(x, y, text, size=11, font="Vera"):
        canvas.setFont(font, size)
        canvas.drawString(x, y, text)

    def section(y, heading):
        write(72, y, heading, 10, "Slanted")
        for at, line in enumerate(PROSE):
            write(72, y - 30 - 14 * at, line)

    write(72, 740, "Library report", 24)
    section(690, "What we lend")
    canvas.grid([72, 192, 312, 432], [600, 576, 552, 528])
    for y, row in enumerate(LOANS):
        for x, text in enumerate(row):
            write(80 + 120 * x, 584 - 24 * y, text)
    section(480, "Who comes")
    canvas.showPage()
    section(620, "Where we are")
    canvas.drawImage(ImageReader(Image.radial_gradient("L")), 72, 380, 200, 150)
    canvas.save()
    return output.getvalue()


def do_jobs():
    for job in TagJob.due():
        attempt(Lease.claim(TagJob, job.pk), tasks.work)


def opened(user, run):
    file = run.files.get(ui_type="pdf")
    drafts.start(user, file)
    do_jobs()
    return file
