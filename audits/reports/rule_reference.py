"""docs/rules.md, from the catalogue: python -m audits.reports.rule_reference > docs/rules.md"""

import sys
from collections.abc import Iterator

from audits.engine.rules.catalog import RULES, WEB_RULES, Rule
from audits.reports.markdown import text

INTRODUCTION = """# Rules

This page is generated from `audits/engine/rules/` by `python -m audits.reports.rule_reference`.

**Outcome** is `decided` where a program gives the verdict, `review` where it can only put a question to a person, and
`advice` for what is never a failure. A decided rule also goes to review when its verdict depends on something that the
files do not show. Contrast under 3:1 is critical whatever the table says.
"""
SECTIONS = {"DOCX": "Word", "XLSX": "Excel", "PPTX": "PowerPoint", "OFFICE": "All Office files", "PDF": "PDF"}
COLUMNS = ("Rule", "Finds", "Severity", "Outcome", "WCAG", "ACT or ISO 14289-1")


def render() -> str:
    sections: dict[str, list[Rule]] = {}
    for rule in RULES.values():
        sections.setdefault(_section(rule), []).append(rule)
    return "\n".join([INTRODUCTION, *(line for title, rules in sections.items() for line in _table(title, rules))])


def _section(rule: Rule) -> str:
    if rule.id in WEB_RULES:
        return "Pages and templates: " + ("our own rules" if rule.own else "axe-core's rules")
    return next(title for prefix, title in SECTIONS.items() if rule.id.startswith(prefix))


def _table(title: str, rules: list[Rule]) -> Iterator[str]:
    rows = [
        (f"`{it.id}`", text(it.title), it.severity, it.outcome, ", ".join(it.wcag), ", ".join(it.act + it.pdfua))
        for it in sorted(rules, key=lambda rule: rule.id)
    ]
    yield f"## {title}\n"
    yield from (f"| {' | '.join(row)} |" for row in (COLUMNS, ["---"] * len(COLUMNS), *rows))
    yield ""


if __name__ == "__main__":
    sys.stdout.buffer.write(render().encode())
