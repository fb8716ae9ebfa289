"""Accepted debt: `gateOn: new` forgives the first baseline's findings and those a person accepts, and no others."""

from collections.abc import Mapping

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from audits.analysis.baseline import Known, KnownFile, compare, identity
from audits.analysis.policy.model import Rules
from audits.analysis.unread import NOT_AUDITED
from audits.engine.findings import Change, FileResult
from audits.models import BranchFile
from studio.audit_log import trail
from studio.phrases import counted
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role


def note_arrivals(row: BranchFile, result: FileResult, now: KnownFile, standard: str) -> None:
    """Records which findings came to a file since it was first audited. Call it before `row` is updated."""
    before = msgspec.convert(row.known, KnownFile) if row.known else KnownFile(path=now.path)
    before.findings = [replace(it, arrived_as=row.unforgiven.get(identity(it.fingerprint))) for it in before.findings]
    # A finding that the profile hides, or that was not looked for, is not in the result.
    earlier = {identity(it.fingerprint): it.arrived_as or "persistent" for it in before.findings}
    changes = compare(result, before, standard).changes
    present = {identity(it.fingerprint): it.fingerprint for it in now.findings}
    if not row.unforgiven:
        row.forgiven_score = before.score
    row.unforgiven = {
        name: change
        for name, fingerprint in present.items()
        if (change := changes.get(fingerprint) or earlier.get(name, "new")) != "persistent"
    }
    # A run that was compared with a pinned baseline knows nothing of the branch's own fixes.
    gone = [*before.fixed, *(it.fingerprint for it in before.findings if it.rule_id != NOT_AUDITED), *now.fixed]
    now.fixed = list({identity(it): it for it in gone if identity(it) not in present}.values())


def as_baseline(row: BranchFile, rules: Rules) -> KnownFile:
    known = msgspec.convert(row.known, KnownFile)
    if rules.gate_on == "new" and row.unforgiven:
        known.score = row.forgiven_score
    return without_forgiving(known, row.unforgiven, rules)


def without_forgiving(
    known: KnownFile, arrivals: Mapping[str, Change], rules: Rules, excuses: bool = True
) -> KnownFile:
    """A finding stays new or regressed wherever becoming persistent would let it through."""
    kept = {condition.change for condition in rules.block_on}
    if excuses and rules.gate_on == "new":
        kept |= {"new", "regressed"}

    def marked(finding: Known) -> Known:
        change = arrivals.get(identity(finding.fingerprint))
        return replace(finding, arrived_as=change if change in kept else None)

    # An unread file is excused by being listed at all.
    findings = [it for it in map(marked, known.findings) if not (it.arrived_as and it.rule_id == NOT_AUDITED)]
    return replace(known, findings=findings)


def count_unforgiven(project: Project) -> int:
    return sum(map(len, _owing(project).values_list("unforgiven", flat=True)))


@transaction.atomic
def accept_as_debt(actor: Actor, project: Project, why: str) -> int:
    """Forgives all that the target branch has now, in later runs. Returns how many findings that adds."""
    require_role(actor, project, Role.PRODUCT_OWNER)
    lock_project(project)
    if count := count_unforgiven(project):
        _owing(project).update(unforgiven={})
        what = f"Accepted {counted(count, 'finding')} on {project.target_branch} into the baseline."
        trail.append(actor, project, "BaselineChanged", what, why)
    return count


def _owing(project: Project) -> QuerySet[BranchFile]:
    return BranchFile.objects.filter(branch__project=project, branch__name=project.target_branch).exclude(unforgiven={})
