import io
import random

import pypdfium2
import pytest

from audits.engine.documents import pdf
from audits.engine.documents.pdf.tagger.recognition import is_installed
from audits.repairs.reviewing.decisions import Action, decide
from audits.repairs.reviewing.engine import repairers
from audits.repairs.reviewing.resending import send_repaired
from audits.repairs.reviewing.start import start_review
from audits.tag_editor import drafts
from audits.tag_editor.corrections import ACTIONS
from audits.tag_editor.models import Correction, Draft
from audits.tag_editor.state import state_of
from audits.tag_editor.tasks import taggers
from audits.tag_editor.wording import ROLES
from tests.audits.repairs.samples import fix_of
from tests.audits.repairs.test_documents import letter
from tests.audits.repairs.working import settle_review
from tests.audits.tag_editor.working import do_jobs, opened, untagged_report
from tests.support.pdf import sound

REPORT = untagged_report()


class Editor:
    def __init__(self, client, file):
        self.client, self.file = client, file

    @property
    def blocks(self):
        return [it.block for it in state_of(drafts.draft_of(self.file)).entries]

    def find(self, start):
        return next(it for it in self.blocks if it.text.startswith(start) or it.role == start)

    def post(self, route, **fields):
        seen = {"revision": drafts.draft_of(self.file).revision}
        return self.client.post(f"{self.file.tags_url}{route}/", seen | fields)

    def do(self, action, block=None, **fields):
        return self.post("correct", action=action, block=block.id if block else "", **fields)

    def written(self, action="confirm"):
        self.post("write", action=action)
        do_jobs()
        return self.client.get(f"{self.file.tags_url}tagged.pdf").content


@pytest.fixture(scope="module", autouse=True)
def _children():
    yield
    taggers.close()


@pytest.fixture
def edit(audited, people, signed_in_as):
    def open_editor(data=REPORT):
        run = audited({"report.pdf": data}, trace_id="pr-1")
        return Editor(signed_in_as("developer"), opened(people["developer"], run))

    return open_editor


def test_any_corrections_keep_every_word_can_be_written_and_can_be_undone(edit):
    editor, chance = edit(), random.Random(4)
    history = [editor.blocks]

    def pieces(blocks):
        return sorted((it.page, piece) for top in blocks for it in top.walk() for piece in it.pieces)

    for _ in range(60):
        fields = {name: chance.randint(0, 3) for name in ("level", "to", "before", "rows", "columns")}
        fields |= {"role": chance.choice(list(ROLES)), "alike": chance.choice(["", "on"]), "alt": "A map"}
        action = chance.choice(sorted(ACTIONS.keys() - {"afresh"}))
        block = chance.choice([it for top in editor.blocks for it in top.walk()])
        status = editor.do(action, block, **fields).status_code
        assert status == 200 or (status == 422 and editor.blocks == history[-1])
        history += [editor.blocks] if status == 200 else []
        ids = [it.id for top in history[-1] for it in top.walk()]
        assert pieces(history[-1]) == pieces(history[0]) and len(ids) == len(set(ids))

    assert len(history) > 25 and editor.written().startswith(b"%PDF")
    for earlier in reversed(history[:-1]):
        editor.do("undo")
        assert editor.blocks == earlier
    editor.do("redo")
    assert editor.blocks == history[1]
    editor.do("afresh")
    assert editor.do("redo").status_code == 422


def test_a_page_that_is_out_of_date_changes_nothing(edit):
    editor = edit()
    figure = editor.find("figure")
    editor.do("alt", figure, alt="<b>First</b>")

    late = editor.do("alt", figure, alt="Second", revision=0)
    assert late.status_code == 409 and "&lt;b&gt;First" in late.text and "<b>First" not in late.text
    assert editor.post("write", action="confirm", revision=0).status_code == 409
    assert editor.find("figure").alt == "<b>First</b>"


def test_a_confirmation_ends_with_the_next_correction(edit, audited):
    editor = edit()
    assert "alt text for each figure" in editor.post("write", action="confirm", pdfua="on").text
    assert audited({"a.pdf": editor.written("write")}).files.get().has_unconfirmed_tags
    assert not audited({"a.pdf": editor.written()}).files.get().has_unconfirmed_tags

    editor.do("role", editor.find("Who comes"), role="quote")
    assert editor.client.get(f"{editor.file.tags_url}tagged.pdf").status_code == 302
    editor.post("send")
    assert editor.file.run.trace.runs.count() == 1


def test_work_goes_on_in_a_later_run_of_the_same_file_and_never_replaces_a_newer_one(edit, audited):
    editor = edit()
    first = editor.file.run
    editor.do("alt", editor.find("figure"), alt="A map")
    editor.file = audited({"report.pdf": REPORT}, trace_id="pr-1").files.get()
    editor.do("accept", editor.find("figure"))
    first.delete()
    assert editor.find("figure").alt == "A map"

    editor.written()
    newer = audited({"report.pdf": REPORT + b"\n"}, trace_id="pr-1")
    assert drafts.draft_of(newer.files.get()) is None
    assert "has a newer version" in editor.client.get(editor.post("send").url).text
    editor.file.run.delete()
    assert not Draft.objects.exists() and not Correction.objects.exists()


def test_a_files_own_tags_are_corrected_or_replaced(edit):
    editor = edit(sound().data())
    heading = editor.find("heading")
    editor.do("role", heading, role="paragraph")
    assert (heading.text, "paragraph") in [(it.text, it.role) for it in pdf.outline(editor.written())]
    assert not state_of(drafts.draft_of(editor.file)).inferred

    editor.do("afresh")
    assert state_of(drafts.draft_of(editor.file)).inferred
    editor.do("undo")
    assert editor.find(heading.text).role == "paragraph"


def test_a_table_is_taken_apart_and_made_from_blocks(edit):
    editor = edit()
    editor.do("role", editor.find("table"), role="paragraph")
    editor.do("table", editor.find("Branch"), rows=3, columns=3)
    editor.do("headers", editor.find("table"), rows=1, columns=0)

    cells = [(it.row, it.column, it.text, it.scope) for it in editor.find("table").cells]
    assert cells[2:4] == [(0, 2, "Children", "Column"), (1, 0, "North", "")]
    assert "table" in [it.role for it in pdf.outline(editor.written())]


def test_alt_text_does_not_stay_to_hide_a_paragraphs_words(edit):
    editor = edit()
    block = editor.find("Who comes")
    editor.do("role", block, role="figure")
    editor.do("alt", block, alt="A sign")
    editor.do("role", block, role="paragraph")
    assert editor.find("Who comes").alt == ""


@pytest.mark.skipif(not is_installed(), reason="needs Tesseract")
def test_a_misread_word_of_a_scan_is_corrected(edit):
    picture = pypdfium2.PdfDocument(REPORT)[0].render(scale=0.8, crop=(0, 620, 0, 0)).to_pil()
    picture.save(scan := io.BytesIO(), "PDF", resolution=58)
    editor = edit(scan.getvalue())
    block = next(it for it in editor.blocks if it.doubts and it.role != "artifact")

    assert "Quokka" in editor.do("words", block, **{f"word-{block.doubts[0].piece}": "Quokka"}).text
    assert any("Quokka" in it.text for it in pdf.outline(editor.written()))


def test_bad_input_is_refused_with_its_cause(edit):
    editor = edit()
    figure = editor.find("figure")
    refusals = {
        "no such action": editor.do("explode"),
        "no longer there": editor.do("merge"),
        "control character": editor.do("alt", figure, alt="a\x00b"),
        "not a language tag": editor.do("properties", language="Plain English"),
        "Give a number": editor.do("move", figure, to="²"),
        "Type its alt text": editor.do("accept", figure),
    }
    assert [why for why, it in refusals.items() if it.status_code != 422 or why not in it.text] == []
    assert not Correction.objects.exists()

    broken = edit(b"%PDF-1.7 cut short")
    assert "cannot be edited" in broken.client.get(broken.file.tags_url).text


@pytest.fixture
def two_inferred(edit, audited, people, signed_in_as):
    inferred = edit().written("write")
    run = audited({"a.pdf": inferred, "b.pdf": inferred + b"\n", "c.docx": letter(1, "navy")}, trace_id="drive")
    files = list(run.files.filter(ui_type="pdf").order_by("path"))
    for file in files:
        drafts.start(people["developer"], file)
    do_jobs()
    return run, *(Editor(signed_in_as("developer"), it) for it in files)


def test_confirmed_pdfs_lead_on_to_the_next_and_are_sent_in_one_run(two_inferred, work):
    run, first, second = two_inferred
    assert first.client.get(run.trace.get_absolute_url()).text.count('/tags/">') == 2

    first.written()
    assert f'action="{second.file.tags_url}start/"' in first.client.get(f"{first.file.tags_url}finish/").text
    assert "1 confirmed PDF is ready to send" in first.client.get(run.trace.get_absolute_url()).text
    second.written()
    second.post("send")

    after = work(run.trace.runs.get(number=2))
    assert not any(it.has_unconfirmed_tags for it in after.files.all())
    assert 'id="worklist"' not in first.client.get(run.trace.get_absolute_url()).text


def test_sending_the_fixes_takes_the_tags_that_stand_confirmed(two_inferred, people, request):
    request.addfinalizer(repairers.close)
    (run, confirmed, corrected_since), developer = two_inferred, people["developer"]
    output = confirmed.written()
    corrected_since.written()
    corrected_since.do("role", corrected_since.find("Who comes"), role="quote")
    start_review(developer, run)
    review = settle_review(run)
    decide(developer, review, fix_of(review, "DOCX-E001", "c.docx").number, Action.ACCEPT, "Our crest")

    sent = send_repaired(developer, settle_review(run))

    assert sent.inputs.get(path="a.pdf").blob.read() == output
    assert sent.inputs.get(path="b.pdf").blob == corrected_since.file.source
