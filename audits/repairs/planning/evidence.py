"""Whether a later run shows that a plan's findings were fixed, rather than only gone from sight."""

import re
from collections.abc import Iterable

from audits.analysis.baseline import CRITERIA_BY_CHECK, KnownFile, as_known, compare, identity
from audits.analysis.coverage import unread_styles
from audits.analysis.report import SEVERITIES_BY_PROFILE
from audits.engine.documents.formats import kind_of
from audits.engine.errors import FileError
from audits.engine.findings import FileResult, Finding
from audits.engine.source import decode
from audits.gate.judging import kept_evidence
from audits.models import Run
from audits.repairs.models import FixPlan, Variant
from audits.traces.document_preview import outline_of
from studio.files.models import Blob

DEPENDS_ON_STYLES = {criterion for criteria in CRITERIA_BY_CHECK.values() for criterion in criteria} - {"2.1.2"}
STYLES = re.compile(r"<style\b|\.(?:css|s[ac]ss|less)\b", re.IGNORECASE)
# What a fix changes: the names of elements and attributes, and styles. What names or links something stays.
NOT_CONTENT = re.compile(r"<style\b[^<]*|</?[\w:.-]+|\b(?:style|class|role|type)=(?:\"[^\"]*\"|'[^']*')|[\w:.-]+=")
OTHER_FILES_COMPARED = 20
SHARE_KEPT = 0.5


def is_fixed_in(run: Run, result: FileResult, plan: FixPlan) -> bool:
    """`result` is what the engine found in the plan's file, before any override or policy set findings aside."""
    findings = [task.finding for task in plan.task_list]
    if run.quick > plan.run.quick or any(it.severity not in SEVERITIES_BY_PROFILE[run.profile] for it in findings):
        return False
    known = KnownFile(path=plan.path, findings=[as_known(it) for it in findings])
    if len(compare(result, known, run.standard).fixed) < len(findings) or _has_others_like(findings, result, plan):
        return False
    before, after = _source(plan.run, plan.path), _source(run, result.path)
    if before is None or after is None:
        return False
    if any(DEPENDS_ON_STYLES.intersection(it.wcag) for it in findings) and _lost_styles(plan, result, before, after):
        return False
    return is_version_of(plan, after)


def is_version_of(plan: FixPlan, sent: Blob) -> bool:
    """A fixed file keeps most of the words that set it apart from the trace's other files. Another file does not."""
    before = _source(plan.run, plan.path)
    if before is None or Variant.objects.filter(content=sent).exists():  # a variant is meant to replace it
        return True
    words = _words(plan.path, before)
    others = plan.run.files.filter(ui_type=plan.ui_type).exclude(path=plan.path).exclude(source=None)
    shared = [] if kind_of(plan.path) else others.select_related("source").order_by("path")[:OTHER_FILES_COMPARED]
    own = words.difference(*(_words(it.path, it.source) for it in shared if it.source))
    # A few words say too little: the fix itself may have taken them.
    words = own if len(own) > len(plan.tasks) else words
    is_unreadable = not kind_of(plan.path) and not _text(sent)  # its audit will say so, and resolve nothing
    return is_unreadable or len(words & _words(plan.path, sent)) >= SHARE_KEPT * len(words)


def _has_others_like(findings: Iterable[Finding], result: FileResult, plan: FixPlan) -> bool:
    """A rewritten element has a new fingerprint, so a new finding of one of the plan's rules counts as its own."""
    rules = {it.rule_id for it in findings}
    known = set(map(identity, plan.run.findings.filter(file__path=plan.path).values_list("fingerprint", flat=True)))
    found = (*result.violations, *result.suppressed)
    return any(it.rule_id in rules and identity(it.fingerprint) not in known for it in found)


def _lost_styles(plan: FixPlan, result: FileResult, before: Blob, after: Blob) -> bool:
    evidence = kept_evidence(plan.run)
    earlier = [it for it in (evidence.results if evidence else []) if it.path == plan.path]
    if set(unread_styles(result)).difference(*map(unread_styles, earlier)):
        return True
    return len(STYLES.findall(_text(after))) < len(STYLES.findall(_text(before)))


def _source(run: Run, path: str) -> Blob | None:
    file = run.files.filter(path=path).select_related("source").first()
    return file.source if file else None


def _words(path: str, source: Blob) -> set[str]:
    if kind := kind_of(path):
        try:
            text = " ".join(entry.text for entry in outline_of(source, kind))
        except FileError:
            text = ""
    else:
        text = NOT_CONTENT.sub(" ", _text(source))
    return set(re.findall(r"\w{2,}", text.casefold()))


def _text(source: Blob) -> str:
    try:
        return decode(source.read()).text
    except FileError:
        return ""
