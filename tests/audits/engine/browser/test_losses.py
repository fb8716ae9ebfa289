"""A part of the browser is killed, or stopped as if it hung, in the middle of a file."""

import psutil
import pytest

from audits.engine.auditor import Auditor
from audits.engine.browser import processes
from audits.engine.options import AuditOptions
from audits.engine.pipeline.examiner import Examiner
from tests.support.faults import is_gone
from tests.support.kills import family_of, part_of
from tests.support.servers import wait_for


@pytest.fixture
def audit_while(lay, monkeypatch):
    """On a browser of its own. Each of `blows` strikes one try of the file."""
    others, examine, struck = set(family_of(psutil.Process())), Examiner.examine_scene, []
    root = lay({"a.html": "<input>"})
    monkeypatch.setattr(processes, "PING_SECONDS", 0.5)
    monkeypatch.setattr(processes, "ANSWER_SECONDS", 2)

    def audit_while(*blows):
        to_come = list(blows)

        async def examine_after_a_blow(self, *arguments):
            if to_come:
                part, blow = to_come.pop(0)
                victims = [it for it in family_of(psutil.Process()) if it not in others and part_of(it) == part]
                assert victims
                for victim in victims:
                    blow(victim)
                struck.extend(victims)
            await examine(self, *arguments)

        monkeypatch.setattr(Examiner, "examine_scene", examine_after_a_blow)
        [file] = auditor.audit(root, ["a.html"], AuditOptions(quick=True)).files
        assert not to_come
        return file

    with Auditor() as auditor:
        yield audit_while
    wait_for(lambda: all(map(is_gone, struck)), seconds=20)


@pytest.mark.parametrize(
    ("blow", "parts"),
    [(psutil.Process.kill, ["driver", "browser", "renderer"]), (psutil.Process.suspend, ["driver", "browser"])],
)
def test_the_file_is_tried_again_and_the_page_is_not_blamed(audit_while, caplog, blow, parts):
    file = audit_while(*((part, blow) for part in parts))

    assert (file.status, [it.rule_id for it in file.violations]) == ("audited", ["label"])
    assert [it.getMessage().count("a.html is tried again. The browser") for it in caplog.records] == [1] * len(parts)


def test_a_file_that_keeps_losing_its_renderer_fails_and_the_next_audit_works(audit_while):
    file = audit_while(*[("renderer", psutil.Process.kill)] * 4)

    assert file.status == "failed"
    assert "was killed or crashed. That happened 4 times" in file.error
    assert audit_while().status == "audited"
