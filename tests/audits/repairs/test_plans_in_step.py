"""A plan keeps in step with its review, its file's name, and what people have found."""

import io

import docx
import pytest

from audits.gate.ruling import ruling_of
from audits.repairs.reviewing.decisions import Action, decide
from audits.repairs.reviewing.start import start_review
from audits.traces.triage import answers
from tests.support.results import form


def untitled():
    document, file = docx.Document(), io.BytesIO()
    document.core_properties.language = "en-GB"
    document.add_heading("Ferry times", 1)
    document.add_paragraph("The boat leaves the pier at ten.")
    document.save(file)
    return file.getvalue()


def test_accepting_its_fixes_resolves_a_plan_until_they_are_taken_back(reviewed, settle, developer, signed_in_as):
    review = reviewed({"times.docx": untitled()}, "fe-support")
    fix, trace = review.fixes.get(), review.run.trace

    decide(developer, review, fix.number, Action.ACCEPT, "Ferry times")
    settle(review.run)
    assert trace.fix_plans.get().state == "resolved"
    assert trace.fix_plans.get().get_absolute_url() in signed_in_as("viewer").get(trace.get_absolute_url()).text

    decide(developer, review, fix.number, Action.REJECT, seen=review.fixes.get().revision)
    settle(review.run)
    assert trace.fix_plans.get().state == "issued"


def test_a_plan_follows_its_renamed_file(reviewed):
    content = untitled()
    reviewed({"times.docx": content}, "fe-support", trace_id="t")
    review = reviewed({"ferries.docx": content}, "fe-support", trace_id="t", remove=["times.docx"])
    assert list(review.run.trace.fix_plans.values_list("path", "state")) == [("ferries.docx", "issued")]


@pytest.mark.parametrize("passes", [True, False])
def test_an_answer_makes_nothing_new_in_the_next_run(judged, developer, passes):
    asked = form("a.html", "x", kind="needs_review")
    answers.settle(developer, judged(asked, trace_id="t").findings.get(), passes, "Listened to it")
    run = judged(asked, trace_id="t")
    assert (run.findings.get().change, ruling_of(run).delta.new, run.allows_merge) == ("persistent", 0, passes)


def test_what_a_person_fails_gets_a_plan_before_or_after_the_review_began(audited, settle, developer):
    document = docx.Document(io.BytesIO(untitled()))
    document.core_properties.title = "Ferry times"
    document.add_paragraph().add_run("Hidden fare").font.color.rgb = docx.shared.RGBColor(255, 255, 255)
    document.save(file := io.BytesIO())
    run = audited({"a.docx": file.getvalue(), "b.docx": file.getvalue()})
    first, second = run.findings.filter(rule_id="OFFICE-X001", kind="review")

    answers.settle(developer, first, False, "It cannot be seen")
    start_review(developer, run)
    settle(run)
    answers.settle(developer, second, False, "It cannot be seen")

    assert sorted(run.trace.fix_plans.values_list("path", flat=True)) == ["a.docx", "b.docx"]
