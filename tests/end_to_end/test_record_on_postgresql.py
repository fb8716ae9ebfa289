import json
from pathlib import Path

import pytest

CHECKOUT = str(Path(__file__).parents[2])
CONSISTENT = [
    ["approved", "override", "Approved"],
    ["declined", "blocked", "Declined"],
    ["revoked", "blocked", "Revoked"],
    ["revoked", "blocked", "Approved", "Revoked"],
]
RACE = """
from studio.audit_log.trail import Tenant, check_trail
from tests.support.racing import race
race()
print(check_trail(Tenant.objects.get()))
"""


@pytest.mark.deployment
def test_two_people_at_once_leave_one_result_and_a_whole_trail(production):
    done = production.run("manage", "shell", "--verbosity=0", "-c", RACE, PYTHONPATH=CHECKOUT)
    assert done.returncode == 0, done.stderr
    results, entries = map(json.loads, done.stdout.splitlines())

    assert len(results) == 12
    assert [result for result in results if result not in CONSISTENT] == []
    assert entries == 1 + sum(len(result) - 1 for result in results)
