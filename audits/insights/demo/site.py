"""The council's pages: one layout, one faint token, and forms that gain their labels."""

import json

from audits.analysis.insights.settings import USAGE_NAME

STYLES = """:root { --text: #1d2530; --muted: #8a919c; --link: #1a55a5; }
body { margin: 2rem; color: var(--text); background: #fff; font: 1rem / 1.5 sans-serif; }
a { color: var(--link); }
.note { color: var(--muted); }
"""
CREST = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M1 1h6v4L4 7 1 5z" fill="#1a55a5"/></svg>'
LAYOUT = """<!doctype html>
<html lang="en">
<head>
  <title>{% block title %}{% endblock %} – Alder Vale Council</title>
  <link rel="stylesheet" href="/static/site.css">
</head>
<body>
  <header><img src="/static/crest.svg" width="48" height="48"ALT></header>
  <main>{% block content %}{% endblock %}</main>
</body>
</html>
"""
# Each page's title, its field, the stage that adds it, and its monthly views.
PAGES = {
    "services/bins": ("Bin collections", "Postcode", 0, 48_200),
    "services/parking": ("Parking permits", "Registration", 0, 21_500),
    "services/council_tax": ("Council tax", "Account number", 0, 35_900),
    "services/allotments": ("Allotments", "Postcode", 1, 900),
    "news/bridge": ("Mill Bridge reopens", None, 0, 3_100),
    "news/market": ("Winter market", None, 1, 5_400),
}


def site_at(stage: int) -> dict[str, bytes]:
    files = {
        "static/site.css": STYLES,
        "static/crest.svg": CREST,
        "templates/base.html": LAYOUT.replace("ALT", ' alt="Alder Vale Council"' if stage == 3 else ""),
        USAGE_NAME: json.dumps({f"templates/{name}": views for name, (*_, views) in PAGES.items()}),
    }
    for name, (title, field, added, _) in PAGES.items():
        if added <= stage:
            files[f"templates/{name}.html"] = _page(title, field, is_labelled=stage >= 2 and added == 0)
    return {path: text.encode() for path, text in files.items()}


def _page(title: str, field: str | None, is_labelled: bool) -> str:
    content = '<img src="{{ story.photo }}">\n  <p>{{ story.text }}</p>'
    if field:
        label = f'<label for="lookup">{field}</label>' if is_labelled else f"<span>{field}</span>"
        content = f'<form>{label} <input id="lookup" name="lookup"> <button>Find</button></form>'
    return f"""{{% extends "base.html" %}}
{{% block title %}}{title}{{% endblock %}}
{{% block content %}}
  <h1>{title}</h1>
  <p class="note">Updated every weekday.</p>
  {content}
  <p class="note">Questions? Call the town hall.</p>
  <p class="note">Ask for this page in large print.</p>
{{% endblock %}}
"""
