"""What a worker does with a rewrite: ask the model, then audit its answer among the run's other files."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from audits.ai_drafts.models import Rewrite
from audits.ai_drafts.rewriting.cautions import cautions_about
from audits.ai_drafts.rewriting.content import file_in, in_place_of, text_for_model
from audits.ai_drafts.rewriting.differences import trial_of
from audits.analysis.report import Report
from audits.engine.documents.formats import kind_of
from audits.engine.errors import FileError
from audits.engine.findings import Audit, FileResult
from audits.gate.in_force import decisions_on
from audits.gate.judging import gather_evidence, judge_evidence, kept_evidence
from audits.models import FindingKind, Run
from audits.runs.execute import SILENCE_LIMIT_SECONDS, engine_request, engines
from audits.shared.rows import storable
from studio.files.blobs import store_blobs
from studio.files.errors import UploadRefused
from studio.jobs.lease import Lease
from studio.llm.asking import ask
from studio.llm.errors import ModelFailed
from studio.llm.prompts import Prompt, as_data

FINDINGS_SENT = 30
FINDING_LENGTH = 400
TASK = (
    "You edit one source file of a web application so that it meets WCAG 2.2 AA, as the instruction asks. "
    "Change as little as you can. Keep all template syntax, bindings, names, ids, text and addresses as they are. "
    "Add no script and no address. Prefer native HTML to ARIA. Never hide or delete something to silence a finding. "
    "Answer with the whole file in one fenced code block, and nothing else."
)


def rewrite_and_audit(lease: Lease[Rewrite]) -> None:
    rewrite, run = lease.job, lease.job.run
    evidence = kept_evidence(run) if run and run.pk == rewrite.trace.latest_run_id else None
    if run is None or evidence is None:
        raise ModelFailed("The files were sent again meanwhile. Ask on the trace’s latest run.")
    original = rewrite.original.read()
    content = rewrite.content.read() if rewrite.content else _written(lease, run, original)
    try:
        audited = _audit_with(run, rewrite.path, content)
    except UploadRefused as error:  # the worker's disk is full, say
        raise ModelFailed(str(error)) from error

    before = {file.path: file for file in evidence.results}
    after = before | {file.path: file for file in audited}
    cautions = cautions_about(text_for_model(original), text_for_model(content))
    trial = trial_of(rewrite.path, _judged(run, before), _judged(run, after), cautions)
    with lease.finishing(result=storable(msgspec.to_builtins(trial))):
        message = (
            f"A model-written {rewrite.path} waits for a person. "
            f"Findings: {len(trial.gone):,} gone, {len(trial.come):,} new."
        )
        run.record("ModelRewriteProposed", message, rewrite=rewrite.number, model=rewrite.written_by)


def _written(lease: Lease[Rewrite], run: Run, original: bytes) -> bytes:
    """Asks the model and stores its answer at once, so that a crash in the audit does not repeat the request."""
    rewrite = lease.job
    text = file_in(ask(lease, _prompt(rewrite, run, original)))
    if text is None:
        raise ModelFailed("The model did not answer with a file.")
    content = in_place_of(original, text)
    try:
        if text_for_model(content).split() == text_for_model(original).split():
            raise ModelFailed("The model gave the file back unchanged.")
    except FileError as error:
        raise ModelFailed("The model did not answer with a file.") from error
    [blob] = store_blobs(rewrite.project.tenant, [content])
    with lease.writing(content=blob):
        return content


def _prompt(rewrite: Rewrite, run: Run, original: bytes) -> Prompt:
    file = run.files.get(path=rewrite.path)
    findings = file.findings.filter(kind=FindingKind.VIOLATION).order_by("number")[:FINDINGS_SENT]
    listed = [f"Line {it.line}: {it.details.message} {it.details.suggestion}"[:FINDING_LENGTH] for it in findings]
    parts = [
        as_data("findings", "\n".join([f"{file.path} ({file.ui_type})", *listed])),
        as_data("file", text_for_model(original)),
        f"Instruction: {rewrite.instruction}",
    ]
    return Prompt(TASK, "\n\n".join(parts))


def _audit_with(run: Run, path: str, content: bytes) -> list[FileResult]:
    """Audits all markup with the rewrite in place, since the file may be another's layout or include."""
    with engine_request(run) as request:
        copy = Path(request["root"], path)
        copy.unlink()
        copy.write_bytes(content)
        missing = set(run.inputs.filter(blob=None).values_list("path", flat=True))
        request["paths"] = [it for it in request["paths"] if not kind_of(it) and it not in missing]
        request["options"] = replace(request["options"], pictures=False, views=0)
        return msgspec.convert(engines.call(request, lambda _: None, SILENCE_LIMIT_SECONDS), Audit).files


def _judged(run: Run, results: dict[str, FileResult]) -> Report:
    return judge_evidence(run, gather_evidence(run, list(results.values())), decisions_on(run))
