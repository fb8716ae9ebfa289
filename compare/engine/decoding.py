"""Which encoding a text file has. Any but Unicode is the user's word, or a guess that is named."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from compare.engine.errors import CompareError

# Python's codec for each name, the likeliest first.
LEGACY = {
    "Windows-1252": "cp1252",
    "Windows-1250": "cp1250",
    "Windows-1251": "cp1251",
    "Shift-JIS": "cp932",
    "GBK": "gb18030",
}
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
BYTE_WORD = re.compile(rb"[^\x00-\x2f\x3a-\x3f]+")  # no encoding has these bytes inside a character
WORD = re.compile(r"[^\W\d_]+|[^\w\s]")
CHUNK_BYTES = 1024 * 1024
SAMPLE_WORDS = 2000
NOT_TEXT = (
    "The file has NUL bytes, or is not text in a known encoding. If it is a workbook, give it its own extension; "
    "otherwise name its encoding with --encoding, or save it as UTF-8."
)


@dataclass
class Encoding:
    codec: str
    name: str = ""  # of a guess
    readings: dict[str, list[str]] = field(default_factory=dict)  # of a guess: some words, in each possible encoding

    @property
    def warning(self) -> str | None:
        rows = (dict(zip(self.readings, words, strict=True)) for words in zip(*self.readings.values(), strict=True))
        if not (word := next((it for it in rows if len(set(it.values())) > 1), None)):
            return None
        others = ", ".join(f"“{it[:40]}” in {name}" for name, it in word.items() if it != word[self.name])
        return (
            f"The file does not name its encoding, and was read as {self.name}. “{word[self.name][:40]}” would be "
            f"{others}. Set the encoding (--encoding) to be sure."
        )

    def better_match(self, other_text: str) -> str | None:
        """An encoding in which the file has more words in common with another file than it has as it was read."""
        known = {it for it in WORD.findall(other_text) if not it.isascii()}
        shared = {name: len(known.intersection(WORD.findall(" ".join(it)))) for name, it in self.readings.items()}
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] > shared[self.name] else None


def codec_of(name: str) -> str:
    """Raises LookupError unless it is an encoding of text."""
    b"text".decode(name, errors="replace")
    codec = codecs.lookup(name).name
    return {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030"}.get(codec, codec)  # as Windows writes them


def encoding_of(path: Path, given: str = "", is_html: bool = False) -> Encoding:
    """`given` is for a file that is not UTF-8 and does not name its own encoding."""
    with path.open("rb") as stream:
        head = stream.read(CHUNK_BYTES)
    if marked := next((codec for mark, codec in MARKS.items() if head.startswith(mark)), None):
        return Encoding(marked)
    if _is_utf8(path):
        return Encoding("utf-8")
    given = (is_html and _declared(head)) or given
    return Encoding(codec_of(given)) if given else _guess(path)


def _declared(head: bytes) -> str:
    """What a page's charset means to a browser, to which ISO-8859-1 is Windows-1252."""
    import webencodings
    from bs4.dammit import EncodingDetector  # slow to import

    found = webencodings.lookup(EncodingDetector.find_declared_encoding(head, is_html=True) or "")
    return found.codec_info.name if found and not found.name.startswith(("utf", "x-user", "replacement")) else ""


def _is_utf8(path: Path) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as stream, suppress(UnicodeDecodeError):
        for chunk in iter(partial(stream.read, CHUNK_BYTES), b""):
            if b"\0" in chunk:
                return False
            decoder.decode(chunk[:1] if chunk.isascii() else chunk)
        return not decoder.decode(b"", final=True)
    return False


def _guess(path: Path) -> Encoding:
    """The first that can read it. Detectors are no help here: they take a column of £ for Polish."""
    words: dict[bytes, None] = {}
    with path.open("rb") as stream:
        for line in stream:
            if b"\0" in line:
                raise CompareError(NOT_TEXT)
            if len(words) < SAMPLE_WORDS and not line.isascii():
                words |= dict.fromkeys(it for it in BYTE_WORD.findall(line) if not it.isascii())
    readings = {}
    for name, codec in LEGACY.items():
        with suppress(UnicodeDecodeError):
            readings[name] = [word.decode(codec) for word in words]
    if not readings:
        raise CompareError(NOT_TEXT)
    name = next(iter(readings))
    return Encoding(LEGACY[name], name, readings)
