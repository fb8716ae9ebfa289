"""Goes through one page's instructions, into the forms that it draws."""

from typing import Any

import pikepdf
from pikepdf import Stream

from audits.engine.documents.pdf.content.lexer import BrokenStream, first_name, floats, instructions
from audits.engine.documents.pdf.content.marks import Mark, Marks
from audits.engine.documents.pdf.content.resources import Parameters, Resources, colour_of
from audits.engine.documents.pdf.content.state import State
from audits.engine.documents.pdf.content.survey import Backdrop, Drawing, Note, Survey
from audits.engine.documents.pdf.content.typesetter import Typesetter
from audits.engine.documents.pdf.fonts.font import Fonts
from audits.engine.documents.pdf.geometry import (
    Box,
    Page,
    area,
    around,
    intersection,
    multiply,
    rectangle,
    transform,
)
from audits.engine.documents.pdf.objects import ObjectId, inherited, listed, name, numbers
from audits.engine.documents.pdf.tags import Tags

MAX_FORM_DEPTH = 30
MAX_FORMS_PER_PAGE = 100_000
THINNEST_BACKDROP = 3  # points: rules and underlines are no background
UNIT: Box = (0, 0, 1, 1)
SEGMENTS = frozenset({b"m", b"l", b"c", b"v", b"y"})
FILLS = frozenset({b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"})
PATH_ENDS = FILLS | {b"S", b"s", b"n"}


def joined(streams: list[Any]) -> bytes:
    return b"\n".join(it.read_bytes() for it in streams if isinstance(it, Stream))


class Painter:
    def __init__(self, page: Page, tags: Tags, fonts: Fonts, survey: Survey) -> None:
        self.drawing = Drawing()
        self._page = page
        self._fonts = fonts
        self._survey = survey
        self._marks = Marks(tags, survey, page.number)
        self._open_forms: list[ObjectId] = []
        self._forms_drawn = 0
        self._index = 0  # of the instruction in its stream
        self._path: list[tuple[bytes, list[float]]] = []
        self._operators = self._typesetter().operators()

    def _typesetter(self) -> Typesetter:
        return Typesetter(self._page.number, self._marks, self.drawing, self._survey)

    def paint_page(self) -> Drawing:
        source = self._page.source
        resources = Resources(inherited(source, "/Resources"), self._fonts)
        self._paint(listed(source.get("/Contents")), source, resources, State(clip=self._page.box))
        return self.drawing

    def paint_appearance(self, appearance: Any) -> None:
        """Only its fonts matter: the annotation is tagged as a whole."""
        self._marks.stack.append(Mark(is_artifact=True))
        self._paint([appearance], appearance, Resources(appearance.get("/Resources"), self._fonts), State())

    def _paint(self, streams: list[Any], holder: Any, resources: Resources, state: State) -> None:
        depth = len(self._marks.stack)
        try:
            self._run(joined(streams), holder, resources, state)
        except (BrokenStream, pikepdf.PikepdfError):
            self._marks.note("broken")
        del self._marks.stack[depth:]

    def _run(self, data: bytes, holder: Any, resources: Resources, state: State) -> None:
        marks, operators, depth = self._marks, self._operators, len(self._marks.stack)
        saved: list[State] = []
        points: list[float] = []
        clips = False
        path = self._path
        for self._index, (operands, operator) in enumerate(instructions(data)):
            try:
                if handle := operators.get(operator):
                    handle(state, operands)
                elif operator in SEGMENTS:
                    points += (values := floats(operands))
                    path.append((operator, values))
                elif operator == b"q":
                    saved.append(state.copy())
                elif operator == b"Q":
                    state = saved.pop()
                elif operator in (b"BDC", b"BMC"):
                    marks.begin(operands, holder, resources)
                elif operator == b"EMC":
                    if len(marks.stack) > depth:
                        marks.stack.pop()
                elif operator == b"Tf":
                    state.font, state.size = resources.font(first_name(operands)), floats(operands)[-1]
                elif operator == b"re":
                    x, y, width, height = floats(operands)
                    points += (values := [x, y, x + width, y + height])
                    path.append((operator, values))
                elif operator in (b"W", b"W*"):
                    clips = True
                elif operator in PATH_ENDS:
                    if points:
                        self._end_path(transform(around(points), state.matrix), operator, clips, state)
                    points, clips = [], False
                    path.clear()
                else:
                    self._other(operands, operator, resources, state)
            except (ValueError, IndexError, OverflowError):
                continue  # wrong operands: viewers pass over the instruction too

    def _other(self, operands: bytes, operator: bytes, resources: Resources, state: State) -> None:
        match operator:
            case b"cm":
                state.matrix = multiply(floats(operands), state.matrix)
            case b"g" | b"rg" | b"k":
                state.colour, state.plain_space = colour_of(operands), True
            case b"cs":
                state.plain_space = resources.is_plain_space(first_name(operands))
                state.colour = (0, 0, 0) if state.plain_space else None
            case b"sc" | b"scn":
                state.colour = colour_of(operands) if state.plain_space else None
            case b"gs":
                self._set_parameters(resources.parameters(first_name(operands)), state)
            case b"sh":
                self._marks.graphic("loose drawing", state.clip)
                self.drawing.backdrops.append(Backdrop(state.clip, None))
            case b"ID":
                self._image("loose inline image", operands, state)
            case b"Do":
                self._draw_object(resources.get("/XObject", first_name(operands)), resources, state)

    def _end_path(self, box: Box, operator: bytes, clips: bool, state: State) -> None:
        if operator != b"n":
            self._marks.graphic("loose drawing", box)
        if operator in FILLS and min(box[2] - box[0], box[3] - box[1]) > THINNEST_BACKDROP:
            self.drawing.backdrops.append(
                Backdrop(intersection(box, state.clip), state.colour if state.opaque else None)
            )
        if clips:
            state.clip = intersection(state.clip, box)

    def _set_parameters(self, parameters: Parameters, state: State) -> None:
        if parameters.opaque is not None:
            state.opaque = parameters.opaque
        if parameters.font:
            state.font, state.size = parameters.font, parameters.size

    def _image(self, note: Note, image: Any, state: State) -> None:
        whole = transform(UNIT, state.matrix)
        box = intersection(whole, state.clip)
        self._marks.graphic(note, box if area(box) else whole, image)
        self.drawing.backdrops.append(Backdrop(box, None))
        self.drawing.image_area += area(box)

    def _draw_object(self, source: Any, resources: Resources, state: State) -> None:
        if not isinstance(source, Stream):
            return
        self._marks.begin_object(source)
        try:
            if name(source.get("/Subtype")) == "Image":
                self._image("loose image", source, state)
            else:
                self._draw_form(source, resources, state.copy())
        finally:
            self._marks.stack.pop()

    def _draw_form(self, form: Any, resources: Resources, state: State) -> None:
        self._forms_drawn += 1
        is_endless = form.objgen in self._open_forms or len(self._open_forms) >= MAX_FORM_DEPTH
        if is_endless or self._forms_drawn > MAX_FORMS_PER_PAGE:
            raise BrokenStream
        if "/Matrix" in form:
            state.matrix = multiply(numbers(form["/Matrix"]), state.matrix)
        if bounds := rectangle(form.get("/BBox")):
            state.clip = intersection(state.clip, transform(bounds, state.matrix))
        if "/Ref" in form:
            self._marks.note("reference form", state.clip)
        if "/StructParents" in form:
            if form.objgen in self._survey.tagged_forms:
                self._marks.note("reused form", state.clip)
            self._survey.tagged_forms.add(form.objgen)
        own = Resources(form["/Resources"], self._fonts) if "/Resources" in form else resources
        self._open_forms.append(form.objgen)
        self._paint([form], form, own, state)
        self._open_forms.pop()
