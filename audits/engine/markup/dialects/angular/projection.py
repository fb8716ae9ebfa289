"""Shares the content of a component's tag out among its `<ng-content>` slots."""

from collections import defaultdict
from collections.abc import Sequence

from audits.engine.markup.dialects.angular.blocks import continues
from audits.engine.markup.dialects.angular.selectors import Target, matching, projected_as
from audits.engine.markup.dialects.javascript.outline import Block, Part, Tag, every_tag
from audits.engine.markup.tokenizer import Text

DEFAULT = "*"


def select_of(slot: Tag) -> str:
    return (slot.value("select") or "").strip() or DEFAULT


def selects_in(template: list[Part]) -> list[str]:
    return [select_of(it) for it in every_tag(template) if it.name == "ng-content"]


def share_out(content: Sequence[Part], selects: Sequence[str], text: str) -> dict[str, list[Part]]:
    """By `select`. The first slot that matches wins, and the default takes the rest."""
    shares: dict[str, list[Part]] = defaultdict(list)
    chain: list[Block] = []
    select = DEFAULT
    for part in content:
        if _is_blank(part, text):
            shares[select] += [part] if shares[select] else []
            continue
        if chain and isinstance(part, Block) and continues(chain, part):
            chain.append(part)
        else:
            chain = [part] if isinstance(part, Block) else []
            target = _target_of(part, text)
            select = next((it for it in selects if target and it != DEFAULT and matching(it, target)), DEFAULT)
        shares[select].append(part)
    return {select: parts for select, parts in shares.items() if parts}


def _target_of(part: Part, text: str) -> Target | None:
    """A block goes where its only element would."""
    if isinstance(part, Block):
        inside = [it for it in part.children if not _is_blank(it, text)]
        return _target_of(inside[0], text) if len(inside) == 1 or (part.name == "switch" and inside) else None
    return projected_as(part) if isinstance(part, Tag) else None


def _is_blank(part: Part, text: str) -> bool:
    return isinstance(part, Text) and not text[part.start : part.end].strip()
