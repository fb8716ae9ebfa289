"""The repair engine, set up as for the run's own audit."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from audits.engine.documents.formats import kind_of
from audits.engine.fixes.outcome import Repair, RepairRequest
from audits.gate.judging import kept_evidence, policy_of
from audits.models import Run, StoredFinding
from audits.repairs.models import Palette, ProposedFix
from audits.repairs.palette import palette_of
from audits.runs.execute import SILENCE_LIMIT_SECONDS
from studio.jobs.child import Children

repairers = Children("audits.repairs.engine_child")


class Engine:
    def __init__(self, run: Run, request: dict[str, Any]) -> None:
        policy, evidence = policy_of(run), kept_evidence(run)
        palette = palette_of(run.trace.project) if run.uses_shared_tokens else Palette()
        self._root, self._paths = request["root"], request["paths"]
        self._options = replace(
            request["options"], design_tokens=palette.design_tokens, substitutions=palette.substitutions
        )
        self._modes: dict[str, dict[str, str]] = {path: dict(policy.rules_for(path).fixes) for path in self._paths}
        self._audited = {file.path: file for file in evidence.results} if evidence else {}

    def mode_for(self, finding: StoredFinding) -> str | None:
        return self._modes.get(finding.file.path, {}).get(finding.rule_id)

    def repair(
        self,
        findings: Sequence[StoredFinding],
        passed_over: Mapping[str, int],
        pictures: bool,
        answered: Sequence[ProposedFix] = (),
        previews: bool = False,
    ) -> Repair:
        """Its `after` has every file of the run. Those that no fix can reach keep the run's own results."""
        asked = RepairRequest(
            only=[finding.fingerprint for finding in findings],
            answers={it.finding.fingerprint: it.answer for it in answered if not it.is_expression},
            expressions={it.finding.fingerprint: it.answer for it in answered if it.is_expression},
            passed_over=dict(passed_over),
            modes_by_path=self._modes,
            previews=previews,
        )
        request = {
            "root": self._root,
            "paths": self._within_reach({finding.file.path for finding in findings}),
            "options": replace(self._options, pictures=pictures),
            "repair": asked,
        }
        repair = msgspec.convert(repairers.call(request, lambda _: None, SILENCE_LIMIT_SECONDS), Repair)
        repair.after.files = list((self._audited | {file.path: file for file in repair.after.files}).values())
        return repair

    def _within_reach(self, mended: set[str]) -> list[str]:
        """A document stands alone, but markup shares layouts and stylesheets."""
        mends_markup = any(not kind_of(path) for path in mended)
        return [
            path
            for path in self._paths
            if path in mended or path not in self._audited or (mends_markup and not kind_of(path))
        ]
