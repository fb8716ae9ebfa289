"""A pair of ten-column CSV files whose differences are known: 1% of rows changed, 0.5% removed and 0.5% added."""

import csv
import json
import random
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import openpyxl

HEADER = ["id", "account", "depot", "stage", "shipped", "crates", "rate", "charge", "postcode", "remark"]
DEPOTS = ["Harbour", "Hill", "Market", "Station", "Valley"]
STAGES = ["booked", "loaded", "delivered", "returned"]
REMARKS = ["", "fragile", "ring twice, then wait", "leave at the gate"]
EDITED_COLUMNS = [1, 2, 3, 9]
CYCLE = 200
FORMS = {"shuffled": 1_000_000, "respelled": 100_000, "xlsx": 50_000}  # with their rows


def write_tables(folder: Path, rows: int) -> None:
    """Writes source.csv, target.csv and, last, truth.json. The rows keep their order."""
    chance = random.Random(1)
    truth: dict[str, Any] = {"rows": rows, "changed": {}, "removed": [], "added": []}
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "source.csv").open("w", newline="") as one, (folder / "target.csv").open("w", newline="") as other:
        source, target = csv.writer(one), csv.writer(other)
        source.writerow(HEADER)
        target.writerow(HEADER)
        for number in range(rows):
            if number % CYCLE == 0:
                removed, added, *changed = chance.sample(range(number, number + CYCLE), 4)
            row = _row(number + 1, chance)
            source.writerow(row)
            if number == removed:
                truth["removed"].append(row[0])
                continue
            if number in changed:
                column = chance.choice(EDITED_COLUMNS)
                truth["changed"][row[0]] = [HEADER[column], row[column], "amended"]
                row[column] = "amended"
            target.writerow(row)
            if number == added:
                target.writerow(extra := _row(rows + number + 1, chance))
                truth["added"].append(extra[0])
    (folder / "truth.json").write_text(json.dumps(truth))


def write_form(folder: Path, form: str) -> list[str]:
    """The same pair of tables with the target shuffled or spelled otherwise, or as workbooks. Gives their names."""
    names = ["source.xlsx", "target.xlsx"] if form == "xlsx" else ["source.csv", f"{form}.csv"]
    for side, name in zip(("source.csv", "target.csv"), names, strict=True):
        if (folder / name).exists():
            continue
        header, *lines = (folder / side).read_bytes().splitlines(keepends=True)
        rows = csv.reader(map(bytes.decode, lines))
        if form == "shuffled":
            random.Random(1).shuffle(lines)
            (folder / name).write_bytes(b"".join([header, *lines]))
        elif form == "respelled":
            with (folder / name).open("w", newline="") as stream:
                csv.writer(stream, delimiter=";").writerows([HEADER, *map(_in_german, rows)])
        else:
            workbook = openpyxl.Workbook(write_only=True)
            sheet = workbook.create_sheet()
            sheet.append(HEADER)
            for row in rows:
                sheet.append([int(row[0]), *row[1:4], date.fromisoformat(row[4]), *map(float, row[5:8]), *row[8:]])
            workbook.save(folder / name)
    return names


def _in_german(row: list[str]) -> list[str]:
    day = ".".join(reversed(row[4].split("-")))
    return [*row[:4], day, row[5], *(it.replace(".", ",") for it in row[6:8]), *row[8:]]


def _row(number: int, chance: random.Random) -> list[str]:
    crates, pence = chance.randint(1, 60), chance.randint(100, 40_000)
    return [
        str(number),
        f"Account {chance.randrange(50_000)}",
        chance.choice(DEPOTS),
        chance.choice(STAGES),
        str(date(2020, 1, 1) + timedelta(chance.randrange(2000))),
        str(crates),
        f"{pence / 100:.2f}",
        f"{crates * pence / 100:.2f}",
        f"{chance.randrange(100_000):05}",
        chance.choice(REMARKS),
    ]
