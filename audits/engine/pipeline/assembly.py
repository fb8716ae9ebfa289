"""Gives each fault to the file that holds it, once, with the pages that it reaches."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from audits.engine.findings import FileResult, FileStatus, Finding, NotChecked
from audits.engine.fingerprint import fingerprint
from audits.engine.pipeline.blame import left_to
from audits.engine.pipeline.photographer import Photographer
from audits.engine.pipeline.survey import Survey
from audits.engine.rules.catalog import RULES
from audits.engine.sightings import Dropped, Examination, Key, Sighting
from audits.engine.workspace import paths_behind


def assemble(
    examinations: Sequence[Examination], photographer: Photographer, reaches: Mapping[Key, set[str]] | None = None
) -> Survey:
    audited = {it.path for it in examinations}
    wrappers = {layout for it in examinations for layout in it.layouts}
    held: dict[str, dict[Key, Sighting]] = defaultdict(dict)
    pages: dict[Key, set[str]] = defaultdict(set, reaches or {})
    controls: dict[str, set[int]] = defaultdict(set)
    dropped: dict[str, dict[Key, Dropped]] = defaultdict(dict)
    gaps: dict[str, dict[str, None]] = defaultdict(dict)
    unchecked: dict[str, list[NotChecked]] = defaultdict(list)
    sources: dict[str, set[str]] = defaultdict(set)

    for examination in examinations:
        for path in (examination.path, *examination.includes, *examination.layouts):
            sources[path].update([path, *paths_behind(examination.answers)])
        for sighting in examination.sightings:
            if sighting.framed_file in audited:
                continue  # that file's own audit reports it, at its line
            best = held[sighting.holder].get(sighting.key, sighting)
            held[sighting.holder][sighting.key] = min(best, sighting, key=lambda it: it.rank)
            if examination.path != sighting.holder and examination.path not in wrappers:
                pages[sighting.key].add(examination.path)
        for entry in examination.dropped:
            dropped[entry.key[0]].setdefault(entry.key, entry)
        for holder, offset in examination.controls:
            controls[holder].add(offset)
        for gap in examination.gaps:
            if gap.holder in audited:
                gaps[gap.holder][gap.reason] = None
            else:
                gaps[examination.path][f"{gap.holder}: {gap.reason}"] = None
        unchecked[examination.path][:0] = [*examination.not_checked, *_faults_elsewhere(examination, audited)]
        for path in examination.includes:
            unchecked[path] = unchecked[path] or [it for it in examination.not_checked if it.check != "components"]

    audit = Survey(files=[], sources=dict(sources), portraits=photographer.portraits)
    names: dict[Key, str] = {}
    for examination in examinations:
        path = examination.path
        result = FileResult(path=path, module_id=posixpath.splitext(path)[0], ui_type=examination.ui_type)
        audit.files.append(result)
        if examination.failure:
            result.status, result.error = FileStatus.FAILED, examination.failure
            continue
        result.digest, result.uses = examination.digest, sorted(examination.includes | examination.layouts)
        result.whole_page = examination.whole_page
        if gaps[path]:
            result.status, result.error = FileStatus.PARTIAL, " ".join(gaps[path])
        result.not_checked = list({(it.check, it.reason): it for it in unchecked[path]}.values())
        sightings = sorted(held[path].values(), key=lambda it: it.key)
        for key, name in _add_findings(result, sightings, pages).items():
            audit.offsets[name], audit.fixes[name] = held[path][key].offset, held[path][key].fixes
            names[key] = name
        left_out = [it for key, it in sorted(dropped[path].items()) if key not in held[path]]
        result.dropped, result.dropped_results = len(left_out), [it.finding for it in left_out if it.finding]
        _count_controls(result, sightings, controls[path])
    _add_shared_faults(audit.files, examinations, {it: held[it] for it in held.keys() - audited})
    audit.pictures = {names[key]: picture for key, picture in photographer.of_findings.items() if key in names}
    for path, view in photographer.views.items():
        boxes = {names[key]: box for key, box in photographer.boxes[path].items() if key in names}
        audit.views[path] = replace(view, boxes=boxes)
    return audit


def _add_findings(result: FileResult, sightings: list[Sighting], pages: Mapping[Key, set[str]]) -> dict[Key, str]:
    """Returns the fingerprints that it gave."""
    twins: Counter[tuple[str, str]] = Counter()
    totals = Counter((it.finding.rule_id, it.likeness) for it in sightings)
    names = {}
    for sighting in sightings:
        kind = (sighting.finding.rule_id, sighting.likeness)
        names[sighting.key] = fingerprint(result.path, *kind, twins[kind])
        twins[kind] += 1
        finding = replace(
            sighting.finding,
            fingerprint=names[sighting.key],
            reaches=sorted(pages.get(sighting.key, ())),
            twins=totals[kind],
        )
        if finding.suppressed_because:
            result.suppressed.append(finding)
        else:
            (result.violations if sighting.decided else result.needs_review).append(finding)
    return names


def _add_shared_faults(
    results: list[FileResult], examinations: Sequence[Examination], held: Mapping[str, Mapping[Key, Sighting]]
) -> None:
    """They are named as an audit of their own file would name them, so that a baseline knows them."""
    findings: dict[Key, Finding] = {}
    for holder, sightings in held.items():
        shared = FileResult(path=holder, module_id=holder, ui_type="")
        names = _add_findings(shared, sorted(sightings.values(), key=lambda it: it.key), {})
        by_name = {it.fingerprint: it for it in shared.violations}
        findings |= {key: by_name[name] for key, name in names.items() if name in by_name}
    for result, examination in zip(results, examinations, strict=True):
        for sighting in examination.sightings if findings else ():
            if sighting.decided and sighting.key in findings:
                result.shared_faults.setdefault(sighting.holder, []).append(findings[sighting.key])


def _count_controls(result: FileResult, sightings: list[Sighting], controls: set[int]) -> None:
    faults = [(it.offset, rule) for it in sightings if it.decided for rule in (it.finding.rule_id, *it.finding.aliases)]
    roleless = {offset for offset, rule in faults if RULES[rule].control == "roleless"}
    unsound = {offset for offset, rule in faults if RULES[rule].control}
    result.controls = len(controls | roleless)
    result.sound_controls = max(0, result.controls - len(unsound))


def _faults_elsewhere(examination: Examination, audited: set[str]) -> list[NotChecked]:
    holders = Counter(it.holder for it in examination.sightings if it.decided and it.holder not in audited)
    return [left_to(holder, count) for holder, count in sorted(holders.items())]
