"""Reads each rule's cases.toml. docs/extending.md describes the format."""

import tomllib
from typing import NamedTuple

import msgspec

from audits.engine.rules.catalog import WEB_FOLDER, WEB_RULES

PROSE = "The reading room is open on weekdays from nine until five, and on Saturdays until noon. "
LINKS = "".join(f'<p><a href="/{n}">Deck {n}</a></p>' for n in range(4))


class Page(msgspec.Struct, forbid_unknown_fields=True):
    fragment: str = ""
    ending: str = "html"
    body: str = ""
    before: str = ""
    head: str = ""
    style: str = ""
    script: str = ""
    title: str = "Ferries"
    lang: str = "en"
    like: str = ""
    check: str = ""
    message: str = ""
    alone: bool = False
    wcag: list[str] | None = None

    @property
    def source(self):
        head = f"<head><title>{self.title}</title>{self.head}<style>{self.style}</style></head>"
        body = f"{self.before}<main>{self.body}</main>".replace("|", "\n", 1)
        script = self.script and f"<script>{self.script}</script>"
        page = self.fragment or f'<!doctype html><html lang="{self.lang}">{head}<body>{body}{script}</body></html>'
        return page.replace("$links", LINKS).replace("$prose", PROSE)


class Verdict(NamedTuple):
    rule: str
    expected: str
    page: Page


class Fixed(NamedTuple):
    rule: str
    source: str
    expected: str


def _fixed(rule, source, replace=()):
    expected = source
    for old, new in replace:
        assert old in expected, (rule, old)
        expected = expected.replace(old, new)
    return Fixed(rule, source, expected)


def _read():
    verdicts, fixes = {}, {}
    for rule in WEB_RULES.values():
        path = WEB_FOLDER / rule.folder / "cases.toml"
        tables = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        for name, entry in tables.pop("fixes", {}).items():
            assert name not in fixes, f"Two cases are called {name}"
            fixes[name] = _fixed(rule.id, **entry)
        for expected, entries in tables.items():
            assert expected in ("fails", "passes", "asks", "skips"), (rule.id, expected)
            for name, entry in entries.items():
                page = msgspec.convert((tables["fails"][entry["like"]] if "like" in entry else {}) | entry, Page)
                verdicts[f"{rule.id}-{expected}-{name}.{page.ending}"] = Verdict(rule.id, expected, page)
    return verdicts, fixes


VERDICTS, FIXES = _read()
