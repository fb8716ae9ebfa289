"""Which rollup speaks for a project."""

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When

from audits.insights.filters import NO_BRANCH, Filters
from audits.insights.models import Rollup
from studio.projects.models import Project

BRANCHES_OFFERED = 50
# The target branch; until it has been audited, the uploads that named no branch; else the branch audited last.
PREFERENCE = Case(
    When(branch__name=F("branch__project__target_branch"), then=0), When(branch__name="", then=1), default=2
)


def rollups_of(projects: QuerySet[Project], filters: Filters) -> QuerySet[Rollup]:
    """One for each of the projects that has any."""
    candidates = Rollup.objects.filter(branch__project=OuterRef("pk"), environment=filters.environment)
    if filters.branch:
        candidates = candidates.filter(branch__name="" if filters.branch == NO_BRANCH else filters.branch)
    best = Subquery(candidates.order_by(PREFERENCE, "-updated_at", "-pk").values("pk")[:1])
    rollups = Rollup.objects.filter(pk__in=projects.annotate(rollup=best).values("rollup"))
    return rollups.select_related("branch__project__tenant").order_by("branch__project__name", "branch__project")


def rollup_of(project: Project, filters: Filters) -> Rollup | None:
    rollups = rollups_of(Project.objects.filter(pk=project.pk), filters)
    return rollups.select_related("run__trace__project__tenant").defer("slices").first()


def branch_label(name: str) -> str:
    return name or "Uploads with no branch"


def branch_choices(project: Project) -> dict[str, str]:
    rollups = Rollup.objects.filter(branch__project=project, environment="").order_by(PREFERENCE, "-updated_at")
    names = rollups.values_list("branch__name", flat=True)[:BRANCHES_OFFERED]
    return {"": "Default"} | {name or NO_BRANCH: branch_label(name) for name in names}


def environment_choices(projects: QuerySet[Project]) -> dict[str, str]:
    names = Rollup.objects.filter(branch__project__in=projects).values_list("environment", flat=True).distinct()
    return {name: name for name in sorted({"", *names})} | {"": "Any"}
