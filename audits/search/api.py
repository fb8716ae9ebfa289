from ninja import Field, Query, Schema

from audits.gate.catching_up import catch_up
from audits.gate.ruling import with_rulings
from audits.search.matching import search
from audits.traces.api.traces import TraceOut, trace_out
from studio.accounts.tokens import TokenRequest
from studio.api.routing import Routes

router = Routes("audits_routes_search", tags=["traces"])


class SearchIn(Schema):
    q: str
    limit: int = Field(10, ge=1, le=100, description="For each list.")


class FoundFileOut(Schema):
    path: str
    traceId: str
    run: int
    verdict: str
    score: int | None
    violations: int


class FoundRuleOut(Schema):
    ruleId: str
    title: str
    wcag: list[str]


class MatchesOut(Schema):
    traces: list[TraceOut]
    files: list[FoundFileOut]
    rules: list[FoundRuleOut]
    cutShort: list[str] = Field(description="The names of the lists that may go on beyond the limit.")


@router.get("/search", response=MatchesOut)
def search_project(request: TokenRequest, query: Query[SearchIn]) -> MatchesOut:
    """The traces, files and rules in which every word of `q` occurs."""
    catch_up(request.auth)
    matches = search(request.auth, query.q, query.limit)
    return MatchesOut(
        traces=[trace_out(it) for it in matches.traces],
        files=[
            FoundFileOut(
                path=it.path,
                traceId=it.run.trace.trace_id,
                run=it.run.number,
                verdict=now.status,
                score=now.score,
                violations=now.violations,
            )
            for it, now in with_rulings(matches.files)
        ],
        rules=[FoundRuleOut(ruleId=it.id, title=it.title, wcag=list(it.wcag)) for it in matches.rules],
        cutShort=sorted(matches.cut_short),
    )
