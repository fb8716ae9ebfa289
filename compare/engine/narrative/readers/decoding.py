from pathlib import Path

from compare.engine.errors import CompareError

MAX_BYTES = 50 * 2**20


def text_of(path: Path, is_html: bool = False) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if path.stat().st_size > MAX_BYTES:
        raise CompareError(f"The file is larger than {MAX_BYTES // 2**20} MiB, the limit for text. Split it.")
    data = path.read_bytes()
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) if is_html else None
    text = UnicodeDammit(data, user_encodings=["utf-8", declared or "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise CompareError("The file holds NUL bytes, so it is damaged or is not text. Save it again as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
