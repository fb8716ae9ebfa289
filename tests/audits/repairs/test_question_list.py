"""The list of questions: answers that are saved as they are typed, previews, and the workbook."""

import io
import zipfile

import docx
import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from audits.repairs.reviewing.decisions import Action, decide
from audits.repairs.reviewing.resending import send_repaired
from tests.audits.engine.documents.office.packages import png
from tests.audits.engine.documents.test_conversion import LETTER
from tests.audits.repairs.samples import PIER, fix_of, with_unclear_table
from tests.audits.repairs.test_documents import letter
from tests.audits.tag_editor.working import untagged_report
from tests.support.workbooks import answered

FILES = {"a.docx": letter(1, "navy"), "b.docx": letter(2, "navy"), "crew.docx": with_unclear_table()}


def alt_text(review, path):
    file = review.outcome.files.get(path=path).repaired.read()
    return docx.Document(io.BytesIO(file)).element.xpath("//wp:docPr/@descr")


def test_typed_words_are_kept_and_change_no_file_until_they_are_applied(reviewed, settle, signed_in_as):
    review, client = reviewed(FILES), signed_in_as("developer")
    page, picture = f"{review.get_absolute_url()}questions/", fix_of(review, "DOCX-E001", "a.docx").number
    table = fix_of(review, "DOCX-E002").number

    client.post(f"{page}{picture}/typed/", {"answer": "Our <b>crest"})
    said = client.post(f"{page}{table}/typed/", {"answer": "no such row"}).text
    assert said == "2 answers saved, not applied yet." and not settle(review.run).outcome.files.exists()
    for address in (page, review.get_absolute_url()):
        assert 'value="Our &lt;b&gt;crest"' in client.get(address).text

    shown = client.post(f"{page}apply/", follow=True).text
    assert "Took 1 answer. Could not use 1 answer. crew.docx" in shown and "1 answer saved" in shown
    assert alt_text(settle(review.run), "b.docx") == ["Our <b>crest"]
    assert "crest" not in client.get(page).text and "crest" in client.get(f"{page}answered/").text


def test_a_workbook_brings_answers_back_and_undoes_nobodys_decision(reviewed, settle, signed_in_as, people):
    review, client = reviewed(FILES), signed_in_as("developer")
    sent = client.get(f"{review.get_absolute_url()}downloads/questions.xlsx").content
    sheet = openpyxl.load_workbook(io.BytesIO(sent))["Questions"]
    assert (sheet.max_row, len(sheet._images), sheet["E2"].value) == (3, 1, "Required")
    decide(people["admin"], review, fix_of(review, "DOCX-E001", "b.docx").number, Action.ACCEPT, "The old crest")

    def upload(data):
        sending = {"workbook": SimpleUploadedFile("q.xlsx", data)}
        return client.post(f"{review.get_absolute_url()}questions/upload/", sending, follow=True).text

    filled = answered(sent, {"picture": "Our crest", "crew": "Row 1, “Boat | Skipper | Mate”"})
    shown = upload(filled)
    assert "Took 2 answers" in shown and "admin has decided this already" in shown
    done = settle(review.run)
    assert (alt_text(done, "a.docx"), alt_text(done, "b.docx")) == (["Our crest"], ["The old crest"])
    assert "no new answer" in upload(filled) and "cut short" in upload(filled[:-100])


def test_a_static_image_of_a_template_is_shown(reviewed, signed_in_as):
    template = "{% load static %}<img src=\"{% static 'a/pier.png' %}\">\n<img src=\"{% static 'a/map.svg' %}\">"
    review = reviewed({"a/templates/a.html": template, "a/static/a/pier.png": png("navy"), "a/static/a/map.svg": PIER})

    first, second = (signed_in_as("viewer").get(f"{review.get_absolute_url()}fixes/{it}/preview") for it in (1, 2))

    assert Image.open(io.BytesIO(first.content)).getpixel((2, 2)) == (0, 0, 128, 255)
    assert second.text == PIER and second["Content-Security-Policy"].startswith("sandbox;")


def test_a_converted_file_is_handed_over_under_its_new_name(reviewed, signed_in_as, developer):
    review = reviewed({"letter.rtf": LETTER}, "auto")

    archive = signed_in_as("viewer").get(f"{review.get_absolute_url()}downloads/repaired.zip").content

    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["letter.docx"]
    assert [it.path for it in send_repaired(developer, review).inputs.all()] == ["letter.docx"]


def test_questions_can_be_taken_a_file_at_a_time(reviewed, signed_in_as):
    page, client = f"{reviewed(FILES).get_absolute_url()}questions/", signed_in_as("viewer")

    assert [it[0] for it in client.get(page).context["files"]] == ["a.docx", "b.docx", "crew.docx"]
    assert [it.group.paths for it in client.get(page, {"file": "b.docx"}).context["rows"]] == [{"a.docx", "b.docx"}]
    assert "No question is open in this file" in client.get(page, {"file": "gone.docx"}).text


def test_a_question_about_a_pdfs_title_shows_its_first_page(reviewed):
    review = reviewed({"report.pdf": untagged_report()})
    assert fix_of(review, "PDFBP.META.TITLE_PRESENT").picture.read().startswith(b"\x89PNG")


def test_fixes_that_were_not_applied_can_be_listed(reviewed, signed_in_as):
    review = reviewed(FILES)
    refused = fix_of(review, "DOCX-E002")
    review.fixes.filter(pk=refused.pk).update(decision="accepted", problem="It left its finding.")

    listed = signed_in_as("viewer").get(review.get_absolute_url(), {"decision": "not-applied"}).context["page"]

    assert list(listed) == [refused]
