"""Turns an expression into what is known of its output."""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from audits.engine.markup.characters import unescape
from audits.engine.markup.dialects.django.code import (
    MAX_LENGTH,
    Arguments,
    Filter,
    call,
    dictionary,
    filters,
    literal,
    split,
    unbracketed,
)
from audits.engine.markup.dialects.django.forms import form_part
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.truth import decide, is_nothing
from audits.engine.markup.pieces import Arm, Choice, Generated, Piece, Value
from audits.engine.markup.vocabulary import words
from audits.engine.source import Span

KEEPS_TEXT = words("escape e force_escape forceescape trim string unlocalize")
CHANGES_CASE = words("title capfirst capitalize upper lower")
DEFAULTS = words("default d default_if_none")
GIVES_TEXT = CHANGES_CASE | words(
    """striptags date time length count int truncate truncatechars truncatewords floatformat intcomma pluralize slugify
    urlencode timesince naturaltime filesizeformat yesno tojson round"""
)
GIVES_MARKUP = re.compile(r"safe|markdown|rich|html|crispy|bootstrap|render|field|form(?!at)|widget|bleach|_list")
# Autoescaping spares whatever Python has marked as safe, so only the name can tell.
NAMES_MARKUP = re.compile(
    r"(?:content|body|html|form(?:set)?|field|widget|input|select|checkbox|radio|choice|children|slot|media|menu|nav"
    r"|toc|sidebar|header|footer|head|tags?|table|panel|output|editor|as_\w+|render\w*)s?(?:′\d*)?$|form\.\w+$",
    re.IGNORECASE,
)
TEXT_FUNCTION = re.compile(r"_|\w*gettext|\w*url\w*|pathto|.*\.(?:format|strftime|get|join|title|upper|lower|strip)")
STAMPS_URL = re.compile(r"bust|cache|version|hash|digest|fingerprint|stamp|(?:m|unix)time")
STATIC_FUNCTIONS = words("static static_url asset")


class HelperCall(NamedTuple):
    """A call of one of a framework's functions, or a use of a filter, whose subject then comes first."""

    printer: "Printer"
    code: str
    arguments: list[str]
    body: list[Piece] | None = None

    def given(self, index: int) -> str:
        return self.arguments[index] if index < len(self.arguments) else "None"


Helpers = Mapping[str, Callable[[HelperCall], list[Piece] | None]]  # a filter's name begins with |


@dataclass(frozen=True)
class Printer:
    """Prints resolved code at one place in a template."""

    span: Span
    place: Place
    is_jinja: bool
    is_safe: bool
    # Gives the output of a macro, a block or captured markup; None for any other name.
    recall: Callable[[str, Arguments | None], list[Piece] | None]
    helpers: Helpers | None = None  # in place of the forms of Django and WTForms

    def print(self, code: str) -> list[Piece]:
        code = unbracketed(code)
        if len(code) > MAX_LENGTH and literal(code) is None:
            return [Value(code, self.span, may_be_markup=True)]
        for reading in (self._constant, self._conditional, self._joined, self._recalled, self._form, self._filtered):
            if (pieces := reading(code)) is not None:
                return pieces
        return [Value(code, self.span, self.is_safe or _may_be_markup(code))]

    def static(self, path: str) -> list[Piece]:
        return [Value("STATIC_URL", self.span), Generated("/", self.span), *self.print(path)]

    def _constant(self, code: str) -> list[Piece] | None:
        text = "" if not code or is_nothing(code) else literal(code)
        if text is None:
            return None
        # Django does not escape a literal.
        is_raw = self.place is Place.TAG or (self.place is Place.TEXT and (self.is_safe or not self.is_jinja))
        return [Generated(text if is_raw else html.escape(unescape(text)), self.span)] if text else []

    def _conditional(self, code: str) -> list[Piece] | None:
        chosen, *rest = split(code, "if")
        if rest:
            condition, *others = split(" if ".join(rest), "else")
            return self._choose(code, condition, chosen, " else ".join(others))
        first, *others = split(code, "or")
        if not others:
            return None
        holds = decide(first)
        if isinstance(holds, str):
            return [Value(code, self.span, self.is_safe or any(map(_may_be_markup, (first, *others))))]
        return self.print(first if holds else " or ".join(others))

    def _choose(self, code: str, condition: str, chosen: str, other: str) -> list[Piece]:
        holds = decide(condition)
        if isinstance(holds, bool):
            return self.print(chosen if holds else other)
        arms = [Arm(holds, self.print(chosen)), Arm(None, self.print(other))]
        is_text = all(len(arm.body) == 1 and _is_text(arm.body[0]) for arm in arms)
        return [Value(code, self.span) if is_text and self.place is not Place.TAG else Choice(arms, self.span)]

    def _joined(self, code: str) -> list[Piece] | None:
        parts = split(code, "~")
        if len(parts) == 1:
            parts = split(code, "+")
            if len(parts) == 1 or not any(part[:1] in ("'", '"') for part in parts):
                return None
        return [piece for part in parts for piece in self.print(part)]

    def _recalled(self, code: str) -> list[Piece] | None:
        called = call(code)
        if not called:
            return self.recall(code, None)
        name, (positional, named) = called
        endpoint = literal(positional[0]) or "" if positional else ""
        if name == "url_for" and endpoint.endswith("static") and (path := named.get("filename") or named.get("path")):
            return self.static(path)
        if name in STATIC_FUNCTIONS and positional:
            return self.static(positional[0])
        return self.recall(*called)

    def helped(self, code: str, body: list[Piece] | None = None) -> list[Piece] | None:
        if not self.helpers:
            return None
        if called := call(code):
            name, given = called[0], called[1].positional + [dictionary(called[1].named)] * bool(called[1].named)
        elif applied := filters(code)[1]:
            name, given = f"|{applied[-1].name}", ["|".join(split(code, "|")[:-1]), *split(applied[-1].argument, ",")]
        else:
            name, given = code, []
        helper = self.helpers.get(name)
        return helper(HelperCall(self, code, list(filter(None, given)), body)) if helper else None

    def _form(self, code: str) -> list[Piece] | None:
        if self.helpers is not None:
            return self.helped(code)
        pieces = form_part(code, self.span, self.is_jinja)
        # Inside a tag only an id makes sense.
        return pieces if self.place is Place.TEXT or (pieces and len(pieces) == 1) else None

    def _filtered(self, code: str) -> list[Piece] | None:
        subject, applied = filters(code)
        if not applied:
            return None
        inner, last = "|".join(split(code, "|")[:-1]), applied[-1]
        if last.name == "safe":
            return replace(self, is_safe=True).print(inner)
        if last.name in KEEPS_TEXT or (last.name in CHANGES_CASE and literal(subject) and self.place is Place.TEXT):
            return replace(self, is_safe=False).print(inner)
        if STAMPS_URL.search(last.name) and self.place is not Place.TEXT and subject.endswith(")"):
            return self._stamped(code, inner)
        return self._with_argument(code, inner, last)

    def _stamped(self, code: str, inner: str) -> list[Piece] | None:
        """A filter that defeats caches leaves a static file's URL pointing at the same file."""
        pieces = self.print(inner)
        return [*pieces, Generated("?", self.span), Value(code, self.span)] if len(pieces) > 1 else None

    def _with_argument(self, code: str, inner: str, last: Filter) -> list[Piece] | None:
        argument = split(last.argument, ",")[0]
        if last.name in DEFAULTS and (is_nothing(inner) or (literal(inner) == "" and last.name == "default")):
            return self.print(argument)
        if last.name in DEFAULTS and (literal(inner) or literal(argument) == ""):
            return self.print(inner)
        if last.name == "add" and any(it[:1] in ("'", '"') and not it[1:-1].isdigit() for it in (inner, argument)):
            return [*self.print(inner), *self.print(argument)]
        if last.name == "yesno" and self.place is Place.TAG and "," in (answers := literal(argument) or ""):
            yes, no, *_ = answers.split(",")
            return self._choose(code, inner, repr(yes), repr(no))
        return None


def _is_text(piece: Piece) -> bool:
    return (
        "<" not in piece.text if isinstance(piece, Generated) else isinstance(piece, Value) and not piece.may_be_markup
    )


def _may_be_markup(code: str) -> bool:
    subject, applied = filters(code)
    if applied and applied[-1].name in GIVES_TEXT:
        return False
    if any(GIVES_MARKUP.search(it.name) for it in applied):
        return True
    if subject.endswith(")"):
        return not TEXT_FUNCTION.fullmatch(subject.partition("(")[0])
    return subject.endswith("]") or NAMES_MARKUP.search(subject[-80:]) is not None
