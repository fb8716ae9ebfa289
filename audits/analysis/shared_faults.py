"""A page can break its layout or include, as by dropping the label of a field that the include holds.

The engine gives such a fault to the file with the element. Where that file is not audited, the page answers for it,
unless the fault was there before and has not got worse.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from audits.analysis.baseline import Baseline, Known, has_worsened, identity
from audits.engine.findings import FileResult, Finding, Severity
from audits.engine.fingerprint import fingerprint


class SharedFaults:
    def __init__(
        self,
        results: Sequence[FileResult],
        baseline: Baseline | None,
        at_merge_base: Mapping[str, Known] | None,
        is_excluded: Callable[[str], bool],
    ) -> None:
        holders = {path for result in results for path in result.shared_faults}
        self._known = {
            file.path: {identity(it.fingerprint): it for it in file.findings}
            for file in (baseline.files if baseline and holders else ())
            if file.path in holders
        }
        self._at_merge_base, self._is_excluded = at_merge_base, is_excluded

    def caused_by(self, page: FileResult) -> list[Finding]:
        return [_on_page(page, holder, it) for holder, it in self._of(page) if self._is_new(holder, it)]

    def count_unexplained(self, page: FileResult) -> int:
        """The critical ones of which nothing tells whether they are old."""
        return sum(it.severity == Severity.CRITICAL and self._is_new(at, it) is None for at, it in self._of(page))

    def _of(self, page: FileResult) -> Iterator[tuple[str, Finding]]:
        for holder, findings in page.shared_faults.items():
            if not self._is_excluded(holder):
                yield from ((holder, it) for it in findings)

    def _is_new(self, holder: str, finding: Finding) -> bool | None:
        if self._at_merge_base is not None:
            known = self._at_merge_base.get(finding.fingerprint)
        elif holder in self._known:
            known = self._known[holder].get(identity(finding.fingerprint))
        else:
            return None
        return known is None or has_worsened(finding, known)


def _on_page(page: FileResult, holder: str, finding: Finding) -> Finding:
    return replace(
        finding,
        fingerprint=fingerprint(page.path, finding.rule_id, finding.fingerprint, 0),
        message=f"{finding.message} It is in {holder}, as this page shows it.",
        location=f"{holder}, line {finding.line}",
        line=None,
        column=None,
        excerpt=None,
        reaches=[],
        fix="plan",
    )
