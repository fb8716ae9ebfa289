"""What a token may be used for. A scope only narrows: the role of whoever the token acts as still decides."""

from django.db import models


class Scope(models.TextChoices):
    READ = "read", "Read results, overrides and the policy"
    AUDIT = "audit", "Start, retry and cancel audits"
    REPAIR = "repair", "Ask for fixes, decide on them, and answer plans"
    RELEASE = "release", "Declare releases"
    COMPARE = "compare", "Add files and compare them"
    TRIAGE = (
        "triage",
        "Leave notes, assign findings, ask for overrides, make badges, and read the members and the audit trail",
    )
    APPROVE = "approve", "Decide overrides and rewrites, answer review questions, sign off, and pin the baseline"
    ADMIN = "admin", "Change settings, members and tokens"


PEOPLE_ONLY = (Scope.APPROVE, Scope.ADMIN)
PIPELINE_SCOPES = tuple(scope for scope in Scope if scope not in PEOPLE_ONLY)


def original_scopes() -> list[str]:
    """What a token could do before tokens had scopes, which is what those tokens keep."""
    return ["read", "audit", "repair", "release", "compare"]
