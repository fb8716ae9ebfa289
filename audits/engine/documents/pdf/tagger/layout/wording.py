"""What the words of a block say about its role."""

import re

_FIGURES = (
    r"fig(?:ure|ura|uur)?|abb(?:ildung)?|chart|exhibit|photo|image|illustration|diagram|map|scheme|рис(?:унок)?|图|図"
)
_TABLES = r"tab(?:le|leau|elle|el|la|ela|ella)?|cuadro|таблица|表"
CAPTION = re.compile(
    rf"(?:{_FIGURES}|{_TABLES})(?:\.?\s*(?:(?-i:[A-Z]{{1,3}}|[a-z])?[-.]?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+)"
    r"(?:\s*[.:–—|-](?!\d)|\s*$|\s+(?-i:[^a-z\s]))|[.:] (?-i:[A-Z][a-z]))",
    re.IGNORECASE,
)
PAGE_NUMBER = re.compile(
    r"\W*(?:\w{1,6}\.? )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|\w{1,3}) ?\d{1,4})?\W*|\d+ ?\| ?[\w ]{1,10}"
)
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+|[IVX]+(?=\.)|[A-Z](?=\.))\.?\s+\S")
UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # scripts that put no spaces between words
SENTENCE_END = re.compile(r"[.!?:;。؟][\"”’)\]]?\d{0,2}$")
DASHES = "*–—−-"  # bullets that a line of prose may start with too
