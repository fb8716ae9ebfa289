import msgspec

from audits.analysis.report import Report


def render(report: Report) -> str:
    return as_json(report)


def as_json(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data), indent=2).decode() + "\n"
