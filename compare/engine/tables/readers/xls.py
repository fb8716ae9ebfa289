"""An Excel 97–2003 workbook's error cells and telling formats, from its BIFF records ([MS-XLS])."""

import struct
from collections.abc import Iterator
from pathlib import Path

import olefile

from compare.engine.errors import CompareError
from compare.engine.tables.readers.overrides import BUILT_IN_FORMATS, Override, Overrides, for_number_format

BOF, EOF, FILE_PASS, BOUND_SHEET, FORMAT, XF = 0x809, 0x0A, 0x2F, 0x85, 0x41E, 0xE0
FORMULA, BOOL_ERR, NUMBER, RK, MUL_RK = 0x06, 0x205, 0x203, 0x27E, 0xBD
ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
NOT_XLS = (
    "The file is not an Excel 97–2003 workbook, or it is damaged. Some programs export text or a web page under "
    "that extension. Open it in a spreadsheet, and save it as .xlsx."
)


def xls_overrides(path: Path) -> list[Overrides]:
    try:
        with path.open("rb") as stream, olefile.OleFileIO(stream) as container:
            data = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    except Exception as error:  # olefile lets many kinds of error out of a broken container
        raise CompareError(NOT_XLS) from error
    codes, formats, starts = dict(BUILT_IN_FORMATS), [], []
    try:
        for kind, body in _records(data, 0):
            if kind == FILE_PASS:
                raise CompareError("The file is protected by a password. Save a copy without one.")
            if kind == BOUND_SHEET:
                starts.append(struct.unpack_from("<I", body)[0])
            elif kind == XF:
                formats.append(struct.unpack_from("<H", body, 2)[0])
            elif kind == FORMAT:
                number, _, wide = struct.unpack_from("<HHB", body)
                codes[number] = body[5:].decode("utf-16-le" if wide == 1 else "latin-1", errors="replace")
        styles = {index: for_number_format(codes.get(number, "")) for index, number in enumerate(formats)}
        return [_of_sheet(data, start, styles) for start in starts]
    except (struct.error, IndexError) as error:
        raise CompareError(NOT_XLS) from error


def _of_sheet(data: bytes, start: int, styles: dict[int, Override | None]) -> Overrides:
    found: Overrides = {}
    for kind, body in _records(data, start):
        if kind not in (FORMULA, BOOL_ERR, NUMBER, RK, MUL_RK):
            continue
        row, column, style = struct.unpack_from("<HHH", body)
        if kind == BOOL_ERR and body[7]:
            cells: list[Override | None] = [Override(ERRORS.get(body[6], "#ERROR!"))]
        elif kind == FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
            cells = [Override(ERRORS.get(body[8], "#ERROR!"))]
        elif kind == MUL_RK:
            cells = [styles.get(it) for it, _ in struct.iter_unpack("<HI", body[4:-2])]
        else:
            cells = [styles.get(style)]
        for position, override in enumerate(cells, column):
            if override:
                found.setdefault(row, {})[position] = override
    return found


def _records(data: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """Those of the substream that starts at `offset`, without the charts nested in it."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", data, offset)
        depth += (kind == BOF) - (kind == EOF)
        if depth <= 0:
            return
        if depth == 1:
            yield kind, data[offset + 4 : offset + 4 + size]
        offset += 4 + size
