"""Wording that every part shares. It needs no Django."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def plain_word(stored: str) -> str:
    """What a person reads for a state that JSON and the database name otherwise."""
    return {"held": "on hold", "persistent": "still open", "regressed": "came back", "settle": "resolve"}.get(
        stored, stored
    )
