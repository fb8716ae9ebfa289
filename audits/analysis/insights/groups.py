"""Where findings gather: by folder, and by the program that made the file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.library import Library, count_of, files_of, grouped
from audits.analysis.insights.themes import title_of
from audits.analysis.score import mean_score
from audits.engine.findings import Record

LARGEST_SHARE = 0.3
VERSION_ONWARDS = re.compile(r"[\s/_(-]+(?:v|version\s*)?\d.*", re.IGNORECASE | re.DOTALL)


class Group(Record, kw_only=True):
    name: str
    files: int
    findings: int
    score: int | None
    rule_id: str | None  # the one that most of its files fail
    title: str | None
    frequency: int


def folder_namer(files: Sequence[FileFacts]) -> Callable[[FileFacts], str]:
    """Goes deeper wherever a folder holds a large share of the files, so that `src/app/` does not swallow a project."""
    held: Counter[str] = Counter()
    for folder, count in Counter(file.folder for file in files).items():
        held.update(dict.fromkeys(_way_to(folder), count))

    @cache
    def name_of(folder: str) -> str:
        return next((it for it in _way_to(folder) if held[it] <= LARGEST_SHARE * len(files)), f"{folder}/")

    return lambda file: name_of(file.folder)


def _way_to(folder: str) -> Iterator[str]:
    return accumulate(f"{part}/" for part in folder.split("/"))


def producer_of(file: FileFacts) -> str | None:
    """Without its version, so that each program is one group."""
    producer = file.document and file.document.producer
    return VERSION_ONWARDS.sub("", producer).replace("®", "").removesuffix(" for Microsoft") if producer else None


def groups_in(library: Library, name_of: Callable[[FileFacts], str | None]) -> list[Group]:
    names = {file.path: name_of(file) for file in library.audited}
    members = defaultdict(list)
    for file in library.audited:
        members[names[file.path]].append(file)
    faults = grouped(library.faults, lambda it: names[it.file.path])
    groups = []
    for name, files in members.items():
        if name is None:
            continue
        by_rule = grouped(faults.get(name, ()), lambda it: it.fault.rule_id)
        failing = Counter({rule_id: len(files_of(by_rule[rule_id])) for rule_id in sorted(by_rule)})
        rule_id, frequency = failing.most_common(1)[0] if failing else (None, 0)
        groups.append(
            Group(
                name=name,
                files=len(files),
                findings=count_of(faults.get(name, ())),
                score=mean_score(file.score for file in files),
                rule_id=rule_id,
                title=title_of(rule_id) if rule_id else None,
                frequency=frequency,
            )
        )
    return sorted(groups, key=lambda it: (-it.findings, it.name))
