"""Markup with one known fault each, and ways to look at a review."""

import io

import docx

SAFE = '<p>Pier</p>\n<label>Port</label>\n<input id="port" name="port">\n'
MOUSE_ONLY = '<p>Pier</p>\n<div onclick="book()">Book</div>\n'
SKIPPED_LEVEL = "<h1>Pier</h1>\n<h3>Boats</h3>\n<p>Two a day.</p>\n"
FAINT = '<p style="color: #bbbbbb; background: #ffffff">Last boat at ten</p>\n'
NO_ALT = '<p>Pier</p>\n<img src="pier.svg" width="40" height="40">\n'
IN_A_LOOP = '{% for boat in boats %}\n<img src="{{ boat.photo }}">\n{% endfor %}\n'
PIER = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><rect width="4" height="2"/></svg>'
UNFIXABLE = '<p>Weeks</p>\n<div role="tablist" aria-label="Weeks"><a href="#first">First</a></div>\n'
MENDED = '<p>Weeks</p>\n<ul><li><a href="#first">First</a></li></ul>\n'


def fix_of(review, rule_id, path=None):
    fixes = review.fixes.filter(finding__rule_id=rule_id)
    return (fixes.filter(finding__file__path=path) if path else fixes).get()


def repaired(review):
    return {file.path: file.repaired.read().decode() for file in review.outcome.files.all()}


def events(trace):
    return list(trace.timeline.events.values_list("name", flat=True))


def with_unclear_table():
    """A Word file whose table has only plain words, so that nothing shows which cells are its headers."""
    document, file = docx.Document(), io.BytesIO()
    document.core_properties.title, document.core_properties.language = "Crew", "en-GB"
    document.add_heading("Crew", 1)
    rows = [("Boat", "Skipper", "Mate"), ("Puffin", "Ann", "Ben"), ("Gannet", "Cal", "Dee"), ("Tern", "Eve", "Fay")]
    for row, texts in zip(document.add_table(len(rows), 3, "Table Grid").rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(file)
    return file.getvalue()
