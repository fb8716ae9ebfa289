"""Whether an element still answers the pointer and the keyboard as it did."""

from collections.abc import Iterator

from audits.engine.colours import css as colours
from audits.engine.fixes.proof.snapshot import Key, Snapshot


def harms(before: Snapshot, after: Snapshot, state: str, keys: list[Key]) -> Iterator[tuple[Key, str]]:
    """What new colours do to the elements in a state."""
    holders = {key for _, key in after.texts}
    for key in keys:
        if key in before.reactions[state] and before.reactions[state][key].is_own:
            old, new = (_strength(it, state, key) for it in (before, after))
            if old >= colours.UNNOTICED and new < min(colours.UNNOTICED, old / 2):
                yield key, f"<> would no longer look different on {state}"
        was, now = before.colours_in(state, key), after.colours_in(state, key)
        if key in holders and was != now and colours.is_fainter(was, now, than=colours.BODY_TEXT_RATIO):
            yield key, f"the text of <> would be too faint on {state}"


def _strength(snapshot: Snapshot, state: str, key: Key) -> float:
    """How far its colours move. Any other change, such as an underline, is plain to see."""
    rest, look = snapshot.look(key), snapshot.look_in(state, key)
    backdrop = snapshot.nodes[key].backdrop
    steps = (
        colours.distance_on(backdrop, rest[name], look[name]) if name.endswith("color") else 1
        for name in rest
        if rest[name] != look[name] and rest[name] and look[name]
    )
    return max(steps, default=0)
