"""Turns the tags that Twig and Nunjucks add to Jinja's into Jinja's."""

import re
from collections.abc import Iterator

from audits.engine.markup.dialects.django.code import call, entries, literal, split
from audits.engine.markup.dialects.django.lexer import Output, Tag, Token, tokens_of
from audits.engine.markup.dialects.django.parser import EMBED, Parsed, nest
from audits.engine.markup.dialects.twig.code import as_jinja
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText

RENAMED = {"elseif": "elif", "apply": "filter", "sandbox": "filter", "embed": EMBED, "asyncEach": "for"}
RENAMED |= {"asyncAll": "for"}
RENAMED |= {f"end{name}": f"end{jinja}" for name, jinja in RENAMED.items()} | {"endeach": "endfor", "endall": "endfor"}
SILENT = words("use deprecated flush types trans_default_domain")
IN_SWITCH = words("case default endswitch")
OWN_MACRO = re.compile(r"\b_self\.(?=\w+\()")
WITHOUT_CONTEXT = re.compile(r"with_context\s*[=:]\s*false")


def parse_twig(source: SourceText) -> Parsed:
    return nest(source.path, list(translated(source)))


def translated(source: SourceText, start: int = 0) -> Iterator[Token]:
    own, subjects = OWN_MACRO, list[str]()
    for token in tokens_of(source, checks_code=False, start=start):
        if isinstance(token, Tag) and token.code.startswith("_self ") and token.name in ("import", "from"):
            if token.name == "import":  # a file's own macros are in scope already
                own = re.compile(rf"{own.pattern}|\b{re.escape(token.code.split()[-1])}\.(?=\w+\()")
        elif isinstance(token, Tag) and (token.name == "switch" or (subjects and token.name in IN_SWITCH)):
            yield _switch(token, subjects)
        elif isinstance(token, Tag):
            yield from _tag(token._replace(name=RENAMED.get(token.name, token.name), code=own.sub("", token.code)))
        elif isinstance(token, Output):
            yield _output(token._replace(code=as_jinja(own.sub("", token.code))))
        else:
            yield token


def _switch(tag: Tag, subjects: list[str]) -> Tag:
    """Nunjucks has it, and so has the Twig of Craft CMS. `subjects` are those of the open ones."""
    if tag.name == "switch":
        subjects.append(as_jinja(tag.code))
        return tag._replace(name="if", code="False")
    if tag.name == "case":
        tests = (f"({subjects[-1]}) == {it}" for it in split(as_jinja(tag.code), "or"))
        return tag._replace(name="elif", code=" or ".join(tests))
    if tag.name == "endswitch":
        subjects.pop()
    return tag._replace(name="else" if tag.name == "default" else "endif")


def _output(output: Output) -> Output | Tag:
    if not (called := call(output.code)):
        return output
    name, (given, _) = called
    if name == "include" and given:
        names = f" with {given[1]}" if len(given) > 1 and not WITHOUT_CONTEXT.match(given[1]) else ""
        only = " only" * bool(WITHOUT_CONTEXT.search(output.code))
        return Tag("include", given[0] + names + only, output.span, output.position)
    if name == "block" and len(given) == 1 and (label := literal(given[0])):
        return output._replace(code=f"self.{label}()")
    return output._replace(code="super()") if name == "parent" else output


def _tag(tag: Tag) -> Iterator[Token]:
    first, *rest = split(tag.code.strip("~ "), " ")
    if tag.name == "block" and rest:
        yield tag._replace(code=first)
        yield Output(as_jinja(" ".join(rest)), tag.span, tag.position)
        yield tag._replace(name="endblock", code="")
    elif tag.name == "set" and len(sides := split(tag.code, "=")) > 1:
        yield tag._replace(code=f"{sides[0]} = {as_jinja('='.join(sides[1:]))}")
    elif tag.name == "with":
        names = entries(as_jinja(tag.code.removesuffix("only"))) or {}
        yield tag._replace(code=", ".join(f"{name} = {code}" for name, code in names.items() if name != "**"))
    elif tag.name == "for" and len(sides := split(tag.code, "in")) > 1:
        yield tag._replace(code=f"{sides[0]} in {as_jinja(' in '.join(sides[1:]))}")
    elif tag.name in ("include", EMBED):
        yield tag._replace(code=" with ".join(map(as_jinja, split(tag.code, "with"))))
    elif tag.name not in SILENT:
        yield tag._replace(code=as_jinja(tag.code))
