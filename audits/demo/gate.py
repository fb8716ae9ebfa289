"""A project with old debt that adopts the gate: a baseline, a blocked change, an override request and a release."""

from audits.gate.policies.editing import save_policy
from audits.models import Run
from audits.releases.declaring import declare_release, hashes_of
from audits.runs.request import RunRequest
from studio.projects.access import Operator
from studio.projects.models import Project

POLICY = """\
validationRules:
  gateOn: new
  blockOn:
    - severity: critical
    - change: regressed
  environments:
    production:
      gateOn: all
"""
MAIN = RunRequest(trace_id="demo-main", title="Booking page as it is", branch="main", environment="production")
SEATS = RunRequest(trace_id="demo-seats", title="Choose a seat", branch="seat-picker")


def adopt_policy(project: Project) -> None:
    save_policy(
        Operator.AT_CONSOLE, project, POLICY, based_on=project.policy, why="Old findings should not hold up new work."
    )
    project.refresh_from_db()
    project.badges.get_or_create(trace=None, branch=project.target_branch)


def declare_first_release(run: Run) -> None:
    declare_release(Operator.AT_CONSOLE, run.trace.project, "1.0", run.environment, hashes_of(run))
