"""Run → Review → ProposedFix and Verification. Plans and attempts hang on the trace, variants on the tenant."""

from audits.repairs.models.library import Palette, Variant
from audits.repairs.models.plans import OPEN_STATES, Attempt, FixPlan, PlanState
from audits.repairs.models.reviews import (
    APPLIED_UNVERIFIED,
    LEFT_OUT,
    Decision,
    FixMode,
    Note,
    ProposedFix,
    RepairedFile,
    RepairedTranscript,
    Review,
    Verification,
)

__all__ = [
    "APPLIED_UNVERIFIED",
    "LEFT_OUT",
    "OPEN_STATES",
    "Attempt",
    "Decision",
    "FixMode",
    "FixPlan",
    "Note",
    "Palette",
    "PlanState",
    "ProposedFix",
    "RepairedFile",
    "RepairedTranscript",
    "Review",
    "Variant",
    "Verification",
]
