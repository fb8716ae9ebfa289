import pytest
from django.utils import timezone

from compare.engine.options import Options
from compare.environment import CROSS_FORMAT_VARIABLE
from compare.models import TargetJob
from compare.runs import engines, execute, library, submit
from compare.runs.errors import NotYet, Refused
from studio.accounts.tokens import create_token, find_token
from studio.files.errors import UploadRefused
from studio.jobs.lease import Lease, LeaseLost
from studio.projects.access import Operator
from tests.compare.comparing import CHANGED, REPORT, fresh, queue, report, targets, upload, work
from tests.compare.files import SALES

SOURCE, TARGET = ("data.csv", SALES), ("data.csv", CHANGED)
NOT_FOUND = "The file was not found."


def outcomes(comparison):
    return [it.outcome for it in targets(comparison)]


def while_comparing(monkeypatch, action):
    """Lets something happen after the engine has answered, and before its result is published."""
    real = execute.store_blobs
    monkeypatch.setattr(execute, "store_blobs", lambda *arguments: (action(), real(*arguments))[1])


def test_files_with_one_name_stay_apart_and_in_order(finished):
    found = report(finished(SOURCE, TARGET, SOURCE, ("report.md", REPORT)))
    assert len({found.source.id, *(it.id for it in found.targets)}) == 4
    assert [it.comparison.differs for it in found.targets] == [True, False, True]
    assert (found.source.scope, found.reduction.engines) == ("project:north/shop", ["csv", "markdown"])


def test_a_failed_target_stays_visible_while_the_rest_finish(queued):
    comparison = queued(SOURCE, ("broken.xlsx", "no workbook"), TARGET)
    work(1)
    assert outcomes(comparison) == ["failed", "queued"]
    with pytest.raises(NotYet):
        report(comparison)
    work()
    assert (outcomes(comparison), report(comparison).status) == (["failed", "differs"], "partial")


def test_one_target_is_retried_alone_with_another_key(finished, developer):
    comparison = finished(SOURCE, ("b.csv", "revenue,stores\n1240,12\n"), TARGET, key=["region"])
    failed, other = (it.job for it in targets(comparison))
    submit.retry(developer, failed, ["stores"])
    with pytest.raises(NotYet):
        submit.retry(developer, failed)
    work()
    assert [it.comparison.rows.key for it in report(comparison).targets] == [["stores"], ["region"]]
    assert targets(comparison)[1].job == other


def test_cancelling_keeps_what_has_ended_and_stops_what_runs(queued, developer):
    comparison = queued(SOURCE, TARGET, SOURCE, SOURCE)
    work(1)
    lease = Lease.claim(TargetJob, targets(comparison)[1].job.pk)
    submit.cancel(developer, comparison)
    with pytest.raises(LeaseLost):
        execute.execute(lease)
    assert outcomes(comparison) == ["differs", "cancelled", "cancelled"]
    assert not TargetJob.objects.filter(state="queued").exists()


@pytest.mark.parametrize("moment", ["before running", "before publishing", "afterwards"])
def test_a_revoked_file_looks_like_a_missing_one(queued, developer, project, monkeypatch, moment):
    comparison = queued(SOURCE, TARGET)
    reference = targets(comparison)[0].job.version.reference

    def revoke():
        library.revoke(developer, project, reference)

    if moment == "before running":
        revoke()
        monkeypatch.delattr(engines, "call")
    elif moment == "before publishing":
        while_comparing(monkeypatch, revoke)
    work()
    if moment == "afterwards":
        revoke()
    [target] = report(comparison).targets
    assert (target.status, target.error, target.comparison, target.facts) == ("failed", NOT_FOUND, None, [])
    assert (targets(comparison)[0].job.result is None) == (moment != "afterwards")
    for name in (reference, "f999"):
        with pytest.raises(Refused, match=f"The file “{name}” was not found"):
            submit.submit(developer, project, comparison.source.reference, [name], Options())


def test_a_revoked_source_withholds_every_result(finished, developer, project):
    comparison = finished(SOURCE, TARGET)
    library.revoke(developer, project, comparison.source.reference)
    found = report(comparison)
    assert (found.status, found.source.error, found.source.facts) == ("failed", NOT_FOUND, [])


def test_nothing_is_published_for_someone_who_has_lost_access(queued, developer, monkeypatch):
    comparison = queued(SOURCE, TARGET)
    while_comparing(monkeypatch, developer.memberships.all().delete)
    work()
    assert (targets(comparison)[0].job.result, report(comparison).targets[0].error) == (None, NOT_FOUND)


def test_nothing_runs_for_a_revoked_token(project):
    comparison = queue(find_token(create_token(Operator.AT_CONSOLE, project, "ci")), project, SOURCE, TARGET)
    project.tokens.update(revoked_at=timezone.now())
    work()
    assert report(comparison).targets[0].error == NOT_FOUND


def test_a_changed_file_is_flagged_and_the_chosen_version_compared(queued, developer, project):
    comparison = queued(SOURCE, TARGET)
    newer = library.add_version(developer, project, targets(comparison)[0].job.version.reference, upload(*SOURCE))
    work()
    [target] = report(comparison).targets
    assert (target.comparison.rows.changed, target.superseded_by) == (1, newer.digest)
    assert target.warnings == ["The file has changed: this is version 1, and 2 is the latest."]
    assert comparison.timeline.events.filter(name="ComparisonFileChanged").count() == 1


def test_running_again_takes_the_latest_versions_and_the_same_options(finished, developer, project):
    comparison = finished(SOURCE, TARGET, key=["stores"])
    library.add_version(developer, project, comparison.source.reference, upload(*TARGET))
    again = submit.run_again(developer, fresh(comparison))
    work()
    found = report(again).targets[0].comparison
    assert (again.source.number, found.differs, found.rows.key) == (2, False, ["stores"])


def test_two_versions_of_one_file_move_on_together(developer, project):
    [first] = library.add_files(developer, project, [upload(*SOURCE)])
    second = library.add_version(developer, project, first.reference, upload(*TARGET))
    comparison = submit.submit(developer, project, first.reference, [second.reference], Options())
    third = library.add_version(developer, project, first.reference, upload(*SOURCE))
    assert submit.references_of(fresh(comparison)) == [second.reference, third.reference]


def test_another_projects_file_cannot_be_picked(developer, project, other_project):
    [foreign] = library.add_files(Operator.AT_CONSOLE, other_project, [upload(*SOURCE)])
    with pytest.raises(Refused, match="was not found"):
        submit.submit(developer, project, upload(*SOURCE), [foreign.reference], Options())
    assert not project.compare_files.exists()


@pytest.mark.parametrize(
    ("files", "cause"),
    [([], "at least one target"), ([TARGET] * 101, "up to 100"), ([("a.png", "x")], "cannot be compared")],
)
def test_a_refused_comparison_keeps_nothing(queued, project, files, cause):
    with pytest.raises((Refused, UploadRefused), match=cause):
        queued(SOURCE, *files)
    assert not project.compare_files.exists() and not project.comparisons.exists()


def test_the_setting_refuses_only_mixed_pairs(finished, monkeypatch):
    monkeypatch.setenv(CROSS_FORMAT_VARIABLE, "off")
    mixed, alike = report(finished(SOURCE, ("report.md", REPORT), TARGET)).targets
    assert "enable_cross_format_compare" in mixed.error and alike.status == "completed"
