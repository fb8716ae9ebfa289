from audits.analysis.assessment import Terms
from audits.analysis.earlier_report import baseline_from
from audits.analysis.policy.model import Policy
from audits.analysis.policy.reading import read_layer
from audits.analysis.report import Context, build_report
from audits.reports import json_report


def rules(text):
    return f"validationRules: {{{text}}}"


def policy(text, environment=None):
    return Policy([read_layer(rules(text), "policy")], environment)


def baseline_of(*runs, profile="moderate"):
    """Each run is a list of files, and takes the JSON report of the one before it as its baseline."""
    baseline = None
    for files in runs:
        report = build_report(files, "t", Context(profile=profile), Terms(baseline=baseline))
        baseline = baseline_from(json_report.render(report).encode(), "before.json")
    return baseline
