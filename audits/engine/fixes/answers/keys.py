"""What an answer is filed under.

Like elements differ only by their order, so once one is fixed, the next takes over its fingerprint. Their keys also
say how many there are, as in `17aa…/2`, so that an answer that was written is not written on the next one too.
"""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from audits.engine.findings import Finding
from audits.engine.fixes.outcome import Repair, RepairRequest


def keys_in(findings: Iterable[Finding]) -> dict[str, str]:
    """By fingerprint."""
    return {it.fingerprint: key_of(it) for it in findings}


def key_of(finding: Finding) -> str:
    return f"{finding.fingerprint}/{finding.twins}" if finding.twins > 1 else finding.fingerprint


def by_fingerprint(request: RepairRequest, findings: Iterable[Finding]) -> RepairRequest:
    fingerprints = {key: fingerprint for fingerprint, key in keys_in(findings).items()}

    def renamed(answers: Mapping[str, str]) -> dict[str, str]:
        return {fingerprints.get(key, key): answer for key, answer in answers.items()}

    return replace(request, answers=renamed(request.answers), expressions=renamed(request.expressions))


def notes_on_answers(request: RepairRequest, done: Repair) -> Iterator[str]:
    """About those that no question took, and those that would go to another element next time."""
    keys = keys_in(done.findings().values())
    asked = {key for it in done.all_proposals if it.question for key in (it.fingerprint, keys[it.fingerprint])}
    taken_over = {
        it.answer_key.partition("/")[0] for it in done.proposals if not it.answer_key.startswith(it.fingerprint)
    }
    for key in sorted({*request.answers, *request.expressions}):
        if key not in asked:
            yield f"No question has the id {key!r}; that answer was not used. It may be fixed, or about another file."
        elif key in taken_over:
            yield f"The id {key!r} now names a like element. Remove its answer before you fix again."
