"""Reads the page around an app: the sheets that it links, and the attributes of its <html> and <body>."""

import re

from audits.engine.errors import FileError
from audits.engine.markup.blank_files import MOUNT_POINTS
from audits.engine.markup.dialects.javascript.evaluation import key_text, resolve
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.parser import parse
from audits.engine.markup.styles.app import App, Entry
from audits.engine.markup.stylesheets import MAKES_STYLES, links_styles
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

STYLING_ATTRIBUTE = re.compile(r"class|style|id|dir|data-[\w-]+")
TEMPLATE_SYNTAX = re.compile(r"[@{}<>]|%\w+%")
BASE_URL = re.compile(r"^(?:%PUBLIC_URL%|%BASE_URL%|<%=\s*BASE_URL\s*%>)/?")
RAZOR_ASSET = re.compile(r'@Assets\["([^"]*)"\]')
RAZOR_COMMENT = re.compile(r"@\*.*?\*@", re.DOTALL)
CONDITIONAL = ("ternary_expression", "binary_expression", "object", "template_substitution")


def read_page(source: SourceText, app: App) -> list[str]:
    """Adds to `app` what an HTML or Razor page gives it. Returns the addresses of its module scripts."""
    text = RAZOR_ASSET.sub(lambda it: it[1].ljust(len(it[0])), source.text)
    text = RAZOR_COMMENT.sub(lambda it: " " * len(it[0]), text)
    frame: dict[str, dict[str, str]] = {"html": {}, "body": {}}
    scripts = []
    for element in parse(text).root.descendants():
        tag, attributes = element.tag, element.attributes
        if tag == "link" and links_styles(attributes) and not any(it.tag == "noscript" for it in element.ancestors()):
            address = BASE_URL.sub("/", attributes.get("href", "").strip())
            app.entries.append(Entry(source.path, address, is_link=True, media=attributes.get("media", "")))
        elif tag == "style" and element.start_tag and element.end_tag and not re.search(r"<%|\{\{|@@", element.text):
            block = source.span(element.start_tag.end, element.end_tag.start)
            app.entries.append(Entry(source.path, block=block, text=source.text[block.start : block.end]))
        elif tag == "script" and MAKES_STYLES.search(attributes.get("src", "")):
            app.unread.append(attributes["src"])
        elif tag == "script" and attributes.get("type") == "module" and "src" in attributes:
            scripts.append(attributes["src"])
        elif tag in frame or (attributes.get("id") in MOUNT_POINTS and len(frame) == 2):
            frame[tag if tag in frame else "mount"] = _static(attributes)
    app.frame = list(frame.values())
    return scripts


def read_layout(source: SourceText, app: App, project: ProjectFiles) -> None:
    """For a root layout in JSX. Of its classes, those that it has under every condition."""
    try:
        nodes = Modules(project).parse(source).walk() if re.search(r"<(?:html|body)\b", source.text, re.I) else ()
    except FileError:
        return
    for tag in (it for it in nodes if it.kind == "jsx_opening_element"):
        name = (tag.get("name") or tag).code.lower()
        if name in ("html", "body"):
            attributes = {}
            for key, *value in (it.parts for it in tag.parts if it.kind == "jsx_attribute"):
                parts = value[0].walk(lambda it: it.kind not in CONDITIONAL) if value else ()
                if value and key.code.startswith("data-") and (default := _default_of(value[0])):
                    attributes[key.code] = default
                elif words := [it.code for it in parts if it.kind == "string_fragment"]:
                    attributes[key.code.replace("className", "class")] = " ".join(words)
            app.frame = app.frame or [{}, {}]
            app.frame[name == "body"] |= _static(attributes)


def _default_of(value: Node) -> str | None:
    """What a visitor who has chosen nothing gets, as from `saved ?? DEFAULT_THEME`."""
    value = resolve(value, through_calls=True)
    if value.kind == "ternary_expression":
        return _default_of(value["alternative"]) or _default_of(value["consequence"])
    return _default_of(value["right"]) if value.operator in ("||", "??") else key_text(value)


def _static(attributes: dict[str, str]) -> dict[str, str]:
    kept = {name: value for name, value in attributes.items() if STYLING_ATTRIBUTE.fullmatch(name)}
    if "class" in kept:
        kept["class"] = re.sub(r"<%.*?%>|\{\{.*?\}\}|@\(.*\)|@[\w.]+", "", kept["class"])
    # The app shows what its page hides until it has started.
    is_hiding = re.search(r"display:\s*none|visibility:\s*hidden|opacity:\s*0", kept.get("style", ""))
    return {
        name: it for name, it in kept.items() if not (TEMPLATE_SYNTAX.search(it) or (name == "style" and is_hiding))
    }
