"""Markup with one known fault each, and ways to look at a review."""

SAFE = '<p>Pier</p>\n<label>Port</label>\n<input id="port" name="port">\n'
MOUSE_ONLY = '<p>Pier</p>\n<div onclick="book()">Book</div>\n'
SKIPPED_LEVEL = "<h1>Pier</h1>\n<h3>Boats</h3>\n<p>Two a day.</p>\n"
FAINT = '<p style="color: #bbbbbb; background: #ffffff">Last boat at ten</p>\n'
NO_ALT = '<p>Pier</p>\n<img src="pier.svg" width="40" height="40">\n'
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
