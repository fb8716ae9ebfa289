"""Two folders can each hold a report.docx. What was decided about one says nothing of the other."""

from collections.abc import Iterable
from functools import cached_property

from audits.engine.documents.formats import kind_of
from audits.models import BranchFile, Run


class Origins:
    def __init__(self, run: Run) -> None:
        self._run = run

    def foreign(self, folder: str, paths: Iterable[str]) -> frozenset[str]:
        """Which paths of a decision that was made in `folder` do not name this run's files."""
        if folder in ("", self._run.folder):
            return frozenset()
        # A repository's page is the same page in a branch and in any upload of it.
        return frozenset(it for it in paths if kind_of(it) or not (self._run.branch or it in self._on_target))

    @cached_property
    def _on_target(self) -> set[str]:
        project = self._run.trace.project
        files = BranchFile.objects.filter(branch__project=project, branch__name=project.target_branch)
        return set(files.values_list("path", flat=True))
