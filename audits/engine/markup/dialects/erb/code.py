"""Respells a Ruby expression as Jinja's, as far as anything can be known of it."""

import re

from audits.engine.markup.dialects.django.code import quoted
from audits.engine.markup.dialects.erb.forms import BUILDER_METHODS
from audits.engine.markup.dialects.grammars import Syntax
from audits.engine.markup.vocabulary import words

OPERATORS = {"&&": "and", "||": "or"}
SYMBOLS = words("simple_symbol hash_key_symbol")
NAMED = words("pair hash_splat_argument")
SAME_VALUE = words("to_s present? any? presence strip freeze")
OPPOSITES = words("blank? nil? empty? none?")
COMPOUND = words("binary conditional unary if_modifier unless_modifier")
ESCAPES = {"\\n": "\n", "\\t": "\t"}


def as_jinja(node: Syntax | None) -> str:
    if node is None or node.kind == "nil":
        return "None"
    kind, parts = node.kind, node.parts
    if kind in SYMBOLS:
        return quoted(node.code.lstrip(":"))
    if kind in ("string", "delimited_symbol"):
        return _string(parts)
    if kind in ("parenthesized_statements", "interpolation") and len(parts) == 1:
        return operand(parts[0])
    if kind == "hash":
        return _hash(parts)
    if kind == "array":
        return f"[{', '.join(map(as_jinja, parts))}]"
    if kind == "call":
        return f"with_block({call_without_block(node)})" if node.get("block") else call_without_block(node)
    if kind == "element_reference" and len(parts) == 2:
        key = parts[1].code.strip(":'\"")
        is_name = key.isidentifier() and parts[1].kind in ("simple_symbol", "string")
        return f"{operand(parts[0])}.{key}" if is_name else f"{operand(parts[0])}[{as_jinja(parts[1])}]"
    if kind == "yield":
        return f"content_of({node.code[5:].strip('():')!r})" if parts and parts[0].parts else "yielded|safe"
    return _operation(node)


def operand(node: Syntax | None) -> str:
    code = as_jinja(node)
    return f"({code})" if node is not None and (node.kind in COMPOUND or code.startswith("not ")) else code


def arguments_of(call: Syntax) -> list[str]:
    """The named ones come last, as one dictionary."""
    given = [it for it in listed.parts if it.kind != "block_argument"] if (listed := call.get("arguments")) else []
    named = [it for it in given if it.kind in NAMED]
    return [as_jinja(it) for it in given if it.kind not in NAMED] + [_hash(named)] * bool(named)


def _operation(node: Syntax) -> str:
    operator, condition = node.code_of("operator"), node.get("condition")
    if node.kind == "binary":
        return f"{operand(node.get('left'))} {OPERATORS.get(operator, operator)} {operand(node.get('right'))}"
    if node.kind == "unary" and operator in ("!", "not"):
        return f"not {operand(node.get('operand'))}"
    if node.kind == "conditional":
        return f"{operand(node.get('consequence'))} if {operand(condition)} else {operand(node.get('alternative'))}"
    if node.kind in ("if_modifier", "unless_modifier"):
        return f"{operand(node.get('body'))} if {'not ' * (node.kind != 'if_modifier')}{operand(condition)} else None"
    return re.sub(r"\W+", "_", node.code[:80].rstrip("?!")) or "None"


def _string(parts: list[Syntax]) -> str:
    codes: list[str] = []
    text = ""
    for part in parts:
        if part.kind == "interpolation":
            codes, text = [*codes, quoted(text), operand(part)], ""
        else:
            text += ESCAPES.get(part.code, part.code[1:]) if part.kind == "escape_sequence" else part.code
    return f"({' ~ '.join([*codes, quoted(text)])})" if codes else quoted(text)


def _hash(pairs: list[Syntax]) -> str:
    def entry(pair: Syntax) -> str:
        if pair.kind != "pair":
            return "further_options"
        value = pair.get("value")
        return f"{as_jinja(pair.get('key'))}: {operand(value) if value else pair.code_of('key')}"

    return "{" + ", ".join(map(entry, pairs)) + "}"


def call_without_block(node: Syntax) -> str:
    receiver, method, given = node.get("receiver"), node.code_of("method"), arguments_of(node)
    name = re.sub(r"\W", "", method) or "call"
    if receiver is None:
        return f"({given[0]})|safe" if name == "raw" and given else f"{name}({', '.join(given)})"
    owner = operand(receiver)
    if method in SAME_VALUE | OPPOSITES | {"html_safe"} and not given:
        return f"not {owner}" if method in OPPOSITES else f"{owner}|safe" if method == "html_safe" else owner
    if receiver.code == "tag" and name == "attributes":
        return f"tag_attributes({', '.join(given)})"
    if receiver.code == "tag":
        return f"content_tag({', '.join([quoted(name.replace('_', '-')), *given])})"
    if receiver.kind == "identifier" and name in BUILDER_METHODS and (given or name in ("submit", "button")):
        return f"builder_{name}({', '.join([owner, *given])})"
    return f"{owner}.{name}({', '.join(given)})" if given else f"{owner}.{name}"
