"""Warns of harm that an audit misses, such as a rewrite that removes a form's findings by deleting the form.

The two versions are read as plain text in any dialect, so this errs towards saying too much.
"""

import re
from collections import Counter, defaultdict

from audits.ai_drafts.trials import Caution
from audits.engine.markup.characters import unescape
from audits.engine.markup.tokenizer import Comment, CutOffTag, StartTag, Syntax, Text, tokenize

MAX_EXAMPLES = 20
MAX_EXAMPLE_LENGTH = 200

BRACKETS = r"(?:\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\)|\[[^\[\]\n]{0,200}\])"
TEMPLATE_CODE = re.compile(
    rf"""\{{\{{.{{0,1000}}?\}}\}} | \{{%.{{0,1000}}?%\}} | <%.{{0,1000}}?%> | <\?(?!xml).{{0,1000}}?\?>
       | (?<![\w@])@(?:(?:await|if|for|foreach|switch|while|using)\ )?(?:\w+|{BRACKETS})(?:\??\.\w+|{BRACKETS})*""",
    re.VERBOSE | re.DOTALL,
)
ADDRESS = re.compile(r"""(?:https?|wss?)://[^\s"'<>)]+|url\([^()]{1,500}\)|@import[^;\n]{1,500}""", re.IGNORECASE)
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d])", re.IGNORECASE)
SUPPRESSION = re.compile(r"a11y-ignore[^\n>]{0,80}")

BINDING_PREFIXES = ("[", "(", "*", "#", ":", "@", "{", "v-", "x-", "hx-", "ng-", "asp-", "data-", "form")
# Scripts, styles and the server find an element by these.
HOOKS = {"id", "name", "value", "type", "method", "enctype", "ref", "key", "required", "disabled", "routerlink"}
ADDRESSES = {
    "href",
    "xlink:href",
    "src",
    "srcset",
    "action",
    "formaction",
    "poster",
    "data",
    "ping",
    "hx-get",
    "hx-post",
}
WORDING = {"alt", "aria-label", "aria-description", "title", "placeholder", "label"}
WORKING_PARTS = {
    "a",
    "button",
    "input",
    "select",
    "option",
    "textarea",
    "form",
    "img",
    "svg",
    "video",
    "audio",
    "table",
}
EMBEDDING = {"script", "iframe", "object", "embed", "base"}
HIDING = {("aria-hidden", "true"), ("role", "presentation"), ("role", "none"), ("type", "hidden"), ("alt", "")}

LOST = {
    "code": "Template code that is gone or changed",
    "binding": "Bindings that are gone or changed",
    "hook": "Attributes that a script or the server may need, gone or changed",
    "element": "Controls, media and components that are gone",
    "text": "Text or code that is gone or changed",
    "script": "Scripts, handlers and frames that are gone or changed",
    "address": "Addresses that are gone",
    "charset": "The declared encoding is gone or changed",
}
ADDED = {
    "script": "New scripts, handlers or frames",
    "address": "New addresses",
    "code": "New template code, which your server or build would run",
    "binding": "New bindings",
    "hiding": "Newly hidden, and so no longer checked",
    "suppression": "New comments that switch a rule off",
    "text": "New words or code, which only the model vouches for",
    "charset": "A newly declared encoding, though the file keeps its own",
}

Inventory = dict[str, Counter[str]]


def cautions_about(before: str, after: str) -> list[Caution]:
    old, new = _inventory(before), _inventory(after)
    found = [(f"lost-{kind}", title, _missing(kind, old, new)) for kind, title in LOST.items()]
    found += [(f"added-{kind}", title, _missing(kind, new, old)) for kind, title in ADDED.items()]
    return [
        Caution(kind=kind, title=title, count=len(items), examples=[_clipped(it) for it in items[:MAX_EXAMPLES]])
        for kind, title, items in found
        if items
    ]


def _missing(kind: str, these: Inventory, those: Inventory) -> list[str]:
    missing = list(these[kind] - those[kind])
    if kind != "text":
        return missing
    # Words that were only wrapped anew, or split by a new tag, are all still there.
    here, there = _words(these), _words(those)
    return [line for line in missing if any(here[word] > there[word] for word in line.split())]


def _words(inventory: Inventory) -> Counter[str]:
    return Counter(word for line in inventory["text"].elements() for word in line.split())


def _inventory(text: str) -> Inventory:
    found: Inventory = defaultdict(Counter)
    patterns = {"code": TEMPLATE_CODE, "address": ADDRESS, "hiding": HIDING_STYLE, "suppression": SUPPRESSION}
    for kind, pattern in patterns.items():
        found[kind].update(map(_tidy, pattern.findall(text)))
    last_tag = ""
    for token in tokenize(text, Syntax(keeps_case=True, closes_itself=True)):
        written = text[token.start : token.end]
        if isinstance(token, StartTag):
            last_tag = token.name.lower()
            for kind, item in _of_tag(token):
                found[kind][item] += 1
        elif isinstance(token, Text) and token.raw and last_tag == "script":
            found["script"].update(_lines(written))
        elif isinstance(token, Text | CutOffTag):
            found["text"].update(_lines(unescape(TEMPLATE_CODE.sub(" ", written))))
        elif isinstance(token, Comment) and written.startswith(("<!--[", "<!--#", "<!-- ko")):
            found["code"][_tidy(written)] += 1
    return found


def _of_tag(tag: StartTag) -> list[tuple[str, str]]:
    element = tag.name.lower()
    items = []
    if element in EMBEDDING:
        items.append(("script", f"<{element}>"))
    elif element in WORKING_PARTS or "-" in element or not (tag.name.islower() or tag.name.isupper()):
        items.append(("element", f"<{element if element in WORKING_PARTS else tag.name}>"))
    for attribute in tag.attributes:
        name, value = attribute.name.lower(), _tidy(unescape(attribute.value or ""))
        written = f'{attribute.name}="{value}"' if attribute.value is not None else attribute.name
        if (name, value.lower()) in HIDING or name in ("hidden", "inert"):
            items.append(("hiding", f"<{element} {written}>"))
        if name.startswith("on") or name in ("srcdoc", "http-equiv") or value.lower().startswith("javascript:"):
            items.append(("script", written))
        elif name in ADDRESSES:
            items += [] if ADDRESS.fullmatch(value) or value.startswith("#") else [("address", value)]
        elif name == "charset":
            items.append(("charset", written.lower()))
        elif name.startswith(BINDING_PREFIXES) or TEMPLATE_CODE.search(value) or value.startswith("{"):
            items.append(("binding", written))
        elif name in HOOKS or (name in ("class", "classname") and value):
            items += [("hook", f'{name}="{it}"') for it in (value.split() if "class" in name else [value])]
        elif name in WORDING and value:
            items.append(("text", value))
    return items


def _lines(text: str) -> list[str]:
    return [_tidy(line) for line in text.split("\n") if line.strip()]


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _clipped(text: str) -> str:
    return text if len(text) <= MAX_EXAMPLE_LENGTH else f"{text[:MAX_EXAMPLE_LENGTH]}…"
