"""Answers that are expressions of the template, alone or among words, spelt as the dialect's authors would."""

import html
import re
from typing import NamedTuple

from msgspec.structs import replace

from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.edits.patching import PatchError, escaped
from audits.engine.errors import FileError
from audits.engine.fixes.answers.grammar import names_in
from audits.engine.fixes.answers.scope import Scope, node_at
from audits.engine.markup.dialects.django.code import STRING
from audits.engine.markup.dialects.django.expressions import DEFAULTS, GIVES_TEXT, KEEPS_TEXT
from audits.engine.markup.dialects.razor.code_scanner import CodeScanner
from audits.engine.markup.dialects.razor.csharp import Broken, end_of_brackets
from audits.engine.markup.dialects.razor.cursor import Cursor
from audits.engine.source import decode
from audits.engine.workspace import Workspace

MAX_LENGTH = 500
RAZOR = ("razor", "blazor")
SERVER = ("django", "jinja")
BRACES = re.compile(r"\{\{(.*?)\}\}(?!\})")
ATTRIBUTE = re.compile(rf"""(?<![^\s])([\w-]+)=(["']){ANSWER}\2""")
# The answer is text only where it follows a tag or begins the edit.
TEXT = re.compile(rf"(?:^|>)[^<>{{}}\"'@]*{ANSWER}")
PROPERTIES = ("alt", "title", "value", "lang", "placeholder")  # Angular binds any other as `attr.name`
LOOKS_LIKE_CODE = {
    "jsx": re.compile(r"\{\s*[\w$`][^{}]*\}"),
    **dict.fromkeys(RAZOR, re.compile(r"(?<!\w)@(?:\(|\w+(?:\??\.[A-Z]|[\[(]))|^@\w+$")),
}
ANY_TEMPLATE = re.compile(r"\{\{.*\}\}|\{%.*%\}|\$\{.*\}")


class Code(NamedTuple):
    text: str


Parts = list[str | Code]


def looks_like_code(words: str, dialect: str) -> bool:
    return any(it.search(words.strip()) for it in (ANY_TEMPLATE, LOOKS_LIKE_CODE.get(dialect)) if it)


def example_for(fix: Fix, workspace: Workspace) -> str | None:
    """An expression that could answer here, as the template would show it. None where only words can."""
    edits = _answered_edits(fix)
    if fix.dialect == "html" or (fix.choices and not fix.may_be_other) or not edits or not all(map(_has_room, edits)):
        return None
    try:
        owner = next(
            iter(Scope(edits[0], fix.dialect, workspace).nearest), "Model" if fix.dialect == "razor" else "item"
        )
    except FileError:
        return None
    used = re.search(
        rf"(?<![\w.]){re.escape(owner)}\.\w*(?:name|title|label)\b", workspace.source(edits[0].path).text, re.I
    )
    return _as_text([Code(used[0] if used else f"{owner}.{'Name' if fix.dialect in RAZOR else 'name'}")], fix.dialect)


def with_expression(fix: Fix, answer: str, workspace: Workspace) -> Fix:
    """Raises PatchError if it does not parse, could leave its place, or uses a name that is not in scope."""
    answer, edits = " ".join(answer.split()), _answered_edits(fix)
    if not answer or len(answer) > MAX_LENGTH or not answer.isprintable():
        raise PatchError(f"An expression needs from 1 to {MAX_LENGTH} printable characters.")
    parts = _parts(answer, fix.dialect)
    codes = [it.text for it in parts if isinstance(it, Code)]
    unknown = [doubt for code in codes for doubt in _checked(code, edits[0], fix.dialect, workspace)]
    spelt = {edit: _spelt(edit, parts, fix.dialect, workspace) for edit in edits}
    return replace(
        fix,
        edits=[replace(it, new=spelt.get(it, it.new)) for it in fix.edits],
        value=_as_text(parts, fix.dialect),
        not_compared=list(dict.fromkeys([*fix.not_compared, *unknown])),
    )


def _answered_edits(fix: Fix) -> list[Edit]:
    return [it for it in fix.edits if ANSWER in it.new]


def _has_room(edit: Edit) -> bool:
    return len(ATTRIBUTE.findall(edit.new)) + len(TEXT.findall(edit.new)) == edit.new.count(ANSWER)


def _parts(answer: str, dialect: str) -> Parts:
    """`p.name`, `{{ p.name }}` and `Photo of {{ p.name }}` are all understood, and so are JSX's and Razor's marks."""
    if dialect in SERVER and "{%" in answer:
        raise PatchError('A tag is not an expression. To translate words, write {{ _("your words") }}.')
    outside_strings = re.sub(rf"{STRING}|`[^`]*`", "", answer)
    parts: Parts
    if BRACES.search(answer):
        parts = [Code(it.strip()) if at % 2 else it for at, it in enumerate(BRACES.split(answer))]
    elif dialect in RAZOR and "@" in outside_strings:
        parts = _marked(answer, "@")
    elif dialect == "jsx" and re.match(r"[^(]*\{", outside_strings):
        parts = _marked(answer, "{")
    else:
        parts = [Code(answer)]
    if any(isinstance(it, str) and re.search(r"[{}]", it) for it in parts):
        raise PatchError(f"The braces in “{answer}” do not match.")
    if any(isinstance(it, str) and looks_like_code(it, dialect) for it in parts):
        raise PatchError(f"“{answer}” marks its expressions in two ways. Use one.")
    return [it for it in parts if it != ""]


def _marked(answer: str, mark: str) -> Parts:
    cursor, parts = Cursor(decode(answer.encode())), Parts()
    try:
        while (at := answer.find(mark, cursor.at)) >= 0:
            parts.append(answer[cursor.at : at])
            if mark == "{":
                cursor.at = end_of_brackets(answer, at)
                parts.append(Code(answer[at + 1 : cursor.at - 1].strip()))
            else:
                cursor.at = at + 1
                found = CodeScanner(cursor, list).expression()
                parts.append(Code(found.code) if found else mark)
    except Broken as error:
        raise PatchError(f"“{answer}” cannot be read. {error}") from None
    return [*parts, answer[cursor.at :]]


def _checked(code: str, edit: Edit, dialect: str, workspace: Workspace) -> list[str]:
    """What cannot be known of it, each as a phrase."""
    names, scope = names_in(code, dialect), Scope(edit, dialect, workspace)
    # A server writes an expression's own strings unescaped, and a browser decodes references before a framework reads.
    strings = "".join(it[1:-1] for it in re.findall(STRING, code))
    if re.search(r"\}\}|\{\{|%\}|<[\w/!]|&#?\w+;|\\", code) or (dialect in SERVER and re.search(r"[<>\"']", strings)):
        raise PatchError(f"“{code}” holds characters that could end its place in the markup.")
    known = {name: scope.has(name) for name in names.variables}
    if missing := [name for name, is_there in known.items() if is_there is False]:
        nearest = f" The loops around it give {', '.join(scope.nearest)}." if scope.nearest else ""
        raise PatchError(f"“{missing[0]}” is not in scope at this place in the template.{nearest}")
    standard = KEEPS_TEXT | GIVES_TEXT | DEFAULTS if dialect in SERVER else frozenset()
    unknown = [name for name, is_there in known.items() if not is_there]
    unknown += [it for it in names.filters if it not in standard and not scope.uses_filter(it)]
    return [f"whether the template is given “{it}”" for it in unknown]


def _spelt(edit: Edit, parts: Parts, dialect: str, workspace: Workspace) -> str:
    source = workspace.source(edit.path)
    tags = re.findall(r"<([A-Za-z])", source.text[max(0, edit.start - 2000) : edit.start] + edit.new)
    is_on_component = bool(tags) and tags[-1].isupper()
    spelt = ATTRIBUTE.sub(lambda found: _as_attribute(found[1], found[2], parts, dialect, is_on_component), edit.new)
    spelt = spelt.replace(ANSWER, _as_text(parts, dialect))
    if edit.path.endswith(".ts"):  # the template is a string in a script
        place = node_at(source, edit.start, workspace)
        quote = next(
            (it.code[0] for it in (place, *place.ancestors()) if it.kind in ("string", "template_string")), "`"
        )
        if spelt.count(quote) > edit.new.count(quote) or "${" in spelt:
            raise PatchError(f"This template is a string in a script, which {quote} in the expression would end.")
    return spelt


def _as_text(parts: Parts, dialect: str) -> str:
    written = []
    for at, part in enumerate(parts):
        if isinstance(part, str):
            written.append(escaped(part, in_template=True))
        elif dialect in RAZOR:
            written.append(_razor(part.text, "".join(written), parts[at + 1 :]))
        else:
            written.append(f"{{{part.text}}}" if dialect == "jsx" else f"{{{{ {part.text} }}}}")
    return "".join(written)


def _razor(code: str, before: str, after: Parts) -> str:
    """Without brackets, where Razor would find its end and not take it for an email address."""
    following = after[0] if after and isinstance(after[0], str) else "x" * len(after)
    is_plain = _marked(f"@{code}{following}", "@")[1] == Code(code) and not before[-1:].isalnum()
    return f"@{code}" if is_plain else f"@({code})"


def _as_attribute(name: str, quote: str, parts: Parts, dialect: str, is_on_component: bool) -> str:
    alone = parts[0].text if len(parts) == 1 and isinstance(parts[0], Code) else None
    if dialect == "jsx":
        return f"{name}={{{alone or _template_literal(parts)}}}"
    if dialect == "vue":
        code = _requoted(alone, quote) if alone else _template_literal(_all_requoted(parts, quote), quote)
        return f":{name}={quote}{code}{quote}"
    if dialect == "angular":
        name = name if name in PROPERTIES else f"attr.{name}"
        if alone:
            return f"[{name}]={quote}{_requoted(alone, quote)}{quote}"
        parts = _all_requoted(parts, quote)
    if dialect == "blazor" and is_on_component and not alone:  # its attributes cannot mix text and code
        holes = (f"{{({it.text})}}" if isinstance(it, Code) else re.sub(r'["\\]', r"\\\g<0>", it) for it in parts)
        return f'{name}={quote}@($"{"".join(holes)}"){quote}'
    return f"{name}={quote}{_as_text(parts, dialect)}{quote}"


def _template_literal(parts: Parts, quote: str = "") -> str:
    """`quote` is that of the HTML attribute which holds it, if one does."""

    def text(words: str) -> str:
        words = re.sub(r"[`\\]", r"\\\g<0>", words)
        return html.escape(words, quote=False).replace(quote, f"&#{ord(quote)};") if quote else words

    return "`" + "".join(f"${{{it.text}}}" if isinstance(it, Code) else text(it) for it in parts) + "`"


def _all_requoted(parts: Parts, quote: str) -> Parts:
    return [Code(_requoted(it.text, quote)) if isinstance(it, Code) else it for it in parts]


def _requoted(code: str, quote: str) -> str:
    """With its strings in the other kind of quotes than the attribute's."""
    other = "'" if quote == '"' else '"'
    code = re.sub(STRING, lambda it: it[0] if other in it[0][1:-1] else f"{other}{it[0][1:-1]}{other}", code)
    if quote in code:
        raise PatchError(f"The {quote} in “{code}” would end the attribute. Put those words outside the expression.")
    return code
