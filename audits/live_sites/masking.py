"""A page may repeat what it was sent or what was typed into it. This takes credentials out of an audit's text."""

import html
import re
from urllib.parse import quote, quote_plus

from audits.engine.findings import Audit, Finding
from audits.engine.sites.request import SiteRequest
from audits.live_sites.admission import storage_of

SHORTEST = 6  # shorter values, such as "true" and "en", are all over any page


class Mask:
    def __init__(self, site: SiteRequest) -> None:
        storage = storage_of(site)
        entries = [*storage.cookies, *(entry for origin in storage.origins for entry in origin.local_storage)]
        values = [
            *(part for value in site.headers.values() for part in (value, re.split(r"[ =]", value, maxsplit=1)[-1])),
            *(step.value for step in site.steps),
            *(entry.value for entry in entries),
        ]
        secrets = [value for value in values if len(value) >= SHORTEST]
        spellings = {spell(it) for it in secrets for spell in (str, html.escape, quote, quote_plus)}
        self._spellings = sorted(spellings, key=len, reverse=True)

    def apply(self, audit: Audit) -> None:
        for file in audit.files:
            file.error = file.error and self._text(file.error)
            for entry in file.not_checked:
                entry.reason = self._text(entry.reason)
            for finding in (*file.violations, *file.needs_review, *file.suppressed):
                self._finding(finding)
        for view in audit.views.values():
            for stop in view.tab_stops:
                stop.name = self._text(stop.name)
            for line in view.transcript:
                line.name, line.states = self._text(line.name), [self._text(it) for it in line.states]

    def _finding(self, finding: Finding) -> None:
        for name in ("message", "suggestion", "selector", "lineage"):
            setattr(finding, name, self._text(getattr(finding, name)))
        if finding.excerpt:
            finding.excerpt.text = self._text(finding.excerpt.text)

    def _text(self, text: str) -> str:
        """Masks credentials without changing the text's length, because excerpts hold offsets into it."""
        for spelling in self._spellings:
            text = text.replace(spelling, "•" * len(spelling))
        return text
