"""A project's history, generated in SQL. Its roll-ups are then written by the studio's own code."""

import json
from collections.abc import Iterable
from functools import cached_property

import msgspec
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.scope import MARKUP, families_of_rule
from audits.analysis.report import Context, Report, build_report
from audits.engine.findings import DocumentFacts, FileResult, Finding, Severity
from audits.engine.rules.catalog import RULES
from audits.insights.reading.summary import summarise
from audits.insights.weeks import WEEK
from audits.insights.writing.states import facts_in, files_taken, take_in
from audits.models import AuditedFile, Branch, BranchFile, Run, StoredFinding
from studio.accounts.creation import ensure_tenant
from studio.projects.models import Role, User
from studio.timeline.models import Timeline

MEAN_FINDINGS_PER_FILE = 10
# Every fourth file is a Word document. Files have 1 to 19 findings, and a few rules make most of them.
KIND = "CASE WHEN n %% 4 = 0 THEN 'docx' ELSE 'html' END"
PATH = f"'library/area-' || n %% 37 || '/file-' || n || '.' || {KIND}"
FINDING_COUNT = f"{MEAN_FINDINGS_PER_FILE} + (1 - n %% 2 * 2) * (n / 2 %% {MEAN_FINDINGS_PER_FILE})"
CHOICE = "floor(power((hashtext(file.path || k) & 1023) / 1024.0, 3) * jsonb_array_length(choices))::int"


class GeneratedProject:
    def __init__(self, slug: str, files: int) -> None:
        self.project, self.files = ensure_tenant().projects.create(slug=slug, name=slug.capitalize()), files
        self.project.memberships.create(user=User.objects.create_user(slug), role=Role.VIEWER)

    def audit_weekly(self, weeks_ago: Iterable[int]) -> None:
        for weeks in weeks_ago:
            with transaction.atomic():
                run = self._stored_run(weeks)
                rollups = take_in(run, self.report, self.facts, files_taken(run))
        summarise(rollups[0])

    @cached_property
    def facts(self) -> dict[str, FileFacts]:
        return facts_in(self.report)

    @cached_property
    def report(self) -> Report:
        """Every run has the same findings, so the first one's rows speak for all."""
        run = Run.objects.filter(trace__project=self.project).earliest("pk")
        results = {
            pk: FileResult(
                path=path, module_id=path, ui_type=kind, whole_page=kind == "html", document=_facts(pk, kind)
            )
            for pk, path, kind in run.files.values_list("pk", "path", "ui_type")
        }
        for pk, fingerprint, data in run.findings.values_list("file", "fingerprint", "data").iterator():
            results[pk].violations.append(msgspec.convert(data | {"fingerprint": fingerprint}, Finding))
        return build_report(list(results.values()), "generated", Context())

    def _stored_run(self, weeks_ago: int) -> Run:
        timeline = Timeline.objects.create(project=self.project)
        trace = self.project.traces.create(trace_id=f"week-{weeks_ago}", timeline=timeline)
        run = trace.runs.create(number=1, branch="main", files_total=self.files, state="finished", status="blocked")
        run.created_at = timezone.now() - WEEK * weeks_ago
        branch, _ = Branch.objects.get_or_create(project=self.project, name="main", defaults={"latest_run": run})
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # no need to check a million foreign keys
            cursor.execute(f"DELETE FROM {BranchFile._meta.db_table} WHERE branch_id = %s", [branch.pk])
        files = f"{AuditedFile._meta.db_table} file"
        _insert(
            AuditedFile,
            f"generate_series(0, {self.files - 1}) n",
            {"run": run.pk, "path": PATH, "ui_type": KIND, "status": "'audited'", "violations": FINDING_COUNT},
        )
        _insert(
            BranchFile,
            f"{files} WHERE run_id = {run.pk}",
            {"branch": branch.pk, "file": "file.id", "path": "file.path", "verdict": "'blocked'", "sent_at": "now()"},
        )
        _insert(
            StoredFinding,
            f"""{files} JOIN jsonb_each(%s::jsonb) kinds(kind, choices) ON kinds.kind = file.ui_type,
            generate_series(1, file.violations) k, LATERAL (SELECT choices -> {CHOICE} AS entry OFFSET 0) chosen
            WHERE run_id = {run.pk}""",
            {
                "run": run.pk,
                "file": "file.id",
                "number": "row_number() OVER ()",
                "kind": "'violation'",
                "rule_id": "entry ->> 'ruleId'",
                "severity": "entry ->> 'severity'",
                "confidence": "entry ->> 'confidence'",
                "blocks": "false",
                "fingerprint": "md5(file.path || k)",
                "data": "entry",
            },
            json.dumps({"html": _findings(for_word=False), "docx": _findings(for_word=True)}),
        )
        return run


def _insert(model: type[Model], source: str, values: dict[str, object], *source_parameters: str) -> None:
    """`values` are SQL. Every other column takes its field's default."""
    fields = [it for it in model._meta.concrete_fields if not it.primary_key]
    defaults = [it.get_db_prep_save(it.get_default(), connection) for it in fields if it.name not in values]
    columns = ", ".join(connection.ops.quote_name(it.column) for it in fields)
    selected = ", ".join(str(values.get(it.name, "%s")) for it in fields)
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {selected} FROM {source}"
        cursor.execute(sql, [*defaults, *source_parameters])


def _findings(for_word: bool) -> list[dict[str, object]]:
    first = "DOCX-E001" if for_word else "color-contrast"
    family = "docx" if for_word else MARKUP
    rules = [it for it in RULES.values() if it.severity != Severity.LOW and family in families_of_rule(it.id)]
    chosen = [RULES[first], *rules[:: 1 if for_word else 3]]
    findings = [
        {"ruleId": it.id, "severity": it.severity, "confidence": "medium", "wcag": it.wcag}
        | {"message": it.title, "suggestion": it.suggestion}
        for it in chosen
    ]
    findings[0] |= {"inheritedFrom": "footer"} if for_word else {"cause": "--muted", "severity": "moderate"}
    return findings


def _facts(number: int, kind: str) -> DocumentFacts | None:
    facts = DocumentFacts(author=f"Department {number % 9}", language="en-GB", template_name=f"Letter {number % 7}")
    return facts if kind == "docx" else None
