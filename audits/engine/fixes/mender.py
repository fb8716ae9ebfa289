"""Applies fixes in batches, and keeps only those that pass the proof and that a new audit bears out.

A round tries every fix at once. Those that may have done harm wait for a later round, until one stands alone and is
turned down. Rounds go on until nothing is left to try, so a second repair finds nothing to do.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import starmap

from audits.engine.documents.model import DocumentFix, Repaired
from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.patching import PatchError, by_file, moved, overlap
from audits.engine.findings import Finding
from audits.engine.fixes.answers.keys import by_fingerprint
from audits.engine.fixes.attempts import Attempt, applied
from audits.engine.fixes.choosing import completed, is_asked_for, ways_for
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.proof.page_proof import Change
from audits.engine.fixes.sandbox import Sandbox
from audits.engine.fixes.shared_causes import Cause, cause_of, left_by_cause
from audits.engine.fixes.verification import Comparison, Harm, compare
from audits.engine.pipeline.survey import Survey
from audits.engine.rules.catalog import RULES
from audits.engine.rules.site import YES
from audits.engine.rules.unseen import qualified
from audits.engine.workspace import Workspace

Wanted = Callable[[str, Finding], bool]
MAX_ROUNDS = 200


@dataclass(frozen=True)
class Refusal:
    cause: str
    state: int  # of the files that the finding depends on. Once they change, the fix gets another chance
    wording: tuple[tuple[str, str], ...] = ()  # of edits that the proof refused. Only different ones get that chance

    def stands(self, fix: Fix | DocumentFix, state: int) -> bool:
        return self.state == state or (bool(self.wording) and self.wording == _wording(fix))


class Mender:
    def __init__(self, sandbox: Sandbox, survey: Survey, request: RepairRequest, wanted: Wanted) -> None:
        self.sandbox, self.survey, self.request, self.wanted = sandbox, survey, request, wanted
        self.names = {it.fingerprint: it.fingerprint for file in survey.files for it in file.violations}
        self.places = {
            it.fingerprint: (file.path, survey.offsets[it.fingerprint])
            for file in survey.files
            for it in file.violations
            if it.fingerprint in survey.offsets
        }
        self.uncovered: dict[str, tuple[str, Finding, Survey]] = {}  # in documents, each as it was first seen
        self._first_names = set(self.names)
        self.kept: dict[str, Attempt] = {}
        self.doubted: set[str] = set()  # findings that another's fix only turned into questions
        self.refusals: dict[str, dict[int, Refusal]] = defaultdict(dict)  # by finding and way
        self.held_back: dict[Cause, str] = {}  # causes that cannot be fixed whole, and why
        self._changes: dict[object, Change] = {}  # proven or refused on the files as they are now
        self._repaired: dict[object, Repaired] = {}  # in this round
        self._versions: dict[str, int] = defaultdict(int)

    def run(self) -> None:
        for _ in range(MAX_ROUNDS):
            if not (batch := _compatible(_ready(self._of_whole_causes(list(self._attempts()))))):
                return
            self._settle(batch)
            self._repaired.clear()

    def _findings(self) -> Iterator[tuple[str, Finding]]:
        files = (it for it in self.survey.files if it.path in self.sandbox.paths)
        return ((file.path, it) for file in files for it in file.violations if self.wanted(file.path, it))

    def _attempts(self) -> Iterator[Attempt]:
        workspace, state_of = self.sandbox.current(), cache(self._state)
        for path, finding in self._findings():
            if attempt := self._next_way(path, finding, state_of(path), workspace):
                yield attempt

    def _of_whole_causes(self, attempts: list[Attempt]) -> list[Attempt]:
        """Without those whose cause has a finding that waits for an answer, or whose fixes were all turned down."""
        tried = {it.finding.fingerprint for it in attempts}
        untried = self.survey.fixes.keys() - tried
        self.held_back = left_by_cause(it for it in self._findings() if it[1].fingerprint in untried)
        return [it for it in attempts if self._cause(it) not in self.held_back]

    def _cause(self, attempt: Attempt) -> Cause | None:
        """An edit that a person picked or agreed to is made even if it fixes only a part."""
        return cause_of(attempt.finding) if self.request.only is None and attempt.fix.grade != "input" else None

    def _next_way(self, path: str, finding: Finding, state: int, workspace: Workspace) -> Attempt | None:
        name, request = self.names[finding.fingerprint], self.request
        mode = request.mode_for(path, finding.rule_id)
        ways = list(enumerate(ways_for(path, finding, self.survey, request, self.sandbox.paths)))
        ways = ways[request.passed_over.get(name, 0) :]
        asked = next((fix for _, fix in ways if fix.grade == "input"), None)
        for way, fix in ways:
            if asked and YES in (*asked.choices, *fix.choices) and fix.question not in (None, asked.question):
                continue  # a yes is to the edit that was asked about, and to no other
            refusal = self.refusals[name].get(way)
            if is_asked_for(name, mode, fix, request) and not (refusal and refusal.stands(fix, state)):
                try:
                    attempt = Attempt(name, path, finding, completed(fix, name, request, workspace), way)
                    self.sandbox.take_up(attempt.changes)
                    return attempt
                except PatchError as error:
                    self.refusals[name][way] = Refusal(str(error), state)
        return None

    def _settle(self, batch: list[Attempt]) -> None:
        """Ends by keeping some of the batch, or with at least one of it turned down."""
        is_first_try = True
        while batch:
            files, failures = applied(batch, self.sandbox.contents, self._repaired)
            if failures:
                batch = self._retry(batch, self._without_failed(batch, failures))
                continue
            if not self._passes_proof(batch):
                return  # the next way to fix each refused finding joins the batch
            after = self.survey.updated(self.sandbox.survey_with(files, self.survey))
            comparison = compare(self.survey, after, batch)
            remaining = comparison.remaining
            idle = [it for it in batch if it.finding.fingerprint in remaining]
            if not idle and not comparison.harms:
                left = left_by_cause(it for it in self._findings() if it[1].fingerprint in remaining)
                halves = {it: left[cause] for it in batch if (cause := self._cause(it)) in left}
                if not halves:
                    self._keep(batch, files, after, comparison)
                    return
                for attempt, why in halves.items():
                    self._refuse(attempt, why)
                return
            for attempt in idle:
                advice = f" {attempt.finding.suggestion}" if attempt.fix.grade == "input" else ""
                self._refuse(attempt, f"It was tried, and the finding stayed.{advice}")
            dropped = set(idle)
            for harm in comparison.harms:
                dropped |= self._suspects(harm, batch, dropped, is_first_try)
            if not dropped:  # the page differs from one audit to the next
                for attempt in batch:
                    self._refuse(attempt, f"It could not be verified: {comparison.harms[0].description}.")
                return
            causes = set(filter(None, map(self._cause, dropped)))
            dropped.update(it for it in batch if self._cause(it) in causes)
            batch, is_first_try = self._retry(batch, [it for it in batch if it not in dropped]), False
            if not comparison.harms and any(it.edits for it in batch):
                return  # the next ways of those refused join the batch, and one audit serves them all

    def _retry(self, tried: list[Attempt], left: list[Attempt]) -> list[Attempt]:
        """Documents do not affect each other, so those that gave no trouble are done first, and not tried again."""
        troubled = {it.path for it in set(tried).difference(left)}
        sound = [it for it in left if not it.edits and it.path not in troubled]
        if len(sound) == len(left):
            return left
        self._settle(sound)
        return [it for it in left if it.edits or it.path in troubled]

    def _passes_proof(self, batch: list[Attempt]) -> bool:
        """Turns down the markup fixes that change more than they declare. A document's proof is part of its repair."""
        changes = []
        for attempt in batch:
            if isinstance(fix := attempt.fix, Fix):
                change = self._changes.setdefault((*fix.edits, *fix.may_change), Change(fix))
                change.places.add((attempt.path, self.survey.offsets[attempt.finding.fingerprint]))
                changes.append((attempt, fix, change))
        self.sandbox.prover.prove(list(dict.fromkeys(it for _, _, it in changes)), self.sandbox.current(), self.survey)
        passes = True
        for attempt, fix, change in changes:
            attempt.fix = qualified(fix, change.not_compared)
            mode = self.request.mode_for(attempt.path, attempt.finding.rule_id)
            if change.refusal:
                self._refuse(attempt, f"It was tried, and {change.refusal}.", change.is_refusal_lasting)
            elif not is_asked_for(attempt.name, mode, attempt.fix, self.request):
                self._refuse(attempt, f"It needs a review. Not compared: {'; '.join(change.not_compared)}.")
            else:
                continue
            passes = False
        return passes

    def _suspects(self, harm: Harm, batch: list[Attempt], dropped: set[Attempt], is_first_try: bool) -> set[Attempt]:
        """Those to leave out of the next try. The nearest is likeliest; after that, halving finds the one."""
        sources = self.survey.sources.get(harm.path, {harm.path})
        suspects = [it for it in batch if it.changes & sources]
        edits = by_file(edit for it in batch for edit in it.edits).get(harm.path, [])
        suspects = [it for it in suspects if _wrote(it, harm, edits)] or suspects
        if len(set(map(self._change, suspects))) == 1:
            for attempt in set(suspects) - dropped:
                self._refuse(attempt, f"It was tried, and {harm.description}.")
            return set(suspects)
        suspects.sort(key=lambda it: _distance(it, harm, edits))
        changes = list(dict.fromkeys(map(self._change, suspects)))
        chosen = set(changes[: 1 if is_first_try else len(changes) // 2])
        waiting = {it for it in suspects if self._change(it) in chosen}
        # One must stay, or the round could end with nothing learnt.
        return waiting if set(suspects) - dropped - waiting else set()

    def _change(self, attempt: Attempt) -> object:
        """The same for attempts that stand or fall together."""
        return self._cause(attempt) or tuple(attempt.edits) or attempt

    def _without_failed(self, batch: list[Attempt], failures: Mapping[str, str]) -> list[Attempt]:
        dropped = set()
        for path, cause in failures.items():
            involved = [it for it in batch if path in it.changes]
            # In a document, one bad answer fails the lot. Halving finds it.
            if involved[0].edits or len(involved) == 1:
                for attempt in involved:
                    self._refuse(attempt, cause)
                dropped.update(involved)
            else:
                dropped.update(involved[len(involved) // 2 :])
        return [it for it in batch if it not in dropped]

    def _keep(self, batch: list[Attempt], files: dict[str, bytes], after: Survey, comparison: Comparison) -> None:
        edits = by_file(edit for attempt in batch for edit in attempt.edits)
        self.sandbox.contents |= files
        self.sandbox.prover.forget_proofs()
        self.survey, self._changes = after, {}
        self.doubted |= {self.names[it] for it in comparison.doubted}
        self.names = {new: self.names[old] for new, old in comparison.earlier_names.items()}
        self.names |= {new: f"uncovered {new}" for new in comparison.uncovered}
        self._take_up_uncovered(comparison.uncovered - self._first_names - self.uncovered.keys())
        self.places = {name: (path, moved(at, edits.get(path, []))) for name, (path, at) in self.places.items()}
        self.kept |= {attempt.name: attempt for attempt in batch}
        for path in files:
            self._versions[path] += 1

    def _take_up_uncovered(self, fingerprints: set[str]) -> None:
        """A document's are asked about, and may be answered, in the run that uncovers them."""
        found = {
            it.fingerprint: (file.path, it, self.survey)
            for file in self.survey.files
            for it in file.violations
            if file.document and it.fingerprint in fingerprints
        }
        self.uncovered |= found
        self.names |= {it: it for it in found}
        self.request = by_fingerprint(self.request, (it for _, it, _ in found.values()))

    def _refuse(self, attempt: Attempt, cause: str, is_lasting: bool = False) -> None:
        wording = _wording(attempt.fix) if is_lasting else ()
        self.refusals[attempt.name][attempt.way] = Refusal(cause, self._state(attempt.path), wording)

    def _state(self, path: str) -> int:
        return sum(self._versions[source] for source in self.survey.sources.get(path, ()))


def _wording(fix: Fix | DocumentFix) -> tuple[tuple[str, str], ...]:
    return tuple((it.old, it.new) for it in fix.edits) if isinstance(fix, Fix) else ()


def _ready(attempts: list[Attempt]) -> list[Attempt]:
    due = {(it.path, it.finding.rule_id) for it in attempts}
    return [it for it in attempts if (it.path, RULES[it.finding.rule_id].fixed_after) not in due]


def _compatible(attempts: list[Attempt]) -> list[Attempt]:
    """Of two that would edit the same text, the later waits and is proposed afresh. Indenting waits for new lines."""
    batch = []
    taken: dict[str, set[Edit]] = defaultdict(set)
    for attempt in sorted(attempts, key=lambda it: (_indents(it), -it.fix.reach if isinstance(it.fix, Fix) else 0)):
        others = [(edit, other) for edit in attempt.edits for other in taken[edit.path]]
        gets_lines = _indents(attempt) and any(_adds_line_within(other, attempt.edits) for _, other in others)
        if not gets_lines and not any(starmap(overlap, others)):
            batch.append(attempt)
            for edit in attempt.edits:
                taken[edit.path].add(edit)
    return batch


def _indents(attempt: Attempt) -> bool:
    return any(it.new.isspace() for it in attempt.edits)


def _adds_line_within(edit: Edit, others: Sequence[Edit]) -> bool:
    return "\n" in edit.new and others[0].start <= edit.start <= others[-1].start


def _wrote(attempt: Attempt, harm: Harm, edits: Sequence[Edit]) -> bool:
    """Whether the new finding is in markup that this attempt added."""
    own = (edit for edit in attempt.edits if edit.path == harm.path and "<" in edit.new)
    return any(0 <= harm.offset - moved(it.start, edits[: edits.index(it)]) < len(it.new) for it in own)


def _distance(attempt: Attempt, harm: Harm, edits: Sequence[Edit]) -> float:
    here = (abs(moved(edit.start, edits) - harm.offset) for edit in attempt.edits if edit.path == harm.path)
    return min(here, default=float("inf"))
