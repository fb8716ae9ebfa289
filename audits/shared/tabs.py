from typing import NamedTuple


class Tab(NamedTuple):
    key: str
    label: str
    size: int
