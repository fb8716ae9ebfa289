from django.http import HttpResponse
from ninja import Field, Router, Schema, Status

from audits.api import trace_of
from audits.repairs.downloads import attachment
from audits.repairs.library import variants
from audits.repairs.models import Variant
from audits.repairs.routes.common import answering_refusals
from audits.repairs.routes.reviews import REVIEW, review_of
from audits.runs.lookup import get_run
from studio.api.auth import needs
from studio.projects.scopes import Scope
from studio.projects.tokens import TokenRequest

router = Router()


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


@router.get("/variants", response=list[VariantOut])
def list_variants(request: TokenRequest) -> list[VariantOut]:
    """Every version in the tenant's library."""
    return [_variant_out(variant) for variant in request.auth.project.tenant.variants.all()]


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


@router.get("/variants/{int:variant_id}/file")
def variant_file(request: TokenRequest, variant_id: int) -> HttpResponse:
    """A variant's content."""
    variant = variants.get_variant(request.auth.project, variant_id)
    return attachment(variant.path, variant.read())


@router.post("/variants/{int:variant_id}/deprecate", response=VariantOut, auth=needs(Scope.REPAIR))
def deprecate(request: TokenRequest, variant_id: int, given: DeprecationIn) -> VariantOut:
    """Stop offering a version that this project saved."""
    variant = variants.get_variant(request.auth.project, variant_id)
    with answering_refusals():
        variants.deprecate(request.auth.actor, variant, given.reason)
    variant.refresh_from_db()
    return _variant_out(variant)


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
