"""A comparison's exports. They quote submitted files, so a browser must never display them."""

from django.http import Http404, HttpResponse

from compare.engine.report import Artifact, reduce
from compare.exports.artifacts import WHOLE_REPORT, artifacts_of, content_of
from compare.models import Comparison
from compare.runs.lookup import TargetState, get_target, report_of, targets_of
from compare.runs.submit import options_of
from studio.web.downloads import attachment

MEDIA_TYPES = {
    "json": "application/json",
    "markdown": "text/markdown; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def exports_of(target: TargetState) -> list[Artifact]:
    summary = target.summary
    return artifacts_of(target.job.version.reference, summary.has_cells, summary.has_passages) if summary else []


def download(comparison: Comparison, name: str) -> HttpResponse:
    targets = targets_of(comparison)
    offered = [*WHOLE_REPORT, *(artifact for target in targets for artifact in exports_of(target))]
    if not (artifact := next((it for it in offered if it.name == name), None)):
        raise Http404
    if artifact.target_id:  # it does not have to wait for the other targets
        target = get_target(comparison, artifact.target_id)
        result = target.result()
        content = content_of(artifact, reduce(result.source, [result.target], options_of(comparison)), target.narrative)
    else:
        content = content_of(artifact, report_of(comparison), targets[0].narrative)
    return attachment(content, f"{comparison.pk}-{name}", MEDIA_TYPES[artifact.format])
