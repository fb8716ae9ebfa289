"""Comparisons past their limits."""

from collections.abc import Callable
from pathlib import Path

import openpyxl

from benchmarks.limits.case import MEBIBYTE, Case, Maker, texts, vast

SMALL = "id,total\n1,2\n"


def _compare(source: str, *more: str) -> tuple[str, ...]:
    return ("compare", source, "b.csv", *more, "--format", "json")


def _csv(text: Callable[[], str]) -> Maker:
    return texts(lambda: {"a.csv": text(), "b.csv": SMALL})


def _workbook(change: Callable[[openpyxl.Workbook], object]) -> Maker:
    def make(folder: Path) -> None:
        workbook = openpyxl.Workbook()
        workbook.worksheets[0].append(["id", "total"])
        change(workbook)
        workbook.save(folder / "a.xlsx")
        (folder / "b.csv").write_text(SMALL)

    return make


def _columns() -> str:
    return "".join(",".join(f"{row}{n}" for n in range(50_000)) + "\n" for row in "cab")


CASES = [
    Case("targets of a comparison", _csv(lambda: SMALL), "100", _compare("a.csv", *["b.csv"] * 500)),
    Case("columns of a table", _csv(_columns), "2,000", _compare("a.csv")),
    Case("size of a cell", _csv(lambda: f"id,total\n1,{'a' * 100 * MEBIBYTE}\n"), "longer", _compare("a.csv")),
    Case("columns of a key", _csv(lambda: SMALL), "20", _compare("a.csv", "--key", ",".join(map(str, range(99))))),
    Case(
        "sheets of a workbook",
        _workbook(lambda it: [it.create_sheet().append(["id"]) for _ in range(1000)]),
        "250",
        _compare("a.xlsx"),
    ),
    Case(
        "cells of a sheet",
        _workbook(lambda it: it.worksheets[0].cell(1_048_576, 16_384, "end")),
        "cells",
        _compare("a.xlsx"),
    ),
    Case("size of a narrative", vast("a.txt", b"Sales rose.", {"b.csv": SMALL}), "50 MiB", _compare("a.txt")),
    Case(
        "passages of a narrative",
        texts(lambda: {"a.txt": "Sales rose.\n\n" * 1_000_000, "b.csv": SMALL}),
        "300,000",
        _compare("a.txt"),
    ),
]
