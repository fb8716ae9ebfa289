"""Whatever people do, the gate opens exactly when a plain model says that it may, and every surface says the same.

A file here is the names of its faults, which stand in for the engine. All that follows the engine is real.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from audits.badges.publishing import publish_badge
from audits.gate.baselines.debt import accept_as_debt
from audits.gate.baselines.pinning import pin_baseline
from audits.gate.overrides.deciding import approve
from audits.models import Override, Trace
from audits.releases.declaring import declare_release, hashes_of
from audits.runs.cancel import cancel
from audits.runs.request import RunRequest
from audits.runs.submit import retry, submit
from studio.files.incoming import from_bytes
from tests.support.overrides import ask
from tests.support.results import form
from tests.support.runs import finish

PATHS = ("index.html", "pages/form.html")
faults = st.sampled_from([{"name"}, set(), {"name", "town"}, {"town"}]).map(frozenset)
whole = st.fixed_dictionaries(dict.fromkeys(PATHS, faults))
traces = st.sampled_from(["upload", "main"])
often_not = st.sampled_from([False, False, False, True])


def faults_in(files):
    return {(path, name) for path, names in files.items() for name in names}


@dataclass
class Change:
    files: dict = field(default_factory=dict)
    commit: str = ""
    forgiven: frozenset = frozenset()  # when its latest run was judged
    is_cancelled: bool = False
    is_production: bool = False
    fixed_since_pin: set = field(default_factory=set)


class Gate(RuleBasedStateMachine):
    def __init__(self, project, people, browser, api):
        super().__init__()
        self.project, self.people, self.browser, self.api = project, people, browser, api
        self.savepoint = transaction.savepoint()
        self.changes = {"upload": Change(), "main": Change()}
        self.debt = None  # the target branch's
        self.on_main, self.pinned, self.pinned_trace = set(), None, None
        self.overrides, self.lifts, self.lapsed = {}, {}, set()  # the first two by number
        self.numbers, self.seen = count(1), {}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def trace(self, name):
        return Trace.objects.get(project=self.project, trace_id=name)

    def send(self, name, files, is_cancelled=False, folder="", **request):
        change = self.changes[name]
        sent = [from_bytes(folder + path, " ".join(sorted(names)).encode()) for path, names in files.items()]
        where = {"branch": "main", "commit": change.commit} if name == "main" else {}
        run = submit(self.people["product_owner"], self.project, sent, RunRequest(trace_id=name, **where, **request))
        change.files |= files
        self.end(name, run, is_cancelled)

    def end(self, name, run, is_cancelled):
        change = self.changes[name]
        change.is_cancelled = is_cancelled
        if is_cancelled:
            cancel(self.people["developer"], run)
            return
        finish(run, *(form(it.path, *it.blob.read().decode().split()) for it in run.inputs.filter(is_target=True)))
        found = faults_in(change.files)
        if self.pinned is None:
            change.forgiven = frozenset(self.debt or ())
        else:
            change.forgiven = frozenset(self.pinned - change.fixed_since_pin)
            for other in self.changes.values() if name in ("main", self.pinned_trace) else [change]:
                other.fixed_since_pin |= self.pinned - found
        if name == "main":
            self.debt, self.on_main = found if self.debt is None else self.debt & found, found

    def is_settled(self, change):
        """Each fault was forgiven by the baseline, or is covered by a person's decision."""
        covered = set(self.overrides.values())
        return not change.is_cancelled and faults_in(change.files) <= (change.forgiven - self.lapsed) | covered

    def may_merge(self, name):
        change = self.changes[name]
        is_lifted = name in self.lifts.values() and not (change.is_production or change.is_cancelled)
        return is_lifted or self.is_settled(change)

    @initialize(upload=whole, main=whole, pinned=traces | st.none())
    def begin(self, upload, main, pinned):
        self.upload(upload, "site/", "", False)
        self.push(main, False)
        self.pin(pinned)
        self.badges = {it: publish_badge(self.people["developer"], self.project, self.trace(it)) for it in self.changes}

    @rule(
        files=whole,
        folder=st.sampled_from(["", "site/", "copy/site/"]),
        environment=st.sampled_from(["", "", "staging", "production"]),
        is_cancelled=often_not,
    )
    def upload(self, files, folder, environment, is_cancelled):
        self.changes["upload"].is_production |= environment == "production"
        self.send("upload", files, is_cancelled, folder, environment=environment)

    @rule(name=traces, path=st.sampled_from(PATHS), names=faults, folder=st.sampled_from(["", "fixed/"]))
    def upload_a_part(self, name, path, names, folder):
        self.send(name, {path: names}, folder=folder)

    @rule(files=whole, is_cancelled=often_not)
    def push(self, files, is_cancelled):
        self.changes["main"].commit = f"c{next(self.numbers)}"
        self.send("main", files, is_cancelled)

    @rule(name=traces)
    def fix_and_undo(self, name):
        before = dict(self.changes[name].files)
        self.send(name, dict.fromkeys(before, frozenset()))
        self.send(name, before)

    @rule(name=traces)
    def resend(self, name):
        self.send(name, dict(self.changes[name].files))

    @rule(name=traces, is_cancelled=st.booleans())
    def retry_or_cancel(self, name, is_cancelled):
        self.end(name, retry(self.people["developer"], self.trace(name)), is_cancelled)

    @rule(name=st.none() | traces)
    def pin(self, name):
        if name and self.changes[name].is_cancelled:
            return
        run = name and self.trace(name).latest_run
        with pytest.raises(PermissionDenied):
            pin_baseline(self.people["developer"], self.project, run)
        pin_baseline(self.people["product_owner"], self.project, run)
        self.pinned, self.pinned_trace = name and faults_in(self.changes[name].files), name
        for change in self.changes.values():
            change.fixed_since_pin = set()

    @rule()
    def accept(self):
        accept_as_debt(self.people["product_owner"], self.project, "We fix these in May")
        self.debt = set(self.on_main)

    @rule(name=traces, is_left_waiting=often_not)
    def override(self, name, is_left_waiting):
        run = self.trace(name).latest_run
        for finding in run.findings.order_by("number"):
            if (fault := (finding.file.path, finding.details.element_digest)) not in self.overrides.values():
                request = ask(self.people["developer"], run, finding.number, reason=f"Ticket {next(self.numbers)}")
                if not is_left_waiting:
                    self.overrides[approve(self.people["product_owner"], request).number] = fault

    @rule(name=traces)
    def lift(self, name):
        change, run = self.changes[name], self.trace(name).latest_run
        if change.is_production or change.is_cancelled:
            with pytest.raises(ValidationError):
                ask(self.people["admin"], run, scope="gate")
        else:
            self.lifts[ask(self.people["admin"], run, scope="gate", reason=f"Outage {next(self.numbers)}").number] = (
                name
            )

    @rule(data=st.data())
    def expire(self, data):
        """Only the clock moves: nothing is told."""
        if in_force := sorted(self.overrides | self.lifts):
            number = data.draw(st.sampled_from(in_force))
            Override.objects.filter(number=number).update(expires_at=timezone.now() - timedelta(seconds=1))
            self.lifts.pop(number, None)
            self.lapsed |= {self.overrides.pop(number)} if number in self.overrides else set()

    @rule(name=traces)
    def release(self, name):
        hashes = hashes_of(self.trace(name).latest_run)
        declare_release(self.people["developer"], self.project, str(next(self.numbers)), "production", hashes)

    @invariant()
    def all_surfaces_give_the_models_answer(self):
        listed = {it["traceId"]: it for it in self.api.get("/api/v1/traces").json()}
        for name, change in self.changes.items():
            gate, trace = self.api.get(f"/api/v1/traces/{name}/gate").json(), listed[name]
            assert gate["approved"] == trace["approved"] == self.may_merge(name)
            assert gate["a11yStatus"] == trace["status"]
            counting = faults_in(change.files) - set(self.overrides.values())
            score = None if change.is_cancelled else 100 - 5 * len(counting)
            assert trace["score"] == score
            if self.seen.get(name) == (trace["status"], score):
                continue  # pages are slow, so they are read only when they should have changed
            self.seen[name] = trace["status"], score
            assert self.api.get(f"/api/v1/traces/{name}").json() == trace
            assert (name in {it.trace_id for it in self.browser.get("/").context["waiting"]}) != trace["approved"]
            words = f"{trace['status']} {score or ''}".strip()
            assert f">{words}<" in self.browser.get(self.badges[name].get_absolute_url()).text
            page = self.browser.get(self.trace(name).get_absolute_url() + "?tab=files")
            assert ("May merge" in page.text, page.context["ruling"].score) == (trace["approved"], score)
            if not change.is_cancelled:
                assert sum(now.violations for _, now in page.context["files"]) == len(counting)
                comment = self.api.get(f"/api/v1/traces/{name}/runs/{trace['latestRun']}/downloads/report.md").text
                assert ("Accessibility: blocked" not in comment or "It may merge" in comment) == trace["approved"]

    @invariant()
    def a_release_is_approved_only_with_its_faults_settled(self):
        """A lift never counts here. An approval is final, so each is looked at once."""
        for release in self.project.releases.filter(state="approved").exclude(version__endswith="seen"):
            change = self.changes[release.run.trace.trace_id]
            if release.run == release.run.trace.latest_run:
                assert self.is_settled(change)
            self.project.releases.filter(pk=release.pk).update(version=f"{release.version} seen")


def test_the_gate_opens_only_when_it_may_and_all_surfaces_agree(project, people, signed_in_as, api_for, policy):
    policy("gateOn: new")
    browser, api = signed_in_as("viewer"), api_for(project)
    run_state_machine_as_test(
        lambda: Gate(project, people, browser, api),
        settings=settings(
            max_examples=7,
            stateful_step_count=14,
            deadline=None,
            derandomize=True,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
