"""Judging ten times the findings against a baseline should take at most twelve times as long.

python -m benchmarks.gate
"""

import gc
import sys
import time
from statistics import median

from audits.analysis.assessment import Terms
from audits.analysis.decisions import Decision, mark_of
from audits.analysis.earlier_report import baseline_from
from audits.analysis.policy.model import Policy
from audits.analysis.policy.reading import read_layer
from audits.analysis.report import Context, build_report
from audits.engine.findings import Confidence, FileResult, Finding
from audits.engine.fingerprint import fingerprint
from audits.engine.rules.catalog import RULES
from audits.reports import json_report
from benchmarks.measure import verdict
from studio.cli import ALLOCATIONS_BETWEEN_COLLECTIONS

SMALL, LARGE, MOST_GROWTH, ROUNDS = 10_000, 100_000, 12, 7
SHAPES = {"20 findings a file": 20, "all in one file": None}
RULE_IDS = ["label", "image-alt", "color-contrast", "heading-order", "link-name"]
POLICY = """
validationRules:
  gateOn: new
  minimumScore: 50
  severity: {heading-order: moderate}
  ignore: [{rule: link-name, path: area3/**}]
  modules: {area1/**: {gateOn: all}}
"""


def file_of(path: str, number: int, elements: range) -> FileResult:
    findings = [
        Finding(
            rule_id=rule.id,
            severity=rule.severity,
            confidence=Confidence.HIGH,
            message=rule.title,
            suggestion=rule.suggestion,
            wcag=list(rule.wcag),
            line=element + 1,
            fingerprint=fingerprint(path, rule.id, f"input id=field-{element}", 0),
        )
        for element in elements
        for rule in [RULES[RULE_IDS[element % len(RULE_IDS)]]]
    ]
    return FileResult(
        path=path, module_id=path[:-5], ui_type="html", digest=f"{number} {elements}", violations=findings
    )


class Case:
    """One file in ten is renamed. In the others a tenth of the findings went and as many came. 1% are overridden."""

    def __init__(self, findings: int, per_file: int | None) -> None:
        size = per_file or findings
        paths = [f"area{number % 7}/page{number}.html" for number in range(findings // size)]
        before = [file_of(path, number, range(size)) for number, path in enumerate(paths)]
        self.results = [
            file_of(f"moved/{path}", number, range(size))
            if number % 10 == 9
            else file_of(path, number, range(size // 10, size + size // 10))
            for number, path in enumerate(paths)
        ]
        marks = [mark_of(file.path, file.digest, finding) for file in before for finding in file.violations][5::100]
        self.decisions = [Decision(id=number, kind="override", note="", marks=[it]) for number, it in enumerate(marks)]
        self.baseline_json = json_report.render(build_report(before, "before", Context())).encode()

    def seconds(self) -> float:
        """From the baseline's bytes to the whole report."""
        gc.collect()
        started = time.process_time()
        policy, baseline = Policy([read_layer(POLICY, "policy")]), baseline_from(self.baseline_json, "before")
        report = build_report(self.results, "after", Context(), Terms(policy, baseline, self.decisions))
        elapsed = time.process_time() - started
        delta = report.remediation_delta
        if not (delta.new and delta.fixed and delta.persistent and report.overrides):
            raise SystemExit(f"The case did not exercise the baseline: {delta}")
        return elapsed


def main() -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)  # as in every command
    met = []
    for shape, per_file in SHAPES.items():
        small, large = (median_seconds(Case(findings, per_file)) for findings in (SMALL, LARGE))
        figure = f"{large / small:.1f}× ({small:.3f} s and {large:.3f} s of CPU)"
        met.append(verdict(f"100,000 findings against 10,000, {shape}", figure, large <= MOST_GROWTH * small))
    return 0 if all(met) else 1


def median_seconds(case: Case) -> float:
    return median(case.seconds() for _ in range(ROUNDS))


if __name__ == "__main__":
    sys.exit(main())
