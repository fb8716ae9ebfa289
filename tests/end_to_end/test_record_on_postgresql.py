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
CHECK = "from studio.record.trail import *; print(check_trail(Tenant.objects.get()))"


@pytest.mark.deployment
def test_two_people_at_once_leave_one_result_and_the_trail_survives_a_move(production):
    def manage(*words, **environment):
        done = production.run("manage", *words, "--verbosity=0", PYTHONPATH=CHECKOUT, **environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    manage("migrate")
    results = json.loads(manage("shell", "-c", "from tests.support.racing import race; race()"))
    assert len(results) == 12
    assert [result for result in results if result not in CONSISTENT] == []

    manage("dumpdata", "--natural-foreign", "--exclude=contenttypes", "--exclude=auth", "--output=dump.json")
    on_sqlite = {"DATABASE_URL": "", "A11Y_STUDIO_TIME_ZONE": "Asia/Tokyo"}
    manage("migrate", **on_sqlite)
    manage("loaddata", "dump.json", **on_sqlite)
    assert int(manage("shell", "-c", CHECK, **on_sqlite)) == 1 + sum(len(result) - 1 for result in results)
