"""The tags that print something or set a name, and those of other libraries, which are opaque."""

import re

from audits.engine.markup.dialects.django.code import NAME, arguments, entries, literal, split
from audits.engine.markup.dialects.django.expressions import Printer
from audits.engine.markup.dialects.django.lexer import Tag
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.scope import Scope
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.vocabulary import words

SILENT = words("load csrf_token extends do break continue resetcycle debug form_theme")
PRINTS_TEXT = re.compile(r"now|widthratio|lorem|cycle|templatetag|querystring|get_\w+_prefix|\w*url")
STATIC = re.compile(r"\w*static|sass_src")
TRANSLATES = words("trans translate")
INCLUDE_OPTIONS = re.compile(r"\s(?:ignore\s+missing|with(?:out)?\s+context|only)\b(?![=\"'])")
NAMED_BY_ARGUMENT = words("component element slot fill call")


def target_of(tag: Tag) -> str | None:
    """The name after `as`, which gets the tag's output in place of the page."""
    parts = split(tag.code, " ")
    keyword = "asvar" if "asvar" in parts else "as"
    return parts[parts.index(keyword) + 1] if keyword in parts[:-1] else None


def simple_tag(tag: Tag, scope: Scope, printer: Printer) -> list[Piece]:
    name, parts = tag.name, split(tag.code, " ")
    first = scope.resolve(parts[0])
    if name in SILENT:
        return []
    if target := target_of(tag):
        if name in TRANSLATES:
            scope.bind(target, first)
        else:
            scope.forget(target)
        return [Value(target, tag.span)] if name == "cycle" and parts[-1] != "silent" else []
    if name in TRANSLATES:
        return printer.print(first)
    if STATIC.fullmatch(name) and first:
        return printer.static(first)
    if name == "firstof":
        return printer.print(" or ".join(map(scope.resolve, parts)))
    if name == "render_field" and first and not {"id", "type"} & arguments(parts[1:]).named.keys():
        return printer.print(first)
    return [Value(f"{name} {scope.resolve(tag.code)}", tag.span, may_be_markup=not PRINTS_TEXT.fullmatch(name))]


def assign(tag: Tag, scope: Scope) -> None:
    targets, *rest = split(tag.code, "=")
    # A list or a dictionary may be filled later.
    if re.fullmatch(NAME, targets) and rest and not rest[0].startswith(("[", "{", "namespace")):
        scope.bind(targets, scope.resolve("=".join(rest)))
    elif "." not in targets:
        for name in re.findall(NAME, targets):
            scope.forget(name)


def bindings(code: str, scope: Scope) -> dict[str, str]:
    """From Django's `a=b c=d` and `b as a and d as c`, or Jinja's `a = b, c = d`."""
    parts = split(code, " ")
    named = {parts[at + 1]: parts[at - 1] for at in range(1, len(parts) - 1) if parts[at] == "as"}
    listed = split(code, ",")
    is_jinja = len(listed) > 1 or "=" in parts or (len(split(code, "=")) == 2 and {"if", "~", "or", "+"} & set(parts))
    named |= arguments(listed if is_jinja else parts).named
    return {name: scope.resolve(value) for name, value in named.items()}


def included(tag: Tag, scope: Scope) -> tuple[str, Scope]:
    """The code for the name of the file that a tag includes, and the names that the file sees."""
    name, *rest = split(INCLUDE_OPTIONS.sub("", tag.code), "with")
    given = " ".join(rest)
    listed = entries(scope.resolve(given))
    names = bindings(given, scope) if listed is None else listed
    is_open = "**" in names or bool(given and not names and listed is None)  # it passes a variable that holds them
    outer = scope.detached(is_closed=not is_open) if "only" in split(tag.code, " ") else scope
    return scope.resolve(name), outer.child(names)


def opaque(tag: Tag, body: list[Piece], scope: Scope) -> list[Piece]:
    """An unknown tag with a body is a component, named so that a11y-studio.yaml can describe it."""
    if tag.position.place is not Place.TEXT:
        return [Value(f"{tag.name} {tag.code}", tag.span), Generated(" ", tag.span), *body]
    positional, named = arguments(split(tag.code, " "))
    name = f"tag-{tag.name}"
    if tag.name in NAMED_BY_ARGUMENT and positional:
        name = f"{tag.name}-{literal(positional[0]) or positional[0].partition('(')[0]}"
    name = re.sub(r"[^a-z0-9]+", "-", name.lower())
    pieces: list[Piece] = [Generated(f"<{name}", tag.span)]
    for attribute, code in named.items():
        text = literal(code := scope.resolve(code))
        value = Value(code, tag.span) if text is None else Generated(text.replace('"', "&quot;"), tag.span)
        pieces += [Generated(f' {attribute}="', tag.span), value, Generated('"', tag.span)]
    return [*pieces, Generated(">", tag.span), *body, Generated(f"</{name}>", tag.span)]
