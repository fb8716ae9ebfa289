from pathlib import Path

from compare.engine.errors import CompareError

MAX_BYTES = 50 * 2**20
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def bytes_of(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise CompareError(f"The file is larger than {MAX_BYTES // 2**20} MiB, the limit for text. Split it.")
    return path.read_bytes()


def text_of(path: Path) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(bytes_of(path), cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise CompareError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
