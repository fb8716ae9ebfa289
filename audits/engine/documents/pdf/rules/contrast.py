"""Text contrast. The page's instructions name the suspects, and only its rendered pixels convict one."""

from collections import defaultdict

from audits.engine.colours.contrast import pixel_ratio
from audits.engine.documents.pdf.content.resources import Colour
from audits.engine.documents.pdf.content.survey import Backdrop, Drawing, Run
from audits.engine.documents.pdf.geometry import Page, Spot, overlaps
from audits.engine.documents.pdf.pictures import Camera
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import Tally, page_list, quoted
from audits.engine.findings import Severity

PAPER: Colour = (255, 255, 255)
LARGE, LARGE_IF_BOLD = 18, 14  # points
SHUTS_OUT = 3
BACKDROPS_SEARCHED = 300
SAMPLES_PER_PAIR = 3
MAX_PAGES_RENDERED = 20
PLAIN_SHARE = 0.4  # of the pixels around the letters
NEAR = 40  # in each channel: the renderer converts CMYK more carefully than the survey

Pair = tuple[Colour, Colour | None, float]  # the text's colour, what seems to be behind it, and the ratio it needs


class Contrast:
    def __init__(self) -> None:
        self._suspects: dict[Pair, Tally] = defaultdict(Tally)
        self._samples: dict[Pair, list[tuple[int, Run]]] = defaultdict(list)
        self._undecided: set[int] = set()

    def see_page(self, page: Page, drawing: Drawing) -> None:
        behind = {PAPER, *(it.colour for it in drawing.backdrops)}
        inks = {run.colour for run in drawing.runs}
        safe = {ink for ink in inks if ink and all(it and pixel_ratio(ink, it) >= 4.5 for it in behind)}
        for run in drawing.runs:
            if run.colour in safe or not any(map(str.isalnum, run.text)):
                continue
            if run.colour is None:
                self._undecided.add(page.number)
                continue
            background = _behind(run, drawing.backdrops)
            needed = 3 if round(run.size, 1) >= (LARGE_IF_BOLD if run.bold else LARGE) else 4.5
            if background is None or pixel_ratio(run.colour, background) < needed:
                pair = (run.colour, background, needed)
                self._suspects[pair].add(Spot(page.number, run.box))
                self._samples[pair] = sorted(
                    [*self._samples[pair], (page.number, run)], key=lambda it: (it[0], -len(it[1].text))
                )[:SAMPLES_PER_PAIR]

    def check(self, camera: Camera, report: Report) -> None:
        rendered: set[int] = set()
        reported: set[Pair] = set()
        for pair, tally in sorted(self._suspects.items(), key=lambda it: (it[0][1] is None, min(it[1].pages))):
            _, background, needed = pair
            for page, run in self._samples[pair]:
                if len(rendered | {page}) > MAX_PAGES_RENDERED:
                    continue
                rendered.add(page)
                if colours := _measure(camera, Spot(page, run.box), pair):
                    if pixel_ratio(*colours) < needed:
                        # Over a picture, one place says nothing of the others.
                        pages = tally.pages if background else {page}
                        if (*colours, needed) not in reported:
                            _report(report, pages, Spot(page, run.box), run.text, colours, needed)
                        reported.add((*colours, needed))
                        self._undecided |= tally.pages - pages
                        break
                    if background:
                        break
            else:
                self._undecided |= tally.pages
        if self._undecided:
            reason = "some text lies over a picture or gradient, is hidden, or is translucent or in a spot colour"
            report.skip("contrast", f"{reason}, on {page_list(self._undecided)}", self._undecided)


def _behind(run: Run, backdrops: list[Backdrop]) -> Colour | None:
    left, bottom, right, top = run.box
    middle = (
        left + (right - left) / 4,
        bottom + (top - bottom) / 3,
        right - (right - left) / 4,
        top - (top - bottom) / 3,
    )
    for box, colour in reversed(backdrops[max(0, run.backdrops - BACKDROPS_SEARCHED) : run.backdrops]):
        if overlaps(box, middle):
            return colour
    return PAPER if run.backdrops <= BACKDROPS_SEARCHED else None


def _measure(camera: Camera, spot: Spot, pair: Pair) -> tuple[Colour, Colour] | None:
    """The text's colour and its background, if the box holds nothing but those two and their blends."""
    ink, counts = pair[0], camera.colours(spot)
    if len(counts) < 2:
        return None
    most, paper = max(counts)
    total = sum(count for count, _ in counts)
    strays = sum(
        count
        for count, colour in counts
        if any(not min(a, b) - NEAR <= it <= max(a, b) + NEAR for it, a, b in zip(colour, ink, paper, strict=True))
    )
    darkest = max((colour for _, colour in counts), key=lambda it: pixel_ratio(it, paper))
    if most < PLAIN_SHARE * total or strays > total / 50 or _distance(darkest, paper) < _distance(ink, paper) / 2:
        return None
    # Where the renderer's colour differs from the stated one, the text gets the benefit of the doubt.
    is_converted = 1 < _distance(darkest, ink) <= NEAR and pixel_ratio(darkest, paper) > pixel_ratio(ink, paper)
    return darkest if is_converted else ink, paper


def _distance(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _report(
    report: Report, pages: set[int], spot: Spot, text: str, colours: tuple[Colour, Colour], needed: float
) -> None:
    found = int(pixel_ratio(*colours) * 100) / 100
    names = " on ".join(f"#{bytes(it).hex()}" for it in colours)
    report.add(
        "PDFBP.TEXT.CONTRAST",
        f"{names} {needed}",
        page_list(pages),
        spot,
        message=f"Text in {names} has a contrast of {found}:1 and needs {needed:g}:1, as in {quoted(text)}.",
        severity=Severity.CRITICAL if found < SHUTS_OUT else Severity.MODERATE,
        contrast_ratio=found,
        required_ratio=needed,
        cause=names,
    )
