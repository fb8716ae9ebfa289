"""Recognises templates and documents that the engine does not read, so that none is passed over without a word."""

import re
from pathlib import PurePosixPath

from audits.engine.errors import FileError
from audits.engine.limits import MAX_MARKUP_BYTES
from audits.engine.markup.vocabulary import HTML_ELEMENTS, words
from audits.engine.workspace import Workspace


def _by_ending(endings_by_name: dict[str, str]) -> dict[str, str]:
    return {f".{ending}": name for name, endings in endings_by_name.items() for ending in endings.split()}


DOCUMENTS = _by_ending(
    {
        "OpenDocument": "ott odm ots otp odg fodt fods fodp",
        "Apple iWork": "pages numbers key",
        "EPUB": "epub",
        "XPS": "xps oxps",
        "DjVu": "djvu",
        "WordPerfect": "wpd",
        "Works": "wps",
        "Publisher": "pub",
        "Visio": "vsd vsdx",
        "OneNote": "one",
        "Office 97-2003 template": "xlt pot",
        "Web archive": "mht mhtml",
    }
)
# Private keys, public keys and gettext use these endings too, and are text.
ALSO_TEXT = words(".key .pub .pot")
CONTAINER_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# These describe nothing but markup, and need no HTML tag to do it.
UI_LANGUAGES = _by_ending(
    {
        "Astro": "astro",
        "Marko": "marko",
        "Pug": "pug jade",
        "Haml": "haml",
        "Slim": "slim",
        "Web Forms": "aspx ascx",
    }
)
# These write any text, such as settings or SQL, or are a whole programming language.
TEXT_LANGUAGES = _by_ending(
    {
        "Handlebars": "hbs handlebars gjs gts",
        "Mustache": "mustache",
        "EJS": "ejs eta",
        "Latte": "latte",
        "JSP": "jsp jspx jspf tag gsp",
        "FreeMarker": "ftl ftlh",
        "Velocity": "vm",
        "Go": "gohtml gotmpl templ",
        "Smarty or Go": "tpl tmpl",
        "Elixir": "eex heex leex",
        "ASP": "asp master vbhtml",
        "ColdFusion": "cfm cfml",
        "Mako": "mako",
        "MDX": "mdx",
        "MJML": "mjml",
    }
)
SCRIPTS = words(".js .mjs .ts .mts")
# Prose and data, which may quote markup or share its tags.
NOT_TEMPLATES = words(
    ".md .markdown .rst .txt .text .xml .svg .rss .atom .json .yaml .yml .csv .snap .log .orig .bak .css"
)
KNOWN_ENDINGS = {*DOCUMENTS, *UI_LANGUAGES, *TEXT_LANGUAGES, *SCRIPTS, *NOT_TEMPLATES}
NAMED_AS_HTML = words(".html .htm .xhtml .blade")  # as in show.html.erb
HEAD_BYTES = 4096

NAMES = "|".join(sorted(HTML_ELEMENTS - {"svg", "math"}))
MARKUP = re.compile(
    rf"<!doctype html|</(?:{NAMES})\s*>|<(?:{NAMES}|[a-z]+[-:][\w.-]+)\s+[^<>=]{{1,200}}=|<(?:input|img)\b",
    re.IGNORECASE,
)
DIRECTIVES = re.compile(r"(?:\s|\{[{%#].*?[}%#]\}|<[%?#!].*?>|^---$.*?^---$|^[@#][^\n]*)*", re.DOTALL | re.MULTILINE)
START_TAG = re.compile(rf"<(?:{NAMES})[\s>]")
# Documentation in a comment or a fenced block quotes markup that no user sees.
QUOTED = re.compile(r"^[ \t]*(?:/?\*|//).*|^```[\s\S]*?^```", re.MULTILINE)
# A PHP class may hold markup in a string, as any program may. A template writes it out.
PHP_CODE = re.compile(r"<\?php\b.*?(?:\?>|\Z)", re.DOTALL)
PHP_OUTPUT = re.compile(r"\b(?:echo|printf?)\b[^;\n]{0,200}<")
EXTENDS_A_LAYOUT = re.compile(r"\{%-?\s*extends\s")
TEMPLATE_SYNTAX = re.compile(r"\{[{%#]|<(?:[%?#]|!--#)|^[ \t]*[@#][a-z]", re.MULTILINE)
TAGGED_TEMPLATE = re.compile(r"(?<![\w$.`'\"])html\s*`\s*<[a-z]")


def has_markup(path: str, workspace: Workspace) -> bool:
    """Whether a template that could write any text writes HTML."""
    inner = PurePosixPath(PurePosixPath(path).stem).suffix.lower()
    if inner in NOT_TEMPLATES | SCRIPTS:
        return False
    text = _text(path, workspace)
    if inner in NAMED_AS_HTML:
        return bool(text.strip())
    written = PHP_CODE.sub(lambda code: code[0] if PHP_OUTPUT.search(code[0]) else "", QUOTED.sub("", text))
    return bool(MARKUP.search(written) or EXTENDS_A_LAYOUT.search(written))


def is_plain_html(path: str, workspace: Workspace) -> bool:
    """For a file whose ending says nothing, such as `intro.html-fragment`."""
    if PurePosixPath(path).suffix.lower() in KNOWN_ENDINGS:
        return False
    return _opens_with_markup(path, workspace) and not TEMPLATE_SYNTAX.search(_text(path, workspace))


def why_not_read(path: str, workspace: Workspace) -> str | None:
    """For a file that no reader takes. None if it is no page, template or document."""
    ending = PurePosixPath(path).suffix.lower()
    try:
        if ending in DOCUMENTS:
            is_document = ending not in ALSO_TEXT or workspace.head(path, 4) in CONTAINER_SIGNATURES
            return _not_read(ending) if is_document else None
        return _not_read(ending) if _is_template(path, ending, workspace) else None
    except FileError:
        return _not_read(ending) if ending in DOCUMENTS | UI_LANGUAGES | TEXT_LANGUAGES else None


def _not_read(ending: str) -> str:
    if name := DOCUMENTS.get(ending):
        return f"{name} files are not read. Save it as a Word, Excel, PowerPoint or PDF file."
    if name := "Lit" if ending in SCRIPTS else (UI_LANGUAGES | TEXT_LANGUAGES).get(ending):
        return f"{name} templates are not read. Audit the pages that it builds instead."
    return "It holds markup, in a language that is not known. Exclude it, or audit it apart with --dialect."


def _is_template(path: str, ending: str, workspace: Workspace) -> bool:
    if ending in UI_LANGUAGES:
        return bool(_text(path, workspace).strip())
    if ending in TEXT_LANGUAGES:
        return has_markup(path, workspace)
    if ending in SCRIPTS:
        text = _text(path, workspace)
        return "html" in text and bool(TAGGED_TEMPLATE.search(text) and TAGGED_TEMPLATE.search(QUOTED.sub("", text)))
    return ending not in NOT_TEMPLATES and _opens_with_markup(path, workspace)


def _opens_with_markup(path: str, workspace: Workspace) -> bool:
    return bool(START_TAG.match(DIRECTIVES.sub("", _text(path, workspace, HEAD_BYTES), count=1)))


def _text(path: str, workspace: Workspace, size: int = MAX_MARKUP_BYTES) -> str:
    """Tags are ASCII, which every encoding keeps but for the zero bytes of UTF-16."""
    return workspace.head(path, size).replace(b"\0", b"").decode("ascii", errors="ignore")
