from pathlib import Path

from compare.engine.errors import CompareError

MAX_BYTES = 50 * 2**20


def text_of(path: Path, codec: str) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise CompareError(f"The file is larger than {MAX_BYTES // 2**20} MiB, the limit for text. Split it.")
    text = path.read_text(codec).removeprefix("\ufeff")
    if "\0" in text:
        raise CompareError("The file holds NUL bytes, so it is damaged or is not text. Save it again as UTF-8.")
    return text
