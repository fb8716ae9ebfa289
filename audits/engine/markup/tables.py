"""Gives each cell a row and each row a table. A parser or another file would supply them, and axe throws without."""

from itertools import groupby

from audits.engine.markup.vocabulary import words

Node = str | tuple[str, dict[str, str], list["Node"]]

CELLS = words("td th")
SECTIONS = words("thead tbody tfoot")
IN_A_TABLE = SECTIONS | words("caption colgroup tr")


def with_whole_tables(node: Node) -> Node:
    if isinstance(node, str):
        return node
    tag, attributes, children = node
    children = [with_whole_tables(child) for child in children]
    if tag != "tr":
        children = _wrapped(children, CELLS, "tr")
    if tag != "table" and tag not in SECTIONS:
        children = _wrapped(children, IN_A_TABLE, "table")
    return (tag, attributes, children)


def _wrapped(children: list[Node], tags: frozenset[str], wrapper: str) -> list[Node]:
    def belongs(child: Node) -> bool:
        return not child.strip() if isinstance(child, str) else child[0] in tags

    result: list[Node] = []
    for is_part, group in groupby(children, belongs):
        run = list(group)
        result += [(wrapper, {}, run)] if is_part and not all(isinstance(it, str) for it in run) else run
    return result
