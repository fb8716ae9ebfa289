"""A studio's history: a few runs stored by the studio's own code, and copies of one of them made in SQL."""

from django.db import connection, transaction
from django.db.models import Model

from audits.engine.findings import FileResult
from audits.models import AuditedFile, Branch, Run, StoredFinding, Trace
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.accounts.creation import ensure_tenant
from studio.files.incoming import from_bytes
from studio.projects.access import Operator
from studio.projects.models import Project, Role, User
from studio.timeline.models import Event, Timeline
from tests.support.results import form
from tests.support.runs import finish

PROJECTS = 5
FILES_PER_RUN = FINDINGS_PER_FILE = 10
RULES = ("label", "image-alt", "button-name", "link-name", "color-contrast")
FIRST_COPY = 1_000_000  # copies take their keys from here on, clear of what the studio makes


def member_of_projects() -> tuple[User, list[Project]]:
    user = User.objects.create_user("reader")
    projects = [ensure_tenant().projects.create(slug=f"site-{n}", name=f"Site {n}") for n in range(PROJECTS)]
    for project in projects:
        project.memberships.create(user=user, role=Role.PRODUCT_OWNER)
    return user, projects


def stored_run(project: Project, trace_id: str, files: int = FILES_PER_RUN, branch: str = "") -> Run:
    results = [_result(f"{trace_id}/page-{n}.html", RULES[n % len(RULES)]) for n in range(files)]
    sent = [from_bytes(it.path, b"<p>Pier</p>\n" * FINDINGS_PER_FILE) for it in results]
    request = RunRequest(trace_id=trace_id, branch=branch or trace_id)
    return finish(submit(Operator.AT_CONSOLE, project, sent, request), *results)


def _result(path: str, rule_id: str) -> FileResult:
    return form(path, *(f"field-{n}" for n in range(FINDINGS_PER_FILE)), rule_id=rule_id)


@transaction.atomic
def copy_run(run: Run, projects: list[Project], copies: range) -> None:
    """Each copy is a pull request with a branch of its own. One in ten is on main, and one in ten blocked."""
    series = f"generate_series({FIRST_COPY + copies.start}, {FIRST_COPY + copies.stop - 1}) n"
    project = f"(ARRAY{[it.pk for it in projects]})[1 + n / 10 % {len(projects)}]"
    status = "CASE WHEN n % 10 = 1 THEN 'blocked' ELSE 'passed' END"
    branch = "CASE WHEN n % 10 = 0 THEN 'main' ELSE 'topic-' || n END"
    trace, of_run = run.trace, f"run_id = {run.pk}"

    def copy(model: type[Model], where: str, **values: str) -> None:
        fields = [it for it in model._meta.concrete_fields if it.name in values or not it.primary_key]
        columns = [connection.ops.quote_name(it.column) for it in fields]
        selected = [values.get(it.name, f"original.{column}") for it, column in zip(fields, columns, strict=True)]
        table = model._meta.db_table
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(selected)} "
            f"FROM {series}, (SELECT * FROM {table} WHERE {where}) original ORDER BY n"
        )

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # no need to check a million foreign keys
        copy(Timeline, f"id = {trace.timeline_id}", id="n", project=project)
        copy(Event, f"timeline_id = {trace.timeline_id}", timeline="n")
        names = {"trace_id": "'pr-' || n", "title": "'Change ' || left(md5(n::text), 8)"}
        keys = {"id": "n", "timeline": "n", "latest_run": "n", "project": project}
        copy(Trace, f"id = {trace.pk}", **keys, **names, status=status, updated_at="clock_timestamp()")
        copy(Run, f"id = {run.pk}", id="n", trace="n", status=status, branch=branch, commit="md5('c' || n)")
        copy(Branch, f"latest_run_id = {run.pk}", project=project, name="'topic-' || n", latest_run="n")
        file_key = "n * 100::bigint + original.{} % 100".format
        copy(AuditedFile, of_run, id=file_key("id"), run="n")  # the same paths, since they share its report
        copy(StoredFinding, of_run, run="n", file=file_key("file_id"), fingerprint="md5(original.fingerprint || n)")
