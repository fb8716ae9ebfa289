"""Gathers text by its colours. One pair of colours that fails is one finding for each slide, sheet or story."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from audits.engine.colours.contrast import contrast_ratio
from audits.engine.documents.office.colours import Colour, from_hex, to_hex
from audits.engine.documents.office.recolouring import Paint, Recolourer, Source, Use
from audits.engine.documents.office.survey import Place, Survey
from audits.engine.documents.wording import shorten
from audits.engine.findings import Severity
from studio.phrases import counted

LARGE, LARGE_IF_BOLD = 18, 14  # points
MOST_PLACES = 2000  # with more, the whole file counts as unchecked
INVISIBLE = 1.1  # nobody means this to be read: it is hidden on purpose, or lies on something that we missed


@dataclass
class _Fault:
    place: Place
    sample: str
    ratio: float
    doubt: str
    locations: set[str] = field(default_factory=set)
    uses: list[Use] = field(default_factory=list)


class ContrastLedger:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._faults: dict[tuple[str, str, str, float], _Fault] = {}
        self._unknown: list[str] = []
        self._recolourer = Recolourer()

    def note(
        self,
        place: Place,
        sample: str,
        ink: Paint,
        paper: Paint,
        size: float,
        bold: bool,
        run: Source | None,
        doubt: str = "",
    ) -> None:
        """`doubt` says what could make the colours other than they seem."""
        use = self.note_use(ink, paper, size, bold, run, not doubt)
        if sample and not any(map(str.isalnum, sample)):
            return
        if ink.colour is None or paper.colour is None:
            self._unknown.append(place.location)
            return
        ink_hex, paper_hex, ratio = _measure(ink.colour, paper.colour)
        if ratio < use.required:
            if ratio < INVISIBLE:
                doubt = doubt or "It may be hidden on purpose."
            key = (place.inherited_from or place.key, ink_hex, paper_hex, use.required)
            fault = self._faults.setdefault(key, _Fault(place, sample, ratio, doubt))
            fault.locations.add(place.location)
            fault.uses.append(use)

    def note_use(self, ink: Paint, paper: Paint, size: float, bold: bool, run: Source | None, is_sure: bool) -> Use:
        """Alone, for text that is not judged but that a new colour must not harm."""
        use = Use(ink, paper, 3.0 if size >= (LARGE_IF_BOLD if bold else LARGE) else 4.5, run, is_sure)
        self._recolourer.note(use)
        return use

    def report(self) -> None:
        for (scope, ink, paper, required), fault in self._faults.items():
            ratio = math.floor(fault.ratio * 100) / 100
            subject = f"“{shorten(fault.sample, 40)}”" if fault.sample else "This text"
            message = f"{subject} is {ink} on {paper}, a contrast of {ratio:g}:1. It needs {required:g}:1."
            if len(fault.locations) > 1:
                message += f" The same colours are in {counted(len(fault.locations) - 1, 'more place')}."
            self._survey.add(
                "OFFICE-X001",
                fault.place,
                f"{scope} {ink} {paper} {required}",
                message=f"{message} {fault.doubt}".strip(),
                fix=None if fault.doubt else self._recolourer.fix(fault.uses),
                decided=not fault.doubt,
                severity=Severity.CRITICAL if ratio < 3 else Severity.MODERATE,
                contrast_ratio=ratio,
                required_ratio=required,
                cause=f"{ink} on {paper}",
            )
        if places := dict.fromkeys(self._unknown):
            self._survey.pass_over(
                "contrast",
                "some text has colours that cannot be told, as on a picture, a gradient or a styled table "
                f"(first at: {self._unknown[0]})",
                places if len(places) <= MOST_PLACES else (),
            )


@lru_cache(maxsize=1024)
def _measure(ink: Colour, paper: Colour) -> tuple[str, str, float]:
    """Of the colours as a screen shows them, in eight bits."""
    ink_hex, paper_hex = to_hex(ink), to_hex(paper)
    return ink_hex, paper_hex, contrast_ratio(from_hex(ink_hex[1:]) or ink, from_hex(paper_hex[1:]) or paper)
