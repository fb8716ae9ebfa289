"""A request that brings its templates as text, and what it means for a run."""

from typing import Annotated, Any, Literal

from ninja import Field
from ninja.errors import HttpError
from pydantic import BaseModel, BeforeValidator, ConfigDict

from audits.analysis.report import TRACE_ID_PATTERN
from audits.engine.markup.dialects import DIALECT_NAMES, dialect_named
from audits.models import Run
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.api.schemas import ONE_LINE, Input
from studio.files.incoming import from_bytes
from studio.files.paths import safe_path
from studio.projects.models import Token

MAX_PREVIOUS_VIOLATIONS = 2000

LOWERED = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
UiType = Annotated[Literal[DIALECT_NAMES], LOWERED]  # type: ignore[valid-type]
CollaborationMode = Annotated[Literal["auto", "suggest-only", "fe-support"], LOWERED]
TraceId = Annotated[str, Field(pattern=f"^{TRACE_ID_PATTERN}$")]
Path = Annotated[str, Field(max_length=800, pattern=ONE_LINE)]


class Template(Input):
    path: Path = ""
    """Without it: the `moduleId`, with the usual ending of the `uiType`."""
    content: str


Templates = Annotated[
    list[Template],
    BeforeValidator(
        lambda value: [value] if isinstance(value, dict) else value, json_schema_input_type=Template | list[Template]
    ),
]


class AuditOptionsIn(Input):
    autoFix: bool | None = None
    """True has the studio work out fixes and apply those that it can verify. False never applies any."""
    collaborationMode: CollaborationMode | None = None
    """How fixes are handed over: applied, only suggested, or as a plan for the author. It outranks `autoFix: true`."""
    writeEnhancedVariant: bool = True
    """False leaves the repaired files out of the artifacts. The diff stays."""
    useSharedTokens: bool = True
    """False keeps contrast fixes from the design tokens and substitutions in the project's settings."""


class PreviousViolation(BaseModel):
    # Other keys are passed over, so that an earlier report's entries can be sent as they are.
    model_config = ConfigDict(extra="ignore")

    ruleId: Annotated[str, Field(max_length=100)]
    fingerprint: Annotated[str, Field(max_length=128)] | None = None
    path: Path | None = None


class TraceContext(Input):
    traceId: TraceId
    tenantId: str | None = None
    """If it is given, it must be the token's tenant."""

    def require_tenant_of(self, token: Token) -> None:
        if self.tenantId not in (None, token.project.tenant.slug):
            raise HttpError(400, f"tenantId: this token belongs to the organisation “{token.project.tenant.slug}”.")


class AuditIn(TraceContext):
    traceId: TraceId | None = None  # type: ignore[assignment]
    """An existing id adds a run to that trace. Without it: a new one."""
    moduleId: Path = ""
    """The name of the one template. Without it: its path, less the ending."""
    environment: Annotated[str, Field(max_length=100, pattern=ONE_LINE)] = ""
    uiType: UiType | None = None
    """The templates' dialect. Without it, each is detected."""
    mode: Annotated[Literal["verifier", "implementer"], LOWERED] | None = None
    """Without it: `implementer` if the options ask for fixes."""
    title: Annotated[str, Field(max_length=200, pattern=ONE_LINE)] = ""
    branch: Annotated[str, Field(max_length=255, pattern=ONE_LINE)] = ""
    commit: Annotated[str, Field(pattern=r"^[0-9A-Za-z._-]{0,64}$")] = ""
    profile: Literal["strict", "moderate", "minimal"] = "moderate"
    quick: bool = False
    template: Templates
    """What to audit: one template, or a list of them."""
    files: dict[str, str] = {}
    """The layouts and styles that they need: each one's content, by its path."""
    options: AuditOptionsIn = AuditOptionsIn()
    previousViolations: Annotated[list[PreviousViolation], Field(max_length=MAX_PREVIOUS_VIOLATIONS)] = []
    """What you knew to be wrong. The run says what became of each, and the gate takes no notice of them."""


def start_audit(token: Token, given: AuditIn, event: str = "") -> Run:
    given.require_tenant_of(token)
    if not given.template:
        raise HttpError(400, "template: give at least one.")
    if given.moduleId and len(given.template) > 1:
        raise HttpError(400, "moduleId: it names one template, but there are several.")
    templates = [from_bytes(_path_of(it, given), it.content.encode()) for it in given.template]
    files = templates + [from_bytes(path, content.encode()) for path, content in given.files.items()]
    request = RunRequest(
        trace_id=given.traceId,
        title=given.title,
        paths=[it.path for it in templates],
        profile=given.profile,
        dialect=given.uiType or "",
        quick=given.quick,
        environment=given.environment,
        branch=given.branch,
        commit=given.commit,
        **_modes(given),
    )
    return submit(
        token.actor,
        token.project,
        files,
        request,
        trigger_event=event,
        module_id=safe_path(given.moduleId) if given.moduleId else "",
        writes_variant=given.options.writeEnhancedVariant,
        uses_shared_tokens=given.options.useSharedTokens,
        previous_violations=[it.model_dump() for it in given.previousViolations],
    )


def _path_of(template: Template, given: AuditIn) -> str:
    if template.path:
        return template.path
    if not (given.moduleId and given.uiType):
        raise HttpError(400, "template: give its path, or else a moduleId and a uiType.")
    return given.moduleId + (*dialect_named(given.uiType).endings, ".html")[0]


def _modes(given: AuditIn) -> dict[str, Any]:
    options = given.options
    asks_for_fixes = bool(options.autoFix or options.collaborationMode)
    if given.mode == "verifier" and asks_for_fixes:
        raise HttpError(
            400, "mode: a verifier makes no fixes. Leave it out, or leave out the options that ask for them."
        )
    if options.autoFix is False and options.collaborationMode == "auto":
        raise HttpError(400, "options: collaborationMode “auto” applies fixes, which autoFix forbids.")
    if given.mode != "implementer" and not asks_for_fixes:
        return {"mode": "verifier"}
    usual = "suggest-only" if options.autoFix is False else "auto"
    return {"mode": "implementer", "fix_mode": options.collaborationMode or usual}
