from audits.gate.overrides.requesting import OverrideRequest, request_override
from audits.gate.standing import gate_of


def ask(actor, run, number=1, **terms):
    request = OverrideRequest(**{"reason": "The vendor mends it in May", "risk_accepted": True} | terms)
    return request_override(actor, run, request, run.findings.filter(number=number).first())


def gate(run):
    """As the API answers. The trace's row, which lists show, must agree."""
    run.trace.refresh_from_db()
    standing = gate_of(run.trace)
    assert run.trace.status == standing.status
    return standing.status, standing.approved


BLOCKED, OVERRIDDEN, PASSED = ("blocked", False), ("override", True), ("passed", True)
