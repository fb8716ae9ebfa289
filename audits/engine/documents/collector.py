"""Gathers one document's findings, and names each."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from typing import Any

from audits.engine.documents.model import DocumentFix, Reading
from audits.engine.findings import Confidence, FileResult, Finding
from audits.engine.fingerprint import fingerprint
from audits.engine.rules.catalog import RULES
from audits.engine.workspace import digest


class Collector:
    def __init__(self, path: str, kind: str) -> None:
        self.result = FileResult(path=path, module_id=posixpath.splitext(path)[0], ui_type=kind)
        self._reading = Reading(result=self.result)
        self._twins: Counter[tuple[str, str]] = Counter()
        self._kinds: list[tuple[Finding, tuple[str, str]]] = []

    def add(
        self,
        rule_id: str,
        location: str,
        likeness: str,
        *,
        confidence: Confidence = Confidence.HIGH,
        aliases: Sequence[str] = (),
        decided: bool = True,
        fix: DocumentFix | None = None,
        picture: bytes | None = None,
        **details: Any,
    ) -> Finding:
        """`likeness` says what the thing is in words that survive edits elsewhere. `details` are Finding's fields."""
        if fix and fix.not_compared and fix.grade == "safe":
            fix.grade = "review"
        rule, rules, kind = RULES[rule_id], [RULES[it] for it in (rule_id, *aliases)], (rule_id, likeness)
        fields: dict[str, Any] = {
            "severity": rule.severity,
            "message": rule.title,
            "suggestion": rule.suggestion,
            "wcag": list(dict.fromkeys(number for it in rules for number in it.wcag)),
            "pdfua": list(dict.fromkeys(clause for it in rules for clause in it.pdfua)),
            "fix": (fix.grade if fix else "plan") if decided else None,
            "element_digest": digest(likeness.encode(errors="replace")),
        }
        finding = Finding(
            rule_id=rule_id,
            aliases=list(aliases),
            confidence=confidence if decided else Confidence.LOW,
            location=location,
            fingerprint=fingerprint(self.result.path, *kind, self._twins[kind]),
            **fields | details,
        )
        self._twins[kind] += 1
        self._kinds.append((finding, kind))
        (self.result.violations if decided else self.result.needs_review).append(finding)
        if fix and decided:
            self._reading.fixes[finding.fingerprint] = fix
        if picture:
            self._reading.pictures[finding.fingerprint] = picture
        return finding

    def finish(self) -> Reading:
        for finding, kind in self._kinds:
            finding.twins = self._twins[kind]
        return self._reading
