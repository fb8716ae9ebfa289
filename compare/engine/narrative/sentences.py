"""Cuts a paragraph into sentences."""

import re
from collections.abc import Iterator

END = re.compile(r"""(?<!\s)[.!?…]+(?:["'”’)\]\u0336⁰¹²³⁴-⁹]|\ufff9\[\w+]\ufffb)*\s+(?=\S)|[。！？]\s*(?=\S)""")
LAST_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]+)*$")
OPENING_MARKS = "\"'“‘([¿¡$€£¥"
TITLES = r"mr|mrs|ms|dr|prof|st|mt|ft|gen|sen|rep|rev|hon|capt|lt|sgt|vs|v|cf|e\.g|i\.e|z\.b|approx|ca|incl|excl|avg"
NEVER_FINAL = re.compile(TITLES, re.IGNORECASE)
BEFORE_NUMBER = re.compile(
    r"nos?|nr|figs?|pp?|vol|art|sec|ch|para|ref|est|c|rs|max|min|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    re.IGNORECASE,
)
SELDOM_FINAL = re.compile(r"[A-Z]|(?i:inc|ltd|co|corp|bros|jr|sr|dept|etc|(?:\w\.)+\w)")
SENTENCE_OPENER = re.compile(r"(?:The|This|That|These|It|Its|We|Our|They|In|On|At|For|But|However|An?|There)\b(?!\.)")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in END.finditer(text):
        if _ends_sentence(text, end):
            yield start, end.end()
            start = end.end()
    if start < len(text):
        yield start, len(text)


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    following = text[end.end() : end.end() + 12].lstrip(OPENING_MARKS)
    if following[:1].islower() and not following[1:2].isupper():  # "eBay" may open one
        return False
    word = LAST_WORD.search(text, max(0, end.start() - 12), end.start())
    if not word or not end[0].startswith(".") or text[word.start() - 1 : word.start()].isdigit():
        return True
    if NEVER_FINAL.fullmatch(word[0]) or (BEFORE_NUMBER.fullmatch(word[0]) and following[:1].isdigit()):
        return False
    return not SELDOM_FINAL.fullmatch(word[0]) or bool(SENTENCE_OPENER.match(following))
