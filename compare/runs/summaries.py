"""As much of a result as the matrix shows. Free of Django."""

from compare.engine.report import Target
from compare.runs.messages import Summary

SUMMARY_CONCLUSIONS = 4


def summary_of(target: Target) -> Summary:
    summary = Summary(status=target.status, error=target.error, headline=target.headline)
    if not (found := target.comparison):
        return summary
    if counts := found.passages or found.rows:
        summary.changed, summary.added, summary.removed = counts.changed, counts.added, counts.removed
    if found.claims is not None:
        summary.contradictions = sum(claim.verdict == "contradicts" for claim in found.claims)
        summary.agreements = sum(claim.verdict == "agrees" for claim in found.claims)
        summary.unchecked = sum(it.total - it.checked for it in found.checked)
    summary.differs, summary.conclusions = found.differs, found.conclusions[:SUMMARY_CONCLUSIONS]
    summary.has_cells, summary.has_passages = bool(found.tables or found.claims), bool(found.passages)
    return summary
