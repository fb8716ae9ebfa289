import io
import json
import random
from datetime import timedelta

import docx
import pytest
from django.utils import timezone

from audits.captures.models import StoredView
from audits.engine.chunks.lazy_workspace import LazyWorkspace
from audits.engine.chunks.messages import Listing
from audits.engine.workspace import Workspace
from audits.models import Run, RunChunk
from audits.runs.chunks import split
from studio.files.blobs import delete_unused_blobs
from studio.files.models import Blob
from studio.jobs.lease import Lease, LeaseLost
from studio.jobs.queues import Queue
from studio.jobs.sweeper import sweep
from tests.support.samples import CLEAN, NO_ALT, write_folder
from tests.support.turns import claim_next, do, do_all

pytestmark = pytest.mark.usefixtures("work")  # which closes the engines


def untitled_document():
    stream = io.BytesIO()
    document = docx.Document()
    document.add_paragraph("Opening hours")
    document.save(stream)
    return stream.getvalue()


def page(content):
    return '{% extends "base.html" %}{% block main %}' + content + "{% endblock %}"


SHOP = {
    "templates/base.html": (
        '<!doctype html><html lang="en"><head><title>Shop</title><link rel="stylesheet" href="/css/site.css"></head>'
        '<body><main><h1>Shop</h1><img src="logo.png" width="30" height="30">{% block main %}{% endblock %}</main>'
        "</body></html>"
    ),
    "templates/a.html": page('{% include "search.html" %}<p class="faint">Since 1990</p>'),
    "templates/b.html": page("<p>Nothing of its own</p>"),
    "templates/c.html": page('{% include "search.html" %}<button></button><button></button>'),
    "templates/d.html": page('{% include "unsent.html" %}'),
    "templates/search.html": '<input name="query">',
    # No page shows these two, so the join must.
    "templates/hen.html": '{% if a %}{% include "egg.html" %}{% endif %}<a href="/hen"></a>',
    "templates/egg.html": '{% if b %}{% include "hen.html" %}{% endif %}<a href="/egg"></a>',
    "css/site.css": "body { color: #000; background: #fff }\n.faint { color: #ccc }\n",
    "files/hours.docx": untitled_document(),
    "files/broken.pdf": "not a PDF",
    "files/off/skipped.docx": untitled_document(),
    "files/off/.a11y-office-config.json": '{"docx": {"enabled": false}}',
}
DOCUMENTS = {f"{number}.docx": untitled_document() for number in range(3)}


@pytest.fixture(autouse=True)
def small_chunks(settings):
    settings.CHUNK_FILES = 2


def outcome_of(run):
    run = Run.objects.get(pk=run.pk)
    report = json.loads(run.report.read())
    return {
        "report": {key: value for key, value in report.items() if key != "metadata"},
        "rows": list(run.findings.order_by("number").values_list("fingerprint", "data", "picture__sha256")),
        "views": set(StoredView.objects.filter(file__run=run).values_list("file__path", "layout__sha256")),
        "files": (run.files_done, run.files_total),
    }


def events_of(run):
    return list(run.trace.timeline.events.order_by("pk").values_list("name", flat=True))


def test_chunks_done_in_any_order_give_the_report_of_one_process(queue, work, other_project, monkeypatch):
    monkeypatch.setattr("audits.runs.execute.VIEWS_PER_RUN", 3)
    asked = {"trace_id": "pr-1", "quick": True, "unreadable": {"lost.html": "It was locked."}}
    whole = work(queue(SHOP, to=other_project, **asked))
    chunked = queue(SHOP, **asked)

    do(claim_next())
    for chunk in list(chunked.chunks.order_by("-number")):
        do(Lease.claim(RunChunk, chunk.pk))
    do_all()

    assert outcome_of(chunked) == outcome_of(whole)
    found = {(it.file.path, it.rule_id): it for it in chunked.findings.all()}
    assert found["templates/search.html", "label"].data["reaches"] == ["templates/a.html", "templates/c.html"]
    assert found["templates/base.html", "image-alt"].picture
    assert {("templates/a.html", "color-contrast"), ("templates/egg.html", "link-name")} <= set(found)
    assert events_of(chunked) == events_of(whole)
    assert not RunChunk.objects.exists()


def test_a_shared_file_gets_no_more_pictures_than_in_one_process(queue, work, other_project):
    images = "".join(f'<img src="{{0}}{number}.png" width="9" height="9">' for number in range(22))
    files = {
        "a.html": '{% include "left.html" %}',
        "b.html": CLEAN,
        "c.html": '{% include "right.html" %}',
        "left.html": '{% include "base.html" %}',
        "right.html": '{% extends "base.html" %}{% block one %}{% endblock %}',
        "base.html": "{% block one %}" + images.format("a") + "{% endblock %}" + images.format("b"),
    }
    whole = work(queue(files, to=other_project, quick=True))
    chunked = queue(files, quick=True)

    do_all()

    pictured = [set(it.findings.exclude(picture=None).values_list("fingerprint")) for it in (whole, chunked)]
    assert pictured[0] == pictured[1]
    assert (len(pictured[0]), chunked.findings.filter(rule_id="image-alt").count()) == (40, 44)


def test_a_chunk_reads_only_the_files_that_it_needs(queue, monkeypatch):
    run = queue({f"{number}.html": f"<p>{number}</p>" for number in range(30)} | {"unused.css": "p {}"}, quick=True)
    do(claim_next())
    read, pieces = [], Blob.pieces
    monkeypatch.setattr(Blob, "pieces", lambda blob: read.append(blob.pk) or pieces(blob))

    do(claim_next())

    assert set(run.inputs.filter(blob__in=read).values_list("path", flat=True)) == {"0.html", "1.html"}
    assert Run.objects.values_list("state", "files_done").get() == ("running", 2)


def test_documents_and_pages_wait_in_their_own_queues(queue):
    documents, mixed = queue(DOCUMENTS), queue(DOCUMENTS | {"a.html": CLEAN}, quick=True)

    do_all([Queue.DOCUMENT])
    assert [Run.objects.get(pk=it.pk).state for it in (documents, mixed)] == ["finished", "queued"]
    do_all([Queue.BROWSER])
    assert set(mixed.chunks.filter(state="queued").values_list("queue", flat=True)) == {"document"}
    do_all()
    assert mixed.files.count() == 4


def test_a_chunk_whose_worker_died_is_done_again_and_counted_once(queue):
    run = queue(DOCUMENTS)
    do(claim_next())
    late = claim_next()
    RunChunk.objects.filter(state="running").update(lease_expires_at=timezone.now() - timedelta(seconds=1))
    sweep()

    do(claim_next())
    with pytest.raises(LeaseLost):
        do(late)
    assert Run.objects.values_list("state", "files_done", "attempts").get() == ("running", 2, 1)
    do_all()

    assert run.files.count() == 3
    assert [events_of(run).count(name) for name in ("AuditInterrupted", "A11yLintResultsGenerated")] == [1, 1]


def test_a_second_join_stores_nothing(queue, monkeypatch):
    run = queue(DOCUMENTS)
    for _ in range(3):
        do(claim_next())
    join = claim_next()
    second = Lease(RunChunk.objects.select_related("run").get(pk=join.job.pk))
    monkeypatch.setattr(Run, "drop_chunks", lambda _run: None)  # as if the first worker died just then
    do(join)

    with pytest.raises(LeaseLost):
        do(second)
    assert (run.files.count(), events_of(run).count("A11yLintResultsGenerated")) == (3, 1)


def test_a_chunk_that_is_given_up_ends_its_run_as_incomplete(queue, django_capture_on_commit_callbacks):
    queue(DOCUMENTS)
    do(claim_next())

    with django_capture_on_commit_callbacks(execute=True):
        claim_next().fail("The disk is full.")

    assert Run.objects.values_list("state", "status", "error").get() == ("failed", "incomplete", "The disk is full.")
    assert not RunChunk.objects.exists()


def test_pictures_that_wait_for_the_join_are_not_deleted_as_unused(queue, project):
    run = queue({"a.html": NO_ALT, "b.html": CLEAN, "c.html": CLEAN}, quick=True)
    for _ in range(2):
        do(claim_next())

    Blob.objects.update(stored_at=timezone.now() - timedelta(days=2))
    delete_unused_blobs(project.tenant)
    do_all()

    assert run.findings.get().picture.read().startswith(b"\x89PNG")


@pytest.mark.parametrize("seed", range(20))
def test_cutting_keeps_every_file_in_order_and_within_the_limits(seed, settings):
    chance = random.Random(seed)
    settings.CHUNK_FILES = chance.randint(1, 9)
    sizes = {str(number): chance.choice([0, 10, split.CHUNK_BYTES // 3, split.CHUNK_BYTES + 1]) for number in range(40)}

    pieces = list(split.cut(sizes, sizes))

    assert [path for piece in pieces for path in piece] == list(sizes)
    assert all(1 <= len(piece) <= settings.CHUNK_FILES for piece in pieces)
    assert all(len(piece) == 1 or sum(map(sizes.get, piece)) <= split.CHUNK_BYTES for piece in pieces)


@pytest.mark.parametrize("subject", ["", ".", "a", "a/", "a/b.css", "a/../top.html", "a/c", "../top.html", "x"])
def test_a_lazy_workspace_answers_as_a_whole_one(tmp_path, subject):
    files = {"top.html": "1", "a/b.css": "2", "a/c/d.css": "3", "a/z.css": "4"}
    whole = Workspace(write_folder(tmp_path / "whole", files))
    (root := tmp_path / "lazy").mkdir()
    lazy = LazyWorkspace(root, Listing(paths=set(files)), lambda path: write_folder(root, {path: files[path]}))

    for kind in ("listing", "exists"):
        assert lazy.answer(f"{kind}:{subject}") == whole.answer(f"{kind}:{subject}")
