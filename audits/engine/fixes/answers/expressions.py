"""Answers that are expressions of the template, alone or among words, spelt as the dialect's authors would."""

import re

from msgspec.structs import replace

from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.edits.patching import PatchError
from audits.engine.errors import FileError
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.dialects.answers import BadExpression, Code, Expressions, Malformed, Names, Parts, Scope
from audits.engine.markup.dialects.literals import STRING
from audits.engine.markup.vocabulary import words
from audits.engine.workspace import Workspace

MAX_LENGTH = 500
ATTRIBUTE = re.compile(rf"""(?<![^\s])([\w-]+)=(["']){ANSWER}\2""")
# The answer is text only where it follows a tag or begins the edit.
TEXT = re.compile(rf"(?:^|>)[^<>{{}}\"'@]*{ANSWER}")
ANY_TEMPLATE = re.compile(r"\{\{.*\}\}|\{%.*%\}|\$\{.*\}")
CONSTANTS = words("_ True False None true false none null")
UNESCAPED = re.compile(
    r"\|\s*(?:safe(?:seq)?|raw)\b|\b(?:Html\.Raw|Markup|MarkupString|HtmlString)\s*\(|(?<![\w.>$])raw[ (]|\.html_safe\b"
)


def looks_like_code(text: str, dialect: str) -> bool:
    return any(
        re.search(it, text.strip()) for it in (ANY_TEMPLATE, dialect_named(dialect).spelling.code_in_words) if it
    )


def example_for(fix: Fix, workspace: Workspace) -> str | None:
    """An expression that could answer here, as the template would show it. None where only words can."""
    edits, language = _answered_edits(fix), dialect_named(fix.dialect).expressions
    if not language or (fix.choices and not fix.may_be_other) or not edits or not all(map(_has_room, edits)):
        return None
    try:
        scope = _scope(edits[0], language, workspace)
    except FileError:
        return None
    if re.search(r"\blang=", edits[0].new):
        return language.as_text([Code("language")])
    owner = next(iter(scope.nearest), language.example_owner)
    owner += language.accessor
    used = re.search(rf"(?<![\w.]){re.escape(owner)}\w*(?:name|title|label)\b", scope.source.text, re.I)
    return language.as_text([Code(used[0] if used else owner + language.example_member)])


def with_expression(fix: Fix, answer: str, workspace: Workspace) -> Fix:
    """Raises PatchError if it does not parse, could leave its place, or uses a name that is not in scope."""
    answer, edits = " ".join(answer.split()), _answered_edits(fix)
    if not answer or len(answer) > MAX_LENGTH or not answer.isprintable():
        raise PatchError(f"An expression needs from 1 to {MAX_LENGTH} printable characters.")
    language = dialect_named(fix.dialect).expressions
    assert language is not None
    try:
        parts = _parts(answer, language, fix.dialect)
        scope = _scope(edits[0], language, workspace)
        codes = [it.text for it in parts if isinstance(it, Code)]
        unknown = [it for code in codes for it in _checked(code, _names(code, language, fix.dialect), language, scope)]
        spelt = {edit: _spelt(edit, parts, language, _scope(edit, language, workspace)) for edit in edits}
    except BadExpression as error:
        raise PatchError(str(error)) from None
    return replace(
        fix,
        edits=[replace(it, new=spelt.get(it, it.new)) for it in fix.edits],
        value=language.as_text(parts),
        not_compared=list(dict.fromkeys([*fix.not_compared, *unknown])),
    )


def _answered_edits(fix: Fix) -> list[Edit]:
    return [it for it in fix.edits if ANSWER in it.new]


def _has_room(edit: Edit) -> bool:
    return len(ATTRIBUTE.findall(edit.new)) + len(TEXT.findall(edit.new)) == edit.new.count(ANSWER)


def _scope(edit: Edit, language: Expressions, workspace: Workspace) -> Scope:
    source = workspace.source(edit.path)
    return Scope(source, edit.start, workspace.scan(source, language.locals_in), workspace)


def _parts(answer: str, language: Expressions, dialect: str) -> Parts:
    parts = language.parts(answer)
    if any(isinstance(it, str) and re.search(r"[{}]", it) for it in parts):
        raise PatchError(f"The braces in “{answer}” do not match.")
    if any(isinstance(it, str) and looks_like_code(it, dialect) for it in parts):
        raise PatchError(f"“{answer}” marks its expressions in two ways. Use one.")
    return [it for it in parts if it != ""]


def _names(code: str, language: Expressions, dialect: str) -> Names:
    if UNESCAPED.search(code):
        raise PatchError(
            f"“{code}” turns off escaping, so its value could break out of its place. Leave that part out."
        )
    try:
        variables, applied = language.names_in(code)
    except (Malformed, FileError, SyntaxError, ValueError, RecursionError):
        raise PatchError(f"“{code}” is not an expression that {dialect_named(dialect).title} can show.") from None
    return Names([it for it in dict.fromkeys(variables) if it not in CONSTANTS], applied)


def _checked(code: str, names: Names, language: Expressions, scope: Scope) -> list[str]:
    """Raises PatchError if it is unsafe or out of scope. Returns what could not be checked, each as a phrase."""
    # A server writes an expression's own strings unescaped, and a browser decodes references before a framework reads.
    strings = "".join(it[1:-1] for it in re.findall(STRING, code))
    if re.search(r"\}\}|\{\{|%\}|<[\w/!]|&#?\w+;|\\", code) or (
        not language.escapes_strings and re.search(r"[<>\"']", strings)
    ):
        raise PatchError(f"“{code}” holds characters that could end its place in the markup.")
    given = {*scope.nearest, *language.built_in_names}
    known = {name: name in given or language.has(name, scope) for name in names.variables}
    if missing := [name for name, is_there in known.items() if is_there is False]:
        nearest = f" The loops around it give {', '.join(scope.nearest)}." if scope.nearest else ""
        raise PatchError(f"“{missing[0]}” is not in scope at this place in the template.{nearest}")
    unknown = [name for name, is_there in known.items() if not is_there]
    custom = (it for it in names.filters if it not in language.built_in_filters)
    unknown += [it for it in custom if not re.search(rf"\|\s*{it}\b", scope.source.text)]
    return [f"whether the template is given “{it}”" for it in unknown]


def _spelt(edit: Edit, parts: Parts, language: Expressions, scope: Scope) -> str:
    tags = re.findall(r"<([A-Za-z])", scope.source.text[max(0, edit.start - 2000) : edit.start] + edit.new)
    is_on_component = bool(tags) and tags[-1].isupper()
    spelt = ATTRIBUTE.sub(lambda found: language.as_attribute(found[1], found[2], parts, is_on_component), edit.new)
    spelt = spelt.replace(ANSWER, language.as_text(parts))
    language.check_place(scope, edit.new, spelt)
    return spelt
