"""What a finished run tested of each WCAG criterion."""

from django.http import HttpResponse
from ninja import Schema

from audits.shared.api import RUN, finished_run_of
from audits.traces.criteria import DOCX, criteria_of, draft_of
from studio.accounts.tokens import TokenRequest
from studio.api.describing import gives
from studio.api.routing import Routes

router = Routes("audits_routes_pages", tags=["runs"])


class CriterionOut(Schema):
    criterion: str
    title: str
    level: str
    state: str
    failures: int
    testedByRules: str
    testedByPeople: str
    untested: str


@router.get(f"{RUN}/criteria", response=list[CriterionOut])
def list_criteria(request: TokenRequest, trace_id: str, number: int) -> list[CriterionOut]:
    """Every criterion of the run's standard, with what rules and people tested, and what nobody did."""
    return [
        CriterionOut(
            criterion=row.criterion.number,
            title=row.criterion.name,
            level=row.criterion.level,
            state=row.state,
            failures=row.failures,
            testedByRules=row.by_rules,
            testedByPeople=row.by_people,
            untested=row.by_nobody,
        )
        for row in criteria_of(finished_run_of(request, trace_id, number)).rows
    ]


@router.get(f"{RUN}/criteria/draft.docx", openapi_extra=gives(DOCX))
def download_conformance_draft(request: TokenRequest, trace_id: str, number: int) -> HttpResponse:
    """The draft of a conformance report, for a person to finish."""
    return draft_of(finished_run_of(request, trace_id, number))
