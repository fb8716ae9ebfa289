"""One HTML file that needs no other, and runs no script."""

from html import escape

from audits.reports.exports.dossier import AUTHOR, Dossier
from audits.reports.exports.outline import sections, shown, subtitle_for, title_for
from audits.reports.exports.tables import Section, Table

GENERATOR = f'<meta name="generator" content="{AUTHOR}">'
STYLE = """
:root { --text: #1b1f29; --muted: #596172; --page: #fff; --head: #f6f7f9; --line: #dfe2e8; --link: #4646c6; }
@media screen and (prefers-color-scheme: dark) {
  :root { --text: #e7e9ef; --muted: #a2aabb; --page: #101218; --head: #1e222c; --line: #2d323f; --link: #a9acff; }
}
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem; color: var(--text); background: var(--page);
  font: 0.9375rem / 1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 0.5rem; }
h3 { margin: 1.5rem 0 0; }
p { margin: 0.5rem 0 0.75rem; color: var(--muted); }
a { display: inline-block; padding: 0.25rem 0; color: var(--link); }
ul { display: flex; flex-wrap: wrap; gap: 0 1.25rem; padding: 0; list-style: none; }
.scrolls { overflow-x: auto; }
table { min-width: min(100%, 28rem); border-collapse: collapse; font-size: 0.875rem; overflow-wrap: break-word; }
th, td { padding: 0.4rem 0.75rem; border: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { background: var(--head); }
tbody th { font-weight: 500; }
"""


def render(dossier: Dossier) -> bytes:
    title, parts = escape(title_for(dossier)), list(enumerate(sections(dossier), start=1))
    contents = "".join(f'<li><a href="#part-{n}">{escape(it.heading)}</a></li>' for n, it in parts if it.level == 1)
    body = "\n".join(_section(f"part-{number}", section) for number, section in parts)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
{GENERATOR}
<title>{title}</title>
<style>{STYLE}</style>
</head>
<body>
<main>
<h1>{title}</h1>
<p>{escape(subtitle_for(dossier))}</p>
<nav aria-label="Contents"><ul>{contents}</ul></nav>
{body}
</main>
</body>
</html>
""".encode()


def _section(anchor: str, section: Section) -> str:
    tag = f"h{section.level + 1}"
    text = f"<p>{escape(section.text)}</p>\n" if section.text else ""
    table = _table(anchor, section.table) if section.table else ""
    note = f"\n<p>{escape(section.note)}</p>" if section.note else ""
    return f'<{tag} id="{anchor}">{escape(section.heading)}</{tag}>\n{text}{table}{note}'


def _table(anchor: str, table: Table) -> str:
    header = "".join(f'<th scope="col">{escape(name)}</th>' for name in table.header)
    rows = "\n".join(_row([escape(shown(value)) for value in row]) for row in table.rows)
    return (
        f'<div class="scrolls" role="region" aria-labelledby="{anchor}" tabindex="0">'
        f"<table><thead><tr>{header}</tr></thead><tbody>\n{rows}\n</tbody></table></div>"
    )


def _row(cells: list[str]) -> str:
    return f'<tr><th scope="row">{cells[0]}</th>' + "".join(f"<td>{cell}</td>" for cell in cells[1:]) + "</tr>"
