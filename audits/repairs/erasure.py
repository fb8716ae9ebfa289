from audits.repairs.models import Attempt, FixPlan, Note, ProposedFix, Variant


def forget(username: str, replacement: str) -> None:
    """Takes a person's name off what they decided. The decisions stay."""
    ProposedFix.objects.filter(decided_by=username).update(decided_by=replacement)
    Note.objects.filter(author=username).update(author=replacement)
    FixPlan.objects.filter(answered_by=username).update(answered_by=replacement)
    Attempt.objects.filter(loop_reviewed_by=username).update(loop_reviewed_by=replacement)
    Variant.objects.filter(saved_by=username).update(saved_by=replacement)
    Variant.objects.filter(deprecated_by=username).update(deprecated_by=replacement)
