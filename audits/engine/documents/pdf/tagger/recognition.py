"""Reads the words in a picture of a page, with Tesseract."""

import io
import os
import shutil
import subprocess
from statistics import mean
from typing import Any, NamedTuple

from babel.core import get_global
from lxml import etree

from audits.engine.errors import FileError

PAGE_SECONDS = 120
MOST_LANGUAGES = 4
LEGIBLE = 60  # Tesseract's confidence, of 100
FEWEST_WORDS = 3


class Word(NamedTuple):
    """In pixels, from the top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    confidence: float


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def languages_for(language: str | None) -> str:
    """The document's, if Tesseract has it; or else all that it has, if those are few."""
    installed = [it for it in _run(["--list-langs"]).decode().splitlines()[1:] if it != "osd"]
    short, aliases = (language or "").partition("-")[0].lower(), get_global("language_aliases")
    own = [it for it in installed if aliases.get(it.partition("_")[0]) == short]
    return "+".join(own or (installed if len(installed) <= MOST_LANGUAGES else ["eng"]))


def recognise(image: Any, dpi: float, languages: str) -> tuple[list[Word], int]:
    """The words, and by how many quarters the picture was turned to the left to read them. A photograph has none."""
    for quarters in (0, 1, 3, 2):
        picture = io.BytesIO()
        image.rotate(90 * quarters, expand=True).save(picture, "PPM")
        words = _words(_run(["-", "-", "--dpi", str(round(dpi)), "-l", languages, "hocr"], picture.getvalue()))
        if words is None:
            continue
        if len(words) < FEWEST_WORDS or mean(it.confidence for it in words) >= LEGIBLE:
            return (words if len(words) >= FEWEST_WORDS else []), quarters
    return [], 0


def _run(arguments: list[str], picture: bytes = b"") -> bytes:
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=picture,
            capture_output=True,
            check=True,
            timeout=PAGE_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads slow it down on a busy machine
        ).stdout
    except subprocess.TimeoutExpired:
        raise FileError(f"Tesseract took over {PAGE_SECONDS} seconds.") from None
    except subprocess.CalledProcessError as error:
        raise FileError(f"Tesseract failed: {error.stderr.decode(errors='replace').strip()[-200:]}") from error


def _words(hocr: bytes) -> list[Word] | None:
    """None if most of them lie on their side."""
    words, turned = [], 0
    for element in etree.fromstring(hocr, etree.XMLParser(resolve_entities=False, recover=True)).iter("{*}span"):
        text = "".join("".join(map(str, element.itertext())).split())
        if element.get("class") != "ocrx_word" or not text:
            continue
        own, line = _properties(element), _properties(element.getparent())
        if "textangle" in line:
            turned += 1
            continue
        (left, _, right, _), (start, top, _, bottom) = own["bbox"], line["bbox"]
        slope, offset = line.get("baseline", (0, 0))
        baseline = bottom + offset + slope * (left - start)
        words.append(Word(text, left, right, baseline, line.get("x_size", [bottom - top])[0], own["x_wconf"][0]))
    return None if turned > len(words) else words


def _properties(element: Any) -> dict[str, list[float]]:
    entries = (it.split() for it in element.get("title").split(";"))
    return {name: [float(it) for it in values] for name, *values in entries}
