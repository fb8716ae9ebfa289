"""Repaired files as downloads. They are submitted markup, so a browser must never display them."""

import posixpath

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from audits.drafts.marks import patch_preamble
from audits.engine.fixes.diffs import git_patch
from audits.repairs.artifacts import explained, plan_yaml
from audits.repairs.models import FixPlan, Review
from audits.repairs.reviewing.outcome import verified_outcome
from audits.runs.downloads import zipped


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
        content = explained(run, list(review.fixes.filter(verified=True).select_related("finding__file"))).encode()
    return attachment(f"{run.trace.trace_id}-run-{run.number}-{name}", content)


def repaired_file(review: Review, path: str) -> HttpResponse:
    return attachment(path, get_object_or_404(verified_outcome(review).files, path=path).repaired.read())


def plan_download(plan: FixPlan) -> HttpResponse:
    return attachment("FixPlan.yaml", plan_yaml(plan))


def attachment(path: str, content: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, posixpath.basename(path))}
    return HttpResponse(content, content_type="application/octet-stream", headers=headers)
