"""Small pieces of the reports' sentences."""

from collections.abc import Iterable


def listed(items: Iterable[str], at_most: int = 12) -> str:
    shown = list(items)
    if len(shown) > at_most:
        shown[at_most:] = [f"{len(shown) - at_most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(names: Iterable[str], at_most: int = 12) -> str:
    return listed((f"“{name if len(name) <= 80 else name[:80] + '…'}”" for name in names), at_most)
