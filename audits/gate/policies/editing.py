"""Changing a policy in Settings, and trying it on recent traces first."""

from difflib import unified_diff
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from audits.analysis.policy.reading import read_layer
from audits.analysis.report import Report
from audits.engine.config import CONFIG_NAME
from audits.gate.baselines.choosing import baseline_for
from audits.gate.in_force import decisions_on
from audits.gate.judging import judge_evidence, kept_evidence
from audits.gate.policy_sources import PROJECT_POLICY, TENANT_POLICY, policy_from, sources_of
from audits.gate.ruling import ruling_in
from audits.gate.settings_files import trusted_files
from audits.gate.standing import standing_of
from audits.models import Run, Trace
from studio.audit_log import trail
from studio.projects.access import Actor, require_admin
from studio.projects.models import Project, Tenant

TRACES_TRIED = 10


class Trial(NamedTuple):
    trace: Trace
    before: str
    after: str
    report: Report
    needs_new_audit: bool  # the policy asks for more than the run looked at


@transaction.atomic
def save_policy(actor: Actor, owner: Project | Tenant, text: str, based_on: str, why: str = "") -> None:
    """`based_on` is the text that the editor started from. Raises SettingError."""
    require_admin(actor, owner)
    name = TENANT_POLICY if isinstance(owner, Tenant) else PROJECT_POLICY
    read_layer(text, name)
    row = type(owner).objects.filter(pk=owner.pk)
    current = row.select_for_update(no_key=True).values_list("policy", flat=True).get()
    if current == text:
        return
    if current != based_on:
        raise ValidationError("Someone else changed this policy meanwhile. Copy your text, then load the page again.")
    row.update(policy=text)
    changes = list(unified_diff(current.splitlines(), text.splitlines(), lineterm="", n=0))[2:]
    changes = [line for line in changes if not line.startswith("@@")]
    trail.append(actor, owner, "PolicyChanged", "\n".join([f"Changed {name}.", *changes]), why)


def try_policy(actor: Actor, owner: Project | Tenant, text: str) -> list[Trial]:
    """What the latest run of each recent trace would get. It saves nothing. Raises SettingError."""
    require_admin(actor, owner)
    is_tenants = isinstance(owner, Tenant)
    read_layer(text, TENANT_POLICY if is_tenants else PROJECT_POLICY)
    runs = Run.objects.filter(**{"trace__project__tenant" if is_tenants else "trace__project": owner})
    recent = runs.filter(pk__in=Trace.objects.values("latest_run")).exclude(evidence=None).order_by("-pk")
    trials = []
    for run in recent.select_related("trace__project__tenant")[:TRACES_TRIED]:
        project = run.trace.project  # this run's own copy, which is never saved
        (project.tenant if is_tenants else project).policy = text
        policy = policy_from(sources_of(project, trusted_files(project).get(CONFIG_NAME)), run.environment)
        evidence = kept_evidence(run)
        assert evidence is not None
        if evidence.baseline:  # what it forgives depends on the policy
            evidence.baseline = baseline_for(run, evidence.results, policy)
        report = judge_evidence(run, evidence, decisions_on(run), policy)
        tests_more = policy.standard == "wcag22aaa" != run.standard or not all(map(policy.excludes, run.excluded))
        trials.append(Trial(run.trace, standing_of(run).ruling.status, ruling_in(report).status, report, tests_more))
    return trials
