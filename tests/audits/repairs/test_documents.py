import io

import docx
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from audits.repairs.outcome import verdict_of
from audits.repairs.reviewing.decisions import Action, answer_question
from audits.repairs.reviewing.groups import picture_groups


def letter(number, colour):
    picture, file = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(picture, "PNG")
    document = docx.Document()
    document.core_properties.title = f"Letter {number}"
    document.add_heading(f"Letter {number}", 1)
    document.add_picture(picture)
    document.save(file)
    return file.getvalue()


def test_the_same_image_in_forty_documents_is_described_once(reviewed, settle, signed_in_as, developer):
    letters = {f"letter-{number}.docx": letter(number, "navy") for number in range(40)}
    review = reviewed(letters | {"other.docx": letter(40, "teal")})
    client, address = signed_in_as("developer"), review.get_absolute_url()
    logo, other = picture_groups(review)

    page = client.get(f"{address}images/").text
    assert "In 40 places, in 40 files" in page and page.count("/preview") == 2
    assert Image.open(io.BytesIO(logo.pictured.finding.picture.read())).convert("RGB").getpixel((5, 5)) == (0, 0, 128)

    answer_question(developer, review, logo.number, Action.ACCEPT, "Our crest")
    review = settle(review.run)
    assert {file.path for file in review.outcome.files.all()} == letters.keys()
    assert verdict_of(review).status == "blocked", "the document that was left alone still counts"
    assert "Our crest" in client.get(f"{address}files/").text

    answer_question(developer, review, other.number, Action.DECORATIVE)
    assert verdict_of(settle(review.run)).status != "blocked"
    mended = docx.Document(io.BytesIO(client.get(f"{address}files/letter-7.docx").content))
    assert mended.element.xpath("//wp:docPr/@descr") == ["Our crest"]


def test_an_untagged_pdf_is_offered_tags_for_review(reviewed, signed_in_as):
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 720, "The ferry leaves the north pier at ten, and is back by noon.")
    canvas.save()
    review = reviewed({"times.pdf": file.getvalue()}, "auto")

    assert "Adds tags that are inferred" in signed_in_as("developer").get(review.get_absolute_url()).text
