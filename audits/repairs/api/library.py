from django.http import Http404, HttpResponse
from ninja import Field, Query, Schema, Status

from audits.repairs.api.common import answering_refusals
from audits.repairs.api.reviews import REVIEW, review_of
from audits.repairs.library import variants
from audits.repairs.library.starters import STARTERS
from audits.repairs.models import Variant
from audits.repairs.reviewing.resending import send_variant
from audits.runs.api.pipeline import RunOut, run_out
from audits.shared.api import trace_of
from audits.shared.lookup import get_run
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.describing import gives
from studio.api.paging import OptionalWindow, paged
from studio.api.routing import Routes
from studio.api.schemas import Input
from studio.projects.scopes import Scope
from studio.web.downloads import attachment

router = Routes("audits_repairs_routes_library")


class VariantOut(Schema):
    id: int
    name: str
    version: int
    path: str
    uiType: str
    score: int
    mends: list[str]
    deprecatedBecause: str | None


class VariantIn(Schema):
    path: str = Field(pattern=r"^[^\x00]+$")
    name: str = ""


class DeprecationIn(Schema):
    reason: str


class OfferIn(Input):
    path: str
    """The run's file that the variant replaces."""


class StarterOut(Schema):
    slug: str
    name: str
    summary: str
    mends: list[str]


@router.get("/variants", response=list[VariantOut])
def list_variants(request: TokenRequest, response: HttpResponse, window: Query[OptionalWindow]) -> list[VariantOut]:
    """Every version in the tenant's library."""
    return [
        _variant_out(variant)
        for variant in paged(request, response, request.auth.project.tenant.variants.all(), window)
    ]


@router.get("/traces/{trace_id}/runs/{int:number}/variants", response=dict[str, VariantOut])
def offered_variants(request: TokenRequest, trace_id: str, number: int) -> dict[str, VariantOut]:
    """By path, the variants that the library offers for this run's failing files."""
    offers = variants.variants_for(get_run(trace_of(request, trace_id), number))
    return {path: _variant_out(variant) for path, variant in offers.items()}


@router.post(f"{REVIEW}/variants", response={201: VariantOut}, auth=needs(Scope.REPAIR))
def save_variant(request: TokenRequest, trace_id: str, number: int, given: VariantIn) -> Status[VariantOut]:
    """Save a repaired file to the library."""
    review = review_of(request, trace_id, number)
    with answering_refusals():
        return Status(201, _variant_out(variants.save_variant(request.auth.actor, review, given.path, given.name)))


@router.get("/variants/{int:variant_id}/file", openapi_extra=gives("application/octet-stream"))
def variant_file(request: TokenRequest, variant_id: int) -> HttpResponse:
    """A variant's content."""
    variant = variants.get_variant(request.auth.project, variant_id)
    return attachment(variant.read(), variant.path)


@router.post("/variants/{int:variant_id}/deprecate", response=VariantOut, auth=needs(Scope.REPAIR))
def deprecate(request: TokenRequest, variant_id: int, given: DeprecationIn) -> VariantOut:
    """Stop offering a version that this project saved."""
    variant = variants.get_variant(request.auth.project, variant_id)
    with answering_refusals():
        variants.deprecate(request.auth.actor, variant, given.reason)
    variant.refresh_from_db()
    return _variant_out(variant)


@router.post(
    "/traces/{trace_id}/runs/{int:number}/variants/{int:variant_id}/use",
    response={202: RunOut},
    auth=needs(Scope.REPAIR),
)
def use_variant(request: TokenRequest, trace_id: str, number: int, variant_id: int, given: OfferIn) -> Status[RunOut]:
    """Audit a variant in place of a file, as the next run of a trace that has no commit."""
    run, variant = get_run(trace_of(request, trace_id), number), variants.get_variant(request.auth.project, variant_id)
    with answering_refusals():
        return Status(202, run_out(send_variant(request.auth.actor, run, given.path, variant)))


@router.get("/starters", response=list[StarterOut])
def list_starters(request: TokenRequest) -> list[StarterOut]:
    """The patterns that come with the studio."""
    return [
        StarterOut(slug=it.slug, name=it.name, summary=it.summary, mends=sorted(it.answers)) for it in STARTERS.values()
    ]


@router.get("/starters/{slug}/file", openapi_extra=gives("application/octet-stream"))
def starter_file(request: TokenRequest, slug: str) -> HttpResponse:
    """A starter's HTML."""
    if slug not in STARTERS:
        raise Http404
    return attachment(STARTERS[slug].read(), STARTERS[slug].path)


def _variant_out(variant: Variant) -> VariantOut:
    return VariantOut(
        id=variant.pk,
        name=variant.name,
        version=variant.version,
        path=variant.path,
        uiType=variant.ui_type,
        score=variant.score,
        mends=variant.mends,
        deprecatedBecause=variant.deprecated_because or None,
    )
