"""Repaired files as downloads. They are submitted markup, so a browser must never display them."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from audits.engine.fixes.diffs import git_patch
from audits.repairs.artifacts import explained, plan_yaml
from audits.repairs.marks import patch_preamble
from audits.repairs.models import FixPlan, Review
from audits.repairs.outcome import new_names_in, verified_outcome
from audits.repairs.reviewing.answers import questions_workbook
from audits.runs.downloads import zipped
from studio.web.downloads import attachment


def review_download(review: Review, name: str) -> HttpResponse:
    run = review.run
    if name == "questions.xlsx":
        return attachment(questions_workbook(review), f"{run.trace.trace_id}-run-{run.number}-{name}")
    if name not in ("fixes.patch", "repaired.zip", "accessibility-enhancement-diff.md"):
        raise Http404
    files = verified_outcome(review).files.select_related("original", "repaired")
    renamed = new_names_in(review)
    if name == "fixes.patch":
        content = patch_preamble(review, (it.path for it in files)) + git_patch(
            {it.path: it.original.read() for it in files},
            {it.path: it.repaired.read() for it in files},
            new_names=renamed,
        )
    elif name == "repaired.zip":
        content = zipped({renamed.get(file.path, file.path): file.repaired.read() for file in files})
    else:
        content = explained(run, list(review.fixes.filter(applied=True).select_related("finding__file"))).encode()
    return attachment(content, f"{run.trace.trace_id}-run-{run.number}-{name}")


def repaired_file(review: Review, path: str) -> HttpResponse:
    file = get_object_or_404(verified_outcome(review).files, path=path)
    return attachment(file.repaired.read(), new_names_in(review).get(path, path))


def plan_download(plan: FixPlan) -> HttpResponse:
    return attachment(plan_yaml(plan), "FixPlan.yaml")
