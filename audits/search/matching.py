"""What matches a few words, among what the actor may see. Every word must occur, in any case and order."""

from typing import NamedTuple

from django.db.models import QuerySet

from audits.engine.rules.catalog import RULES, Rule
from audits.engine.rules.wcag import criterion_in
from audits.models import AuditedFile, Trace
from audits.traces.trace_list import OF_RUN, OF_TRACE, in_any, terms_of, traces_matching
from studio.projects.access import Actor, projects_of

AUDITS_READ_PER_FILE = 20
TRACES_TRIED_FIRST = 300


class Matches(NamedTuple):
    traces: list[Trace]
    files: list[AuditedFile]  # each path's newest audit
    rules: list[Rule]
    cut_short: set[str]  # the names of the lists above that may go on


def search(actor: Actor, words: str, limit: int = 10) -> Matches:
    terms = terms_of(words)
    if not terms:
        return Matches([], [], [], set())
    # Given the keys, the database can judge how many rows it will meet, and picks the right index.
    visible = Trace.objects.filter(project__in=list(projects_of(actor).values_list("pk", flat=True)))
    traces, rules = _traces(visible, terms, limit + 1), _rules(terms)
    files, has_older_files = _files(visible, terms, limit)
    goes_on = {"traces": len(traces) > limit, "files": has_older_files, "rules": len(rules) > limit}
    return Matches(traces[:limit], files, rules[:limit], {name for name, more in goes_on.items() if more})


def _traces(visible: QuerySet[Trace], terms: list[str], limit: int) -> list[Trace]:
    """Common words fill the list from the latest traces alone. Rare ones are found through the index."""
    traces = visible.select_related("project__tenant", "latest_run").order_by("-updated_at", "-pk")
    latest = traces.filter(pk__in=traces.values("pk")[:TRACES_TRIED_FIRST])
    found = list(latest.filter(*(in_any(OF_TRACE + OF_RUN, term) for term in terms))[:limit])
    return found if len(found) == limit else list(traces_matching(traces, terms)[:limit])


def _files(visible: QuerySet[Trace], terms: list[str], limit: int) -> tuple[list[AuditedFile], bool]:
    """Reads only so many audits, newest first, since one path can be in every trace."""
    audits = AuditedFile.objects.filter(
        *(in_any(["path"], term.replace("\\", "/")) for term in terms),
        run__in=visible.values("latest_run"),
    )
    most = limit * AUDITS_READ_PER_FILE
    read = AuditedFile.objects.filter(pk__in=audits.order_by("-pk").values("pk")[:most]).order_by("-pk")
    rows = list(read.values_list("pk", "run__trace__project", "path"))
    newest: dict[tuple[int, str], int] = {}
    for pk, project, path in rows:
        newest.setdefault((project, path), pk)
    files = AuditedFile.objects.filter(pk__in=list(newest.values())[:limit])
    shown = files.select_related("run__trace__project__tenant").order_by("-pk")
    return list(shown), len(newest) > limit or len(rows) == most


def _rules(terms: list[str]) -> list[Rule]:
    """By id, title or criterion. The rule of that very id comes first."""
    number = criterion_in(" ".join(terms))
    terms = [number] if number else [term.casefold() for term in terms]

    def matches(rule: Rule) -> bool:
        text = f"{rule.id} {rule.title} {'WCAG SC' if rule.wcag else ''}".casefold()
        return all(term in text or term in rule.wcag for term in terms)

    return sorted(filter(matches, RULES.values()), key=lambda rule: ([rule.id.casefold()] != terms, rule.id.casefold()))
