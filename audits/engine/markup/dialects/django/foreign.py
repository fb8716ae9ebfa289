"""Template languages that turn up in .html files but are not read: Handlebars, Go, ERB, EJS and PHP.

A section is skipped whole. With its branches side by side, it would show markup that no page ever has.
"""

import re

SERVER_OPENING = r"<%(?=[\s=#@_-])|<\?(?:php\b|=)"
MUSTACHE_OPENING = r"""\{\{(?:\{|[~-]?\s*+(?:[#/^>!&.@]|\$\w++(?:,\s*+\$\w++)?\s*+:=|else\s*+[~-]?\}
    |(?:if|range|with|define|block|template|partial)\s++(?!(?:if|or|and|in|is)\b)[\w.$"(]))"""
OPENING = re.compile(f"{SERVER_OPENING}|{MUSTACHE_OPENING}", re.VERBOSE)

MUSTACHE = re.compile(r"\{\{!--.*?(?:--\}\}|\Z)|\{\{+[~-]?\s*+(?P<code>.*?)(?:[~-]?\}\}+|\Z)", re.DOTALL)
SERVER_TAG = re.compile(r"<(?:%[=_-]?|\?php\b|\?=)\s*+(?P<code>.*?)(?:[_-]?%>|\?>|\Z)", re.DOTALL)
OPENS_SECTION = re.compile(r"#|\^\s*\w|(?:if|range|with|define|block)\s")
ENDS_SECTION = re.compile(r"/(?!\*)|end\s*$")
OPENS_BLOCK = re.compile(r"(?:if|unless|case|while|for|foreach|switch)\b")
RUBY_BLOCK = re.compile(r"\bdo(?: ?\|[\w ,()]*+\|)?\s*+$")
ENDS_BLOCK = re.compile(r"\bend(?:if|for|foreach|while|switch)?\b(?=[\s;]*+$)")


def foreign_region(text: str, start: int) -> tuple[int, str] | None:
    """The end of what begins at `start` and a reason for leaving it out, if it is in another language."""
    if not OPENING.match(text, start):
        return None
    is_mustache = text[start] == "{"
    depth, end = 0, len(text)
    for tag in (MUSTACHE if is_mustache else SERVER_TAG).finditer(text, start):
        depth += (_mustache_nesting if is_mustache else _server_nesting)(tag["code"] or "")
        if depth <= 0:
            end = tag.end()
            break
    language = "Handlebars or Go template" if is_mustache else "PHP" if text[start + 1] == "?" else "ERB or EJS"
    return end, f"This looks like {language} syntax, which is not read."


def _mustache_nesting(code: str) -> int:
    return bool(OPENS_SECTION.match(code)) - bool(ENDS_SECTION.match(code))


def _server_nesting(code: str) -> int:
    if code.startswith("#"):
        return 0
    if "{" in code or "}" in code:
        return code.count("{") - code.count("}") + bool(RUBY_BLOCK.search(code))
    opens = (OPENS_BLOCK.match(code) and not code.rstrip().endswith(";")) or RUBY_BLOCK.search(code)
    return bool(opens) - bool(ENDS_BLOCK.search(code))
