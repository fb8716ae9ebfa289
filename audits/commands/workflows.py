"""The pipeline that `init` writes for each service. It blocks only what a change adds."""

import json
import shlex
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from audits.commands.git import git_answer

SERVICES = ("github", "gitlab")
VARIABLE = "A11Y_STUDIO_REPOSITORY"
GITLAB_FILE = ".gitlab-ci.yml"

GITHUB = """\
name: Accessibility
on:
  pull_request:
  merge_group:
jobs:
  accessibility:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    env:
      A11Y_STUDIO_NO_SANDBOX: "1"   # Ubuntu 24.04 does not let Chromium's sandbox start
      REPOSITORY: %(repository)s
      BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 0}
      - run: pipx install "git+$REPOSITORY"
      - run: |
          a11y-studio audit --changed-since "$BASE" %(options)s
"""
GITLAB = """\
accessibility:
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
    REPOSITORY: %(repository)s
  rules: [{if: $CI_PIPELINE_SOURCE == "merge_request_event"}]
  script:
    - apt-get update && apt-get install -y chromium fonts-liberation
    - pip install "git+$REPOSITORY"
    - BASE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - |
      a11y-studio audit --changed-since "$BASE" %(options)s
"""


class Workflow(NamedTuple):
    file: Path
    text: str
    steps_left: list[str]  # for a person


def service_of(top: Path) -> str | None:
    remote = (git_answer(top, "remote", "get-url", "origin") or "").lower()
    if (top / GITLAB_FILE).exists():
        return "gitlab"
    if (top / ".github" / "workflows").is_dir():
        return "github"
    return next((it for it in SERVICES if it in remote), "github" if (top / ".github").is_dir() else None)


def workflow_for(service: str, top: Path, options: Sequence[str], repository: str | None) -> Workflow:
    """`repository` is the git URL from which the pipeline installs this program."""
    repository = repository or _installed_from()
    steps = [] if repository else [f"Set the CI variable {VARIABLE} to the git URL of your copy of a11y-studio."]
    if service == "github":
        file, template, variable = top / ".github/workflows/accessibility.yml", GITHUB, f"${{{{ vars.{VARIABLE} }}}}"
        steps.append("To block merges, require the check named accessibility in the branch's rules.")
    else:
        file, template, variable = top / GITLAB_FILE, GITLAB, f"${VARIABLE}"
        if file.exists() and "a11y-studio audit" not in file.read_text(errors="replace"):
            file = top / ".gitlab/accessibility.yml"
            steps.append(f"In {GITLAB_FILE}, add this under include: - local: .gitlab/accessibility.yml")
        steps.append("To block merges, turn on Pipelines must succeed.")
    values = {"repository": json.dumps(repository) if repository else variable, "options": shlex.join(options)}
    return Workflow(file, template % values, steps)


def _installed_from() -> str | None:
    """The commit that is running, if it came from a URL that a pipeline can read and that holds no password."""
    origin = json.loads(metadata.distribution("a11y-studio").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    is_usable = "vcs_info" in origin and address.scheme == "https" and "@" not in address.netloc
    return f"{origin['url']}@{origin['vcs_info']['commit_id']}" if is_usable else None
