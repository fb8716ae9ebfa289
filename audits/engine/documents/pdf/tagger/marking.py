"""Rewrites a page's instructions so that all that they draw is in marked content."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pikepdf

from audits.engine.documents.pdf.content.lexer import NAME, STEPS, instructions, shown
from audits.engine.documents.pdf.content.painter import PATH_ENDS, SEGMENTS, joined
from audits.engine.documents.pdf.content.resources import Resources, parsed
from audits.engine.documents.pdf.fonts.font import Fonts
from audits.engine.documents.pdf.objects import ObjectId, dictionary, inherited, listed
from audits.engine.documents.pdf.tagger.pieces import Piece, Route, Sheet
from audits.engine.documents.pdf.tagger.rounding import Nudges, Place

SHOWS = frozenset({b"Tj", b"TJ", b"'", b'"', STEPS})
CLOSERS = {b"Q": b"q", b"ET": b"BT", b"EMC": b"BDC"}
STEP = re.compile(rb"\s+\S+ 0 Td \S+ Tj")


@dataclass(slots=True, eq=False)
class Run:
    """Pieces of one tag that are drawn in the order in which they are read."""

    tag: str
    parent: Any = None  # its structure element
    places: list[tuple[Any, int]] = field(default_factory=list)  # the page or form, and the marked-content id


ARTIFACT = Run("Artifact")
BARRIER = Run("")  # no mark may reach across it
Part = tuple[bytes, Run | None]  # instructions, and whose they are. Those that draw nothing are nobody's


class _Word(NamedTuple):
    cut: tuple[int, int]
    run: Run
    nudge: float


class Marker:
    """`shared` are the forms that are drawn more than once. Each drawing of one is marked as a whole."""

    def __init__(
        self,
        sheet: Sheet,
        runs: Mapping[int, Run],
        shared: Collection[ObjectId],
        done: set[ObjectId],
        nudges: Nudges,
    ):
        self.divided: set[Place] = set()
        self._nudges = nudges
        self.parents: list[tuple[Any, dict[int, Run]]] = []  # for the page and each form, the run of each id
        self._sheet, self._runs, self._shared, self._done = sheet, runs, shared, done
        self._count = 0
        self._drawn: dict[Route, list[Piece]] = defaultdict(list)
        for piece in sheet.pieces:
            for depth in range(len(piece.route)):
                self._drawn[piece.route[: depth + 1]].append(piece)

    def mark_page(self, pdf: pikepdf.Pdf) -> None:
        page = self._sheet.page.source
        parts = self._parts(joined(listed(page.get("/Contents"))), (), inherited(page, "/Resources"))
        page.Contents = pdf.make_stream(self._marked(parts, page))

    def _run_of(self, pieces: list[Piece]) -> Run:
        return next((self._runs[it.number] for it in pieces if it.number in self._runs), ARTIFACT)

    def _parts(self, data: bytes, route: Route, resources: Any) -> list[Part]:
        parts: list[Part] = []
        groups: list[tuple[bytes, int, bool]] = []  # each open q, BT or BDC: where it starts, and if it is indivisible
        kept: list[bool] = []
        text, path = ARTIFACT, None
        for index, (operands, operator) in enumerate(instructions(data)):
            source = operands + operator
            if operator in SHOWS:
                words = self._drawn.get((*route, index), ())
                page = self._sheet.page.number
                own = [one for it in words for one in self._stretches(it)]
                parts += (divided := _divided(operands, operator, text, own))
                if len(divided) > 1 and operator != STEPS:
                    self.divided |= {(page, it.number) for it in words}
                text = own[-1].run if own else text
            elif operator in SEGMENTS or operator in (b"re", b"BI"):
                path = len(parts) if path is None else path
                parts.append((source, None))
            elif operator in PATH_ENDS or operator in (b"ID", b"sh"):
                parts.append((operands + b"EI" if operator == b"ID" else source, None))
                run = None if operator == b"n" else self._run_of(self._drawn.get((*route, index), []))
                _fuse(parts, len(parts) - 1 if path is None else path, run)
                path = None
            elif operator == b"Do":
                parts.append((source, self._object((*route, index), resources)))
            elif operator in (b"BDC", b"BMC"):
                properties = _lasting_properties(operands, resources)
                kept.append(properties is not None)
                if properties is not None:
                    groups.append((b"BDC", len(parts), b"/ActualText" in properties))
                parts.append((b"\n", None) if properties is None else (properties + b" BDC", BARRIER))
            elif operator == b"EMC" and not (kept and kept.pop()):
                parts.append((b"\n", None))
            elif operator in (b"q", b"BT"):
                groups.append((operator, len(parts), False))
                parts.append((source, BARRIER))
            elif operator in CLOSERS:
                parts.append((source, BARRIER))
                _close(parts, groups, CLOSERS[operator])
                path = None
            else:
                parts.append((source, None))
        return parts + [(b"\nEMC", BARRIER)] * sum(kept)

    def _stretches(self, word: Piece) -> list[_Word]:
        """One, unless its letters are nudged differently."""
        run, (item, byte) = self._runs.get(word.number, ARTIFACT), word.cut
        nudges = self._nudges.get((self._sheet.page.number, word.number), [0])
        turns = (at for at in range(1, len(nudges)) if word.code_bytes and nudges[at] != nudges[at - 1])
        return [_Word((item, byte + at * word.code_bytes), run, nudges[at]) for at in (0, *turns)]

    def _object(self, route: Route, resources: Any) -> Run:
        pieces, form = self._drawn.get(route, []), self._sheet.forms.get(route)
        if form is None or form.objgen in self._done:
            return self._run_of(pieces)
        self._done.add(form.objgen)
        data = form.read_bytes()
        parts = self._parts(data, route, form.get("/Resources", resources))
        is_inside_shared = any(self._sheet.forms[route[:n]].objgen in self._shared for n in range(1, len(route) + 1))
        is_whole = is_inside_shared or len({self._runs.get(it.number) for it in pieces}) < 2
        written = b"".join(it for it, _ in parts) if is_whole else self._marked(parts, form)
        if written != data:
            form.write(written)
        return self._run_of(pieces) if is_whole else BARRIER

    def _marked(self, parts: list[Part], holder: Any) -> bytes:
        """Ids run on from the page into its forms, since some readers take no notice of which stream one is in."""
        output: list[bytes] = []
        parents: dict[int, Run] = {}
        current, last = BARRIER, 0
        for source, run in (*parts, (b"", BARRIER)):
            if run is not None and run is not current:
                if current is not BARRIER:
                    output[last] += b"\nEMC\n"
                if run is ARTIFACT:
                    output.append(b"\n/Artifact BMC\n")
                elif run is not BARRIER:
                    output.append(b"\n/%s <</MCID %d>> BDC\n" % (run.tag.encode(), self._count))
                    run.places.append((holder, self._count))
                    parents[self._count] = run
                    self._count += 1
                current = run
            last = last if run is None else len(output)
            output.append(source)
        self.parents.append((holder, parents))
        return b"".join(output)


def _fuse(parts: list[Part], start: int, run: Run | None) -> None:
    parts[start:] = [(b"".join([it for it, _ in parts[start:]]), run)]


def _close(parts: list[Part], groups: list[tuple[bytes, int, bool]], opener: bytes) -> None:
    """A group that is all one tag's becomes one part, so that a single mark can span many of them."""
    if not groups or groups[-1][0] != opener:
        groups.clear()
        return
    _, start, is_indivisible = groups.pop()
    runs = dict.fromkeys(run for _, run in parts[start + 1 : -1] if run is not None)
    if is_indivisible:
        _fuse(parts, start, next((it for it in runs if it not in (ARTIFACT, BARRIER)), ARTIFACT))
    elif len(runs) < 2 and opener != b"BDC":
        _fuse(parts, start, next(iter(runs), None))


def _lasting_properties(operands: bytes, resources: Any) -> bytes | None:
    """Marks that earlier tags left are dropped. Layers, languages and replacement text stay, without an id."""
    tag = NAME.search(operands)
    rest = operands[tag.end() :].strip() if tag else b""
    if tag and tag[0] == b"/OC":
        return operands
    if not (rest[:1] == b"/" or re.search(rb"/(ActualText|Alt|Lang|E)\b", rest)):
        return None
    source = dictionary(Resources(resources, Fonts()).get("/Properties", rest) if rest[:1] == b"/" else parsed(rest))
    lasting = {key: source[key] for key in ("/ActualText", "/Alt", "/E", "/Lang") if key in source}
    return b"\n/Span " + pikepdf.Dictionary(lasting).unparse() if lasting else None


def _divided(operands: bytes, operator: bytes, run: Run, words: list[_Word]) -> list[Part]:
    """One instruction can draw the words of several tags. `run` has the word that is under way."""
    if words and words[0].cut <= (int(operator == b"TJ" and not re.match(rb"\s*\[\s*[(<]", operands)), 0):
        run = words[0].run
    runs, cuts = [run], []
    for word in words:
        if word.run is not runs[-1]:
            runs.append(word.run)
            cuts.append(word.cut)
    if not cuts:
        return [(operands + operator * (operator != STEPS), run)]
    parts = _divide_steps(operands, cuts) if operator == STEPS else _divide_strings(operands, operator, cuts, words)
    return list(zip(parts, runs, strict=True))


def _divide_steps(operands: bytes, cuts: list[tuple[int, int]]) -> list[bytes]:
    steps, starts = STEP.findall(operands), [at for at, _ in cuts]
    return [b"".join(steps[start:stop]) for start, stop in zip([0, *starts], [*starts, None], strict=True)]


def _divide_strings(operands: bytes, operator: bytes, cuts: list[tuple[int, int]], words: list[_Word]) -> list[bytes]:
    items, opening = shown(operands), b"\nT*" * (operator in (b"'", b'"'))
    if operator == b'"':
        opening, items = b"\n%f Tw %f Tc T*" % (float(items[0]), float(items[1])), items[2:]
    arrays: list[list[bytes]] = [[]]
    nudge = 0.0
    for at, item in enumerate(items):
        if isinstance(item, float):
            arrays[-1].append((b"%.10f" % item).rstrip(b"0").rstrip(b"."))
            continue
        start = 0
        for word in (it for it in words if it.cut[0] == at and it.cut[1] < len(item)):
            own = word.nudge if word.cut >= cuts[0] else 0
            if word.cut[1] < start or (word.cut not in cuts and own == nudge):
                continue
            if word.cut[1] > start:
                arrays[-1].append(b"<%s>" % item[start : word.cut[1]].hex().encode())
            if word.cut in cuts:
                # Without a number in front, some readers leave out the letter spacing at the cut.
                arrays.append([arrays[-1].pop() if arrays[-1] and arrays[-1][-1][:1] != b"<" else b"0"])
            arrays[-1] += [b"%.4f" % it for it in (-nudge, own) if it]
            start, nudge = word.cut[1], own
        arrays[-1].append(b"<%s>" % item[start:].hex().encode())
    arrays[-1] += [b"%.4f" % -nudge] * bool(nudge)
    first, *others = [b"\n[%s] TJ" % b" ".join(it) for it in arrays]
    return [opening + first, *others]
