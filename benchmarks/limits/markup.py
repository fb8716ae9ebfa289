"""Pages, templates and settings past their limits."""

import json

from benchmarks.limits.case import Case, texts, vast

STYLED = {"a.html": '<link rel="stylesheet" href="site.css"><p>Hours</p>'}
DEEP = 20_000


def _doubling(name: str, use: str) -> dict[str, str]:
    """Each file uses the next twice, so the first stands for a million copies of the last."""
    files = {name.format(level): f"<p>{use.format(level + 1)}</p>" * 2 for level in range(20)}
    return files | {name.format(20): "<b>Hours</b>"}


def _aliases(section: str) -> dict[str, str]:
    levels = "".join(f"  l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]\n" for n in range(1, 12))
    return {"a.html": "<p>Hours</p>", "a11y-studio.yaml": f"{section}:\n  l0: &l0 [a]\n{levels}"}


def _tokens() -> dict[str, str]:
    tokens = {f"c{n}": {"$type": "color", "$value": f"#{n:06x}"} for n in range(50_000)}
    return {"a.html": "<p>Hours</p>", "a11y-studio.yaml": "designTokens: t.json", "t.json": json.dumps(tokens)}


def _audit(path: str) -> tuple[str, ...]:
    return ("audit", path, "--format", "json")


CASES = [
    Case("files in an audit", texts(lambda: {f"{n}.html": "<p>a</p>" for n in range(40_000)}), "20,000"),
    Case("size of a page", vast("a.html", b"<p>Hours</p>"), "limit of 5 MiB"),
    Case("size of a stylesheet", vast("site.css", b"p{color:red}", STYLED), "site.css"),
    Case("nested elements: HTML", texts(lambda: {"a.html": "<div>" * 500_000}), "limit of 400"),
    Case(
        "nested elements: Vue",
        texts(lambda: {"a.vue": f"<template>{'<div>' * DEEP}{'</div>' * DEEP}</template>"}),
        "limit of",
    ),
    Case(
        "nested elements: JSX",
        texts(lambda: {"a.jsx": f"const A = () => {'<div>' * DEEP}{'</div>' * DEEP};"}),
        "nested too deeply",
    ),
    Case(
        "nested branches: Django",
        texts(lambda: {"a.html": "{% if a %}" * DEEP + "<p>a</p>" + "{% endif %}" * DEEP}),
        "limit of",
    ),
    Case(
        "nested branches: Razor", texts(lambda: {"a.cshtml": "@if (a) {" * DEEP + "<p>a</p>" + "}" * DEEP}), "limit of"
    ),
    Case(
        "nested branches: Angular",
        texts(lambda: {"a.component.html": "@if (a) {" * DEEP + "<p>a</p>" + "}" * DEEP}),
        "limit of",
    ),
    Case(
        "pieces of a template: Django",
        texts(lambda: _doubling("t{}.html", '{{% include "t{}.html" %}}')),
        "20,000",
        _audit("t0.html"),
    ),
    Case(
        "partial views: Razor",
        texts(lambda: _doubling("_T{}.cshtml", '<partial name="_T{}" />')),
        "partial views",
        _audit("_T0.cshtml"),
    ),
    Case(
        "variants of a template",
        texts(
            lambda: {
                "a.html": "{% if a %}" + "".join(f"<p>a</p>{{% elif b{n} %}}" for n in range(2000)) + "{% endif %}"
            }
        ),
        "200",
    ),
    Case("design tokens", texts(_tokens), "5,000"),
    Case("size of a policy", vast("a11y-studio.yaml", b"validationRules: {}\n", {"a.html": "<p>a</p>"}), "MiB"),
    Case("aliases in a policy", texts(lambda: _aliases("validationRules")), "a11y-studio.yaml"),
    Case("aliases in the engine's settings", texts(lambda: _aliases("components")), "a11y-studio.yaml"),
]
