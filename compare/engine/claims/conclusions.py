"""What a document's claims come to in all."""

from collections.abc import Sequence

from compare.engine.claims.records import Claim, Verdict
from compare.engine.evidence import Conclusion, Level
from studio.phrases import counted

CITED_CLAIMS = 10
TALLIES: dict[tuple[Verdict, Level], str] = {
    ("contradicts", "row"): "The cells of a row contradict {}.",
    ("contradicts", "aggregate"): "Figures computed from the table contradict {}.",
    ("agrees", "row"): "The cells of a row bear out {}.",
    ("agrees", "aggregate"): "Figures computed from the table bear out {}.",
    ("unverifiable", "narrative"): "{} could not be checked against the table.",
}


def conclusions_of(claims: Sequence[Claim]) -> list[Conclusion]:
    conclusions = []
    for (verdict, level), wording in TALLIES.items():
        if found := [claim for claim in claims if (claim.verdict, claim.level) == (verdict, level)]:
            citations = [citation for claim in found[:CITED_CLAIMS] for citation in claim.citations[:2]]
            conclusions.append(Conclusion(level, wording.format(counted(len(found), "claim")), citations))
    return conclusions or [Conclusion("narrative", "The document makes no claim to check against the table.")]
