from audits.engine.rules.case import Case

ACT_BY_CHECK = {
    "important-letter-spacing": "24afc2",
    "important-word-spacing": "9e45ec",
    "important-line-height": "78fd32",
}


def choose(case: Case) -> list[str]:
    return [ACT_BY_CHECK[check.id] for check in case.seen.checks if check.id in ACT_BY_CHECK]
