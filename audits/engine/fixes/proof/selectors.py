"""A project's selectors, in a form that the browser can try on a page at rest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, islice, product
from typing import Literal

from audits.engine.fixes.proof.stylesheets import split

STATE = (
    r":(?:hover|focus(?:-visible|-within)?|active|visited|target|checked|(?:user-)?(?:in)?valid|placeholder-shown"
    r"|indeterminate|(?:popover-)?open|modal|autofill|-[\w-]+)(?![\w(-])"
)
SCOPING = re.compile(r"(?:::ng-deep|::v-deep|::deep|/deep/|>>>)(?!\()|::?(?:v-)?(?:deep|global|slotted)(\()")
# The page is not in these states now, but may be later. A pseudo-element stands for the element that has it.
AT_ANY_TIME = re.compile(
    rf"(?<!\\)(?::not\({STATE}\)|{STATE}|::[\w-]+(?:\([^()]*\))?|:(?:before|after|first-l\w+)"
    r"|:host(?:-context)?(?:\([^()]*\))?|:scope)"
)
BRACKETS = re.compile(r"\[[^\]]*]|\([^()]*\)")
NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
CLASSES = re.compile(r"((?:\.[A-Za-z_][\w-]*){2,})")
ONLY_CLASSES = re.compile(r"\.[\w-]+|:is\(\*\)|\s")
NEGATION = re.compile(r":not\([^()]*\)")
SELECTS_BY_ARIA = re.compile(r"\[(?:role|aria-|tabindex)")
INTERPOLATION = re.compile(r"[#@$]\{")  # only a compiler or a running script knows what it gives
MOST_HOOKS = 12


@dataclass(frozen=True, eq=False)
class Rule:
    """A style rule, or a query of a script."""

    selectors: tuple[str, ...]  # as written
    path: str
    # A `hook` stands for a rule in a state that scripts bring about. It is harmed only when it stops matching.
    kind: Literal["style", "script", "hook"]


class RuleIndex:
    """A framework has thousands of rules, and a page has the classes for few of them."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules: dict[str, list[tuple[Rule, str]]] = defaultdict(list)  # by probe, with the selector as written
        for rule in rules:
            for selector in filterfalse(INTERPOLATION.search, rule.selectors):
                self.rules[probe_for(selector)].append((rule, selector))
                for hook in hooks_of(selector):
                    self.rules[hook].append((Rule((selector,), rule.path, "hook"), selector))
        self._needing: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
        for probe in self.rules:
            names = _names_needed(probe)
            self._needing[max(names, key=len, default="")].append((probe, names))

    def probes_for(self, names: set[str]) -> Iterator[str]:
        """Those that may match on a page with these classes and ids."""
        for name in ("", *(names & self._needing.keys())):
            yield from (probe for probe, needed in self._needing.get(name, ()) if needed <= names)


@lru_cache(maxsize=65_536)
def probe_for(selector: str) -> str:
    """The selector without states, pseudo-elements and a framework's scoping."""
    plain = AT_ANY_TIME.sub(":is(*)", SCOPING.sub(lambda found: ":is(" if found[1] else " ", selector)).strip()
    return f"* {plain}" if plain.startswith((">", "+", "~")) else plain


def hooks_of(selector: str) -> Iterator[str]:
    """What it may match once scripts have added classes, or inside ancestors that another file has."""
    probe = probe_for(selector)
    if "\\" in probe or not ONLY_CLASSES.sub("", probe):  # no fix takes a class away
        return
    # `.menu.open` is about a `.menu` that is not open yet.
    parts = CLASSES.split(probe) if ":not(" not in probe else [probe]
    choices = (NAME.findall(part) if at % 2 else [part] for at, part in enumerate(parts))
    loose = ["".join(it) for it in islice(product(*choices), MOST_HOOKS)]
    compounds = (it for selector in loose if "[" in selector for it in split(selector, " >+~"))
    yield from {*loose, *(it for it in compounds if SELECTS_BY_ARIA.search(NEGATION.sub("", it)))} - {probe}


def is_generic(selector: str) -> bool:
    """Whether it is meant for every element of a kind, as `button` and `[type=button]` are."""
    return not NAME.search(re.sub(r"\[[^\]]*]", "", NEGATION.sub("", selector)))


def _names_needed(probe: str) -> set[str]:
    """The classes and ids without which it cannot match."""
    while (outside := BRACKETS.sub(":", probe)) != probe:
        probe = outside
    return {re.sub(r"\\(.)", r"\1", name) for name in NAME.findall(probe) if not re.search(r"\\[0-9a-f]", name)}
