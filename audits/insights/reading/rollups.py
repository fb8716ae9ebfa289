"""Which rollups speak for a project: its target branch's, and those of its folders."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.settings import InsightSettings
from audits.analysis.report import RemediationDelta, added_up
from audits.gate.listing import Listed, listed_branch
from audits.insights.filters import NO_BRANCH, Filters
from audits.insights.models import FileState, Rollup
from audits.models import Status
from studio.phrases import counted
from studio.projects.models import Project

BRANCHES_OFFERED = 50
FACTS = msgspec.msgpack.Decoder(FileFacts)
IS_TARGET = Q(branch__name=F("branch__project__target_branch"))
PREFERENCE = Case(When(IS_TARGET, then=0), When(branch__name="", then=1), default=2)
WORST_FIRST = (Status.BLOCKED, Status.INCOMPLETE, Status.OVERRIDE, Status.WARNED, Status.PASSED)


@dataclass(eq=False)
class Rollups:
    """One project's rollups, read as one. Where there are several, a folder's files are named with their folder."""

    parts: Sequence[Rollup]  # the branch first, if there is one

    @property
    def project(self) -> Project:
        return self.parts[0].branch.project

    @property
    def files(self) -> QuerySet[FileState]:
        return FileState.objects.filter(rollup__in=self.parts)

    @property
    def insight_settings(self) -> InsightSettings:
        return self.parts[0].insight_settings

    @property
    def updated_at(self) -> datetime:
        return max(it.updated_at for it in self.parts)

    @property
    def branch_name(self) -> str:
        return self.parts[0].branch.name

    @property
    def is_side_branch(self) -> bool:
        return self.parts[0].is_side_branch

    @property
    def label(self) -> str:
        folders = [it.branch.folder for it in self.parts if not it.branch.name]
        named = folders if len(folders) <= 1 else [counted(len(folders), "folder")]
        return " and ".join(filter(None, [self.branch_name, *named]))

    @cached_property
    def verdict(self) -> Listed:
        """That of the part that stands worst."""
        verdicts = [(listed_branch(it.branch), it.branch) for it in self.parts]
        worst, branch = min(verdicts, key=lambda it: (it[0].approved, WORST_FIRST.index(Status(it[0].status))))
        return worst._replace(reason=f"{branch}: {worst.reason}") if len(verdicts) > 1 else worst

    @property
    def baseline(self) -> str:
        """What `delta` is counted from."""
        compared = [it for it in self.parts if it.baseline]
        if len(self.parts) == 1 or not compared:
            return self.parts[0].baseline
        return "the audit before, in " + ", ".join(str(it.branch) for it in compared)

    @property
    def delta(self) -> RemediationDelta:
        compared = [it for it in self.parts if it.baseline] or self.parts
        return added_up([msgspec.convert(it.delta, RemediationDelta) for it in compared])

    def path_of(self, rollup_id: int, path: str) -> str:
        return path if "://" in path else self._prefixes[rollup_id] + path

    def facts_of(self, rollup_id: int, packed: bytes | memoryview) -> FileFacts:
        facts = FACTS.decode(packed)
        if self._prefixes[rollup_id]:
            facts.path = self.path_of(rollup_id, facts.path)
            facts.uses = [self.path_of(rollup_id, it) for it in facts.uses]
            for fault in facts.faults:
                fault.reaches = tuple(self.path_of(rollup_id, it) for it in fault.reaches)
        return facts

    @cached_property
    def _prefixes(self) -> dict[int, str]:
        return {it.pk: f"{it.branch.folder}/" if it.branch.folder and len(self.parts) > 1 else "" for it in self.parts}


def rollups_of(projects: QuerySet[Project], filters: Filters, defer: Sequence[str] = ()) -> list[Rollups]:
    """For each of the projects that has any."""
    rollups = Rollup.objects.filter(branch__project__in=projects, environment=filters.environment)
    if filters.source:
        rollups = rollups.filter(branch__name="", branch__folder=filters.source)
    elif filters.branch:
        rollups = rollups.filter(branch__name="" if filters.branch == NO_BRANCH else filters.branch)
    else:
        # A side branch speaks only where there is nothing else. An upload of changes to the target is like one.
        candidates = Rollup.objects.filter(branch__project=OuterRef("pk"), environment=filters.environment)
        best = Subquery(candidates.order_by(PREFERENCE, "-updated_at", "-pk").values("pk")[:1])
        is_folder = Q(branch__name="") & ~Q(baseline=F("branch__project__target_branch"))
        rollups = rollups.filter(is_folder | Q(pk__in=projects.annotate(rollup=best).values("rollup")))
    by_project = defaultdict(list)
    ordered = rollups.order_by("branch__project__name", "branch__project", "branch__folder")
    for rollup in ordered.select_related("branch__project__tenant", "run__trace__project__tenant").defer(*defer):
        by_project[rollup.branch.project_id].append(rollup)
    return [Rollups(parts) for parts in by_project.values()]


def rollup_of(project: Project, filters: Filters) -> Rollups | None:
    return next(iter(rollups_of(Project.objects.filter(pk=project.pk), filters, defer=["slices"])), None)


def branch_choices(project: Project) -> dict[str, str]:
    rollups = Rollup.objects.filter(branch__project=project, environment="").order_by(PREFERENCE, "-updated_at")
    names = rollups.exclude(branch__name="").values_list("branch__name", flat=True)[:BRANCHES_OFFERED]
    return {"": "Default"} | {name: name for name in names}


def folder_choices(project: Project) -> dict[str, str]:
    names = project.branches.filter(name="").order_by("folder").values_list("folder", flat=True)
    return {"": "All"} | {name: name for name in names}


def environment_choices(projects: QuerySet[Project]) -> dict[str, str]:
    names = Rollup.objects.filter(branch__project__in=projects).values_list("environment", flat=True).distinct()
    return {name: name for name in sorted({"", *names})} | {"": "Any"}
