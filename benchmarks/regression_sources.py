"""An app's files and tags, for seeding edits. It shares no code with the engine, which so has no say in the sample."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

TEMPLATES = (".jsx", ".tsx", ".vue", ".html", ".razor")
SHEETS = (".css", ".scss", ".less", ".vue")
NOT_THE_APP = re.compile(
    r"(?:^|/)(?:\.|node_modules/|dist/|docs?/|lib/.*css|index\.html)|\.(?:test|spec|stories|min)\."
)
BRACES = r"\{[^{}]*\}"
for _ in range(4):
    BRACES = rf"\{{(?>[^{{}}]|{BRACES})*+\}}"
RAZOR_CODE = r'"@(?:[\w.]*\((?>[^()]|\((?>[^()]|\([^()]*\))*+\))*+\)|\w+\[[^\]]*\])"'
VALUE = rf"""{RAZOR_CODE}|"[^"]*"|'[^']*'|{BRACES}"""
START_TAG = re.compile(rf"""<([A-Za-z][\w.-]*)((?:\s(?>{VALUE}|[^"'{{<>])*+)?)/?>""")
COMMENT = re.compile(r"<!--.*?-->|(?<![\w'\"*])/\*.*?\*/|@\*.*?\*@|^[ \t]*//[^\n]*", re.DOTALL | re.MULTILINE)


class Replacement(NamedTuple):
    path: str
    start: int
    end: int
    text: str


class Tag(NamedTuple):
    path: str
    name: str
    attributes: str
    content: str
    start: int
    content_start: int
    end: int

    def find(self, names: str) -> re.Match[str] | None:
        """An attribute with a value, bound or not. Group 1 is the value, with its quotes or braces."""
        return re.search(rf"\s+(?::|\[attr\.|\[)?(?:{names})\]?=({VALUE})", self.attributes, re.IGNORECASE)

    def with_attributes(self, start: int, end: int, text: str) -> Replacement:
        offset = self.start + 1 + len(self.name)
        return Replacement(self.path, offset + start, offset + end, text)

    def with_content(self, text: str) -> Replacement:
        return Replacement(self.path, self.content_start, self.content_start + len(self.content), text)

    def renamed(self, name: str) -> list[Replacement]:
        closing = self.content_start + len(self.content)
        start = Replacement(self.path, self.start + 1, self.start + 1 + len(self.name), name)
        return [start, Replacement(self.path, closing, self.end, f"</{name}>")]

    @property
    def words(self) -> str:
        return START_TAG.sub(
            "", re.sub(r"<((?:mat|v)-icon)\b.*?</\1\s*>|</[^>]*>", "", self.content, flags=re.S)
        ).strip()

    @property
    def is_text(self) -> bool:
        """It holds words or an interpolation, and no tags."""
        return "<" not in self.content and "children" not in self.content and bool(re.search(r"\w\w", self.content))

    @property
    def classes(self) -> list[str]:
        found = re.search(r"""\sclass(?:Name)?=["']([^"']*)""", self.attributes, re.IGNORECASE)
        return found[1].split() if found else []


class App:
    def __init__(self, folder: Path) -> None:
        paths = sorted(it.relative_to(folder).as_posix() for it in folder.rglob("*") if it.is_file())
        own = [it for it in paths if not NOT_THE_APP.search(it) and it.endswith((*TEMPLATES, *SHEETS, "package.json"))]
        self.texts = {it: (folder / it).read_bytes().decode(errors="replace") for it in own}
        self.code = {path: COMMENT.sub(lambda it: re.sub(".", " ", it[0]), text) for path, text in self.texts.items()}
        self.has_tailwind = any('"tailwindcss"' in text for path, text in self.texts.items() if path.endswith(".json"))

    @cached_property
    def tags(self) -> list[Tag]:
        return [tag for path, text in self.code.items() if path.endswith(TEMPLATES) for tag in _tags_in(path, text)]

    def around(self, tag: Tag) -> list[Tag]:
        return [it for it in self.tags if it.path == tag.path and it.start < tag.start < it.end]

    def kind_of(self, tag: Tag) -> str:
        if re.fullmatch(r"[a-z0-9]+", tag.name):
            return "library" if re.search(r"\smat-?[A-Za-z]", tag.attributes) else "native"
        name = tag.name.partition(".")[0]
        imported = re.search(rf"""import\s[^;"']*\b{name}\b[^;"']*["']([^"']+)""", self.code[tag.path])
        if imported:
            return "own" if re.match(r"\.|[@~]/|src/", imported[1]) else "library"
        return "library" if re.match(r"(?:el|v|mat|ngb|sl|router)-|Mud|V[A-Z]|El[A-Z]", tag.name) else "own"

    def line_of(self, path: str, offset: int) -> int:
        return self.texts[path].count("\n", 0, offset) + 1


def _tags_in(path: str, text: str) -> Iterator[Tag]:
    for found in START_TAG.finditer(text):
        name, attributes = found[1], found[2].removesuffix("/")
        if found[0].endswith("/>") or name in ("img", "input"):
            yield Tag(path, name, attributes, "", found.start(), found.end(), found.end())
        elif closing := _end_tag(name, text, found.end()):
            content = text[found.end() : closing.start()]
            yield Tag(path, name, attributes, content, found.start(), found.end(), closing.end())
        if "<" in attributes:  # JSX in a prop
            offset = found.start(2)
            for it in _tags_in(path, attributes):
                yield it._replace(start=it.start + offset, content_start=it.content_start + offset, end=it.end + offset)


def _end_tag(name: str, text: str, position: int) -> re.Match[str] | None:
    depth = 1
    for found in re.compile(rf"<(/?){re.escape(name)}(?![\w.-])(?(1)\s*>)").finditer(text, position):
        inner = START_TAG.match(text, found.start())
        depth += -1 if found[1] else bool(inner and not inner[0].endswith("/>"))
        if depth == 0:
            return found
    return None
