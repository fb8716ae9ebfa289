"""CommonMark with tables. It is rendered with its line numbers, and read as the page that it makes."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from compare.engine.narrative.blocks import Document, Paragraph
from compare.engine.narrative.readers.decoding import text_of
from compare.engine.narrative.readers.html import read_markup

FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?=\n)", re.DOTALL)
LINE = "data-source-line"


def read(path: Path, codec: str) -> Document:
    text = text_of(path, codec)
    if front := FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    for token in tokens:
        if token.map:
            token.attrSet(LINE, token.map[0] + 1)
    document = read_markup(parser.renderer.render(tokens, parser.options, {}), line_attribute=LINE)
    if front:
        document.blocks += [Paragraph(text, "running", line=line) for line, text in enumerate(front[1].split("\n"), 2)]
    return document
