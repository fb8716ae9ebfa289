"""The analysis in a few lines, for a terminal or a pull-request comment."""

from audits.analysis.report import Report


def digest_lines(report: Report) -> list[str]:
    insights = report.insights
    lines = list(insights.problems)
    if sum(bool(file.violations) for file in report.files) > 1:
        lines.append("Fix first:")
        for rank, change in enumerate(insights.fix_first.changes, start=1):
            rule = f" ({change.rule_id})" if change.template_id else ""
            lines.append(f"{rank}. {change.action.replace('`', '')}{rule}: {change.summary}")
    return lines
