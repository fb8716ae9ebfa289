"""Repaired files as downloads. They are submitted markup, so a browser must never display them."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from audits.engine.fixes.diffs import git_patch
from audits.repairs.artifacts import explained, plan_yaml
from audits.repairs.marks import patch_preamble
from audits.repairs.models import FixPlan, Review
from audits.repairs.outcome import verified_outcome
from audits.runs.downloads import zipped
from studio.web.downloads import attachment


def review_download(review: Review, name: str) -> HttpResponse:
    run = review.run
    if name not in ("fixes.patch", "repaired.zip", "accessibility-enhancement-diff.md"):
        raise Http404
    files = verified_outcome(review).files.select_related("original", "repaired")
    if name == "fixes.patch":
        content = patch_preamble(review) + git_patch(
            {it.path: it.original.read() for it in files}, {it.path: it.repaired.read() for it in files}
        )
    elif name == "repaired.zip":
        content = zipped({file.path: file.repaired.read() for file in files})
    else:
        content = explained(run, list(review.fixes.filter(applied=True).select_related("finding__file"))).encode()
    return attachment(content, f"{run.trace.trace_id}-run-{run.number}-{name}")


def repaired_file(review: Review, path: str) -> HttpResponse:
    return attachment(get_object_or_404(verified_outcome(review).files, path=path).repaired.read(), path)


def plan_download(plan: FixPlan) -> HttpResponse:
    return attachment(plan_yaml(plan), "FixPlan.yaml")
