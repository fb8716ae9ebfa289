"""What a person can do to a draft. Each function takes the form's fields and gives the change, but stores nothing."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import NamedTuple

from msgspec.structs import replace

from audits.engine.documents.pdf.repairs.properties import language_string
from audits.engine.documents.pdf.tagger import editing
from audits.engine.documents.pdf.tagger.model import Block, Cell, Tagging
from audits.repairs.errors import Refused
from audits.repairs.text import checked_text
from audits.tag_editor.state import NEEDS_ALT, Change, Splice, State
from audits.tag_editor.wording import DEEPEST_LEVEL, LEVELLED, ROLES, role_name, size_of
from studio.phrases import counted

LONGEST_SIDE = 200

Fields = Mapping[str, str]


class Step(NamedTuple):
    change: Change
    summary: str
    block: str = ""  # the id of the one to show next


class Excerpt:
    """A copy of some neighbouring blocks, for the engine's editing functions to change."""

    def __init__(self, state: State, block_id: str, start: int | None = None, count: int = 1) -> None:
        self._start = state.place_of(block_id) if start is None else start
        entries = state.entries[self._start : self._start + count]
        self._end = self._start + len(entries)
        self.tagging = Tagging(digest="", blocks=deepcopy([it.block for it in entries]))
        blocks, at = editing.locate(self.tagging, block_id)
        self.block = blocks[at]
        self.tagging.pieces = [[]] * (self.block.page - 1) + [state.pieces(self.block.page)]

    @property
    def splice(self) -> Splice:
        return Splice(self._start, self._end, self.tagging.blocks)

    def step(self, summary: str) -> Step:
        return Step(Change(splices=[self.splice]), summary, self.block.id)


def set_role(state: State, fields: Fields) -> Step:
    role = next((it for it in ROLES if it == fields.get("role")), None)
    if role is None:
        raise Refused("Choose a role.")
    level = _number(fields, "level", 0, DEEPEST_LEVEL) if fields.get("level") else None
    excerpts = _chosen(state, fields)
    loose: dict[int, Splice] = {}
    for at, excerpt in excerpts.items():
        block = excerpt.block
        if block.role != role:
            loose |= _without_rest(state, at, block)
            block.continues = False
            # Alt text on a paragraph would be read in place of its words.
            block.alt = block.alt if role in (*NEEDS_ALT, "table", "artifact") else ""
        kept = block.level if block.role == role or (block.role in LEVELLED and role in LEVELLED) else 0
        editing.set_role(excerpt.tagging, block.id, role, kept if level is None else level)
    splices = loose | {at: it.splice for at, it in excerpts.items()}
    change = Change(splices=[splices[at] for at in sorted(splices, reverse=True)])
    block = excerpts[state.place_of(fields["block"])].block
    if block.role != role:
        first = next((it.id for cell in block.cells for it in cell.blocks), "")
        return Step(change, "Turned the table into separate blocks", first)
    return Step(change, f"Changed {counted(len(excerpts), 'block')} to {role_name(block)}", block.id)


def _without_rest(state: State, at: int, block: Block) -> dict[int, Splice]:
    """The block that continues this one is set free, or it would join an earlier one."""
    for later in range(at + 1, len(state.entries)) if state.entries[at].block.id == block.id else ():
        if (rest := state.entries[later].block).role == block.role:
            return {later: Splice(later, later + 1, [replace(rest, continues=False)])} if rest.continues else {}
    return {}


def accept(state: State, fields: Fields) -> Step:
    excerpts = _chosen(state, fields).values()
    shown = state.block(fields["block"])
    if shown and shown.role in NEEDS_ALT and not shown.alt:
        raise Refused("Type its alt text, or mark it as decorative.")
    for excerpt in excerpts:
        excerpt.block.certainty = 1
        if excerpt.block.id == fields["block"]:  # the words of the others have not been seen
            for doubt in excerpt.block.doubts:
                doubt.correction = doubt.correction or doubt.text
    change = Change(splices=[it.splice for it in excerpts])
    return Step(change, f"Marked {counted(len(excerpts), 'block')} as right", fields["block"])


def move(state: State, fields: Fields) -> Step:
    """To a number among the blocks of its page."""
    at = state.place_of(fields["block"])
    block = state.entries[at].block
    if block.id != fields["block"]:
        raise Refused("A block in a table stays in its cell.")
    places = state.places_on(block.page)
    number = _number(fields, "to", 1, len(places))
    to = places[number - 1]
    change = Change(splices=[Splice(at, at + 1, []), Splice(to, to, [block])])
    return Step(change, f"Moved block {places.index(at) + 1} to number {number}", block.id)


def merge(state: State, fields: Fields) -> Step:
    at = state.place_of(fields["block"])
    later = (it for it in range(at + 1, len(state.entries)) if state.entries[it].block.role != "artifact")
    excerpt = Excerpt(state, fields["block"], at, next(later, at + 1) - at + 1)
    editing.merge(excerpt.tagging, excerpt.block.id)
    return excerpt.step("Merged the block with the next")


def merge_back(state: State, fields: Fields) -> Step:
    at = state.place_of(fields["block"])
    blocks, place = editing.locate(
        Tagging(digest="", blocks=[it.block for it in state.entries[: at + 1]]), fields["block"]
    )
    before = next((it for it in reversed(blocks[:place]) if it.role != "artifact"), None)
    if before is None or blocks[place].role == "artifact":
        raise Refused("Two blocks that are read one after the other can be merged, and what is decorative is not read.")
    return merge(state, {"block": before.id})._replace(summary="Merged the block with the one before")


def make_table(state: State, fields: Fields) -> Step:
    """The block and those after it become the cells, row by row."""
    at, page = state.place_of(fields["block"]), Excerpt(state, fields["block"]).block.page
    rows, columns = _number(fields, "rows", 1, LONGEST_SIDE), _number(fields, "columns", 1, LONGEST_SIDE)
    places = [it for it in state.places_on(page) if it >= at and state.entries[it].block.role != "artifact"]
    blocks = [state.entries[it].block for it in places[: rows * columns]]
    if len(blocks) < rows * columns or blocks[0].id != fields["block"] or any(it.cells for it in blocks):
        raise Refused(f"That needs {counted(rows * columns, 'block')} from here on this page, none of them a table.")
    cells = [
        Cell(row=n // columns, column=n % columns, box=it.box, blocks=[replace(it, continues=False)])
        for n, it in enumerate(blocks)
    ]
    box = editing.around_shares([it.box for it in blocks])
    table = Block(id=_new_id(fields), page=page, role="table", box=box, cells=cells, certainty=0)
    splices = [Splice(it, it + 1, [table] if it == at else []) for it in reversed(places[: len(blocks)])]
    return Step(Change(splices=splices), f"Made a table of {counted(len(blocks), 'block')}", table.id)


def split(state: State, fields: Fields) -> Step:
    excerpt = Excerpt(state, fields["block"])
    most = size_of(excerpt.block)[0] if excerpt.block.cells else len(excerpt.block.pieces)
    second = editing.split(excerpt.tagging, excerpt.block.id, _number(fields, "before", 0, most))
    second.id = _new_id(fields)  # the engine's id is unique only in the excerpt
    return excerpt.step("Split the block in two")


def separate(state: State, fields: Fields) -> Step:
    excerpt = Excerpt(state, fields["block"])
    excerpt.block.continues = False
    return excerpt.step("Separated the block from the one before")


def set_headers(state: State, fields: Fields) -> Step:
    excerpt = Excerpt(state, fields["block"])
    if not excerpt.block.cells:
        raise Refused("Only a table has headers.")
    height, width = size_of(excerpt.block)
    rows, columns = _number(fields, "rows", 0, height), _number(fields, "columns", 0, width)
    editing.set_headers(excerpt.block, rows, columns)
    return excerpt.step(f"Chose {counted(rows, 'header row')} and {counted(columns, 'header column')}")


def describe(state: State, fields: Fields) -> Step:
    excerpt = Excerpt(state, fields["block"])
    if excerpt.block.role not in (*NEEDS_ALT, "table"):
        raise Refused("Only a figure, formula or table has alt text.")
    excerpt.block.alt = " ".join(checked_text(fields.get("alt", "")).split())
    if excerpt.block.alt and not excerpt.block.cells:
        excerpt.block.certainty = 1
    return excerpt.step("Changed the alt text")


def correct_words(state: State, fields: Fields) -> Step:
    excerpt = Excerpt(state, fields["block"])
    for doubt in excerpt.block.doubts:
        if (typed := fields.get(f"word-{doubt.piece}")) is not None:
            if not (word := checked_text(typed)):
                raise Refused("Type the word. If it is only a speck, split it off and mark it as decorative.")
            doubt.correction = word if word != doubt.text or doubt.correction else ""
    return excerpt.step("Corrected the words")


def set_properties(_state: State, fields: Fields) -> Step:
    title, language = checked_text(fields.get("title", "")), checked_text(fields.get("language", ""), 35)
    change = Change(title=title, language=language and str(language_string(language)))
    return Step(change, "Changed the title and language")


def tag_afresh(_state: State, _fields: Fields) -> Step:
    return Step(Change(afresh=True), "Tagged the document afresh")


def _chosen(state: State, fields: Fields) -> dict[int, Excerpt]:
    """The block, and those that look like it if the person asked for them, by their places."""
    block = state.block(fields["block"])
    places = state.places_alike(block) if block and fields.get("alike") else []
    found = {at: Excerpt(state, state.entries[at].block.id, at) for at in places}
    return found or {state.place_of(fields["block"]): Excerpt(state, fields["block"])}


def _new_id(fields: Fields) -> str:
    return f"r{fields['revision']}"


def _number(fields: Fields, name: str, least: int, most: int) -> int:
    text = fields.get(name, "")
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise Refused(f"Give a number from {least} to {most}.")
    return int(text)


ACTIONS: dict[str, Callable[[State, Fields], Step]] = {
    "role": set_role,
    "accept": accept,
    "move": move,
    "merge": merge,
    "merge-back": merge_back,
    "table": make_table,
    "split": split,
    "separate": separate,
    "headers": set_headers,
    "alt": describe,
    "words": correct_words,
    "properties": set_properties,
    "afresh": tag_afresh,
}
