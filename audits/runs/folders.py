"""Decides which of a project's folders an upload is an audit of. Unrelated files must never replace each other."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from audits.analysis.baseline import document_name
from audits.engine.documents.formats import kind_of
from audits.engine.markup.dialects import is_markup_by_name
from audits.models import BranchFile, Run
from audits.runs.request import RunRequest
from studio.projects.models import Project

LONGEST_NAME = 200
NUMBER = re.compile(r" \(\d+\)$")


class Folder(NamedTuple):
    name: str
    is_whole: bool = False
    paths: Collection[str] = ()  # its files, among which those that were sent are to be placed


def folder_for(project: Project, request: RunRequest, sent: Sequence[str]) -> Folder:
    """The one that was asked for, else the one that it came in, else the one that has most of its files."""
    if request.site:
        return Folder(request.folder or urlsplit(request.site.urls[0]).netloc.rpartition("@")[2][:LONGEST_NAME])
    held = _paths_by_folder(project)
    enclosing = enclosing_folder(sent) if request.paths is None else ""
    if request.folder:
        name = next((it for it in held if it.casefold() == request.folder.casefold()), request.folder)
        is_whole = bool(request.folders) or name.casefold() == enclosing.casefold()
        return Folder(name, is_whole, () if is_whole else held.get(name, ()))
    audited = request.paths or [it for it in sent if kind_of(it) or is_markup_by_name(it)] or sent
    if enclosing:
        inside = [path.partition("/")[2] for path in audited]
        for name, paths in held.items():
            is_namesake = enclosing.casefold() in (name.casefold(), NUMBER.sub("", name).casefold())
            if is_namesake and _shared(inside, paths) * 2 > min(len(inside), len(paths)):
                return Folder(name, is_whole=True)
    for name, paths in sorted(held.items(), key=lambda it: -_shared(audited, it[1])):
        shared = _shared(audited, paths)
        # One common name, such as report.docx, does not tie a file to a larger folder.
        if shared * 2 > len(audited) and shared >= min(2, len(paths)):
            return Folder(name, paths=paths)
    return Folder(unused_name(enclosing or request.title or min(audited, default="Files"), held), bool(enclosing))


def enclosing_folder(paths: Sequence[str]) -> str:
    first = {path.partition("/")[0] if "/" in path else "" for path in paths}
    return first.pop()[:LONGEST_NAME] if len(first) == 1 else ""


def _paths_by_folder(project: Project) -> dict[str, set[str]]:
    """The latest first. A folder whose first audit is still under way has the files that were sent."""
    held: dict[str, set[str]] = defaultdict(set)
    rows = BranchFile.objects.filter(branch__project=project, branch__name="").order_by("-branch__updated_at")
    for name, path in rows.values_list("branch__folder", "path"):
        held[name].add(path)
    waiting = Run.objects.filter(trace__project=project, finished_at=None, inputs__is_target=True).exclude(folder="")
    for name, path in waiting.values_list("folder", "inputs__path"):
        held[name].add(path)
    return held


def _shared(sent: Collection[str], held: Collection[str]) -> int:
    return len(set(map(document_name, sent)).intersection(map(document_name, held)))


def unused_name(name: str, taken: Collection[str]) -> str:
    name, used = name[:LONGEST_NAME], {it.casefold() for it in taken}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(it for it in names if it.casefold() not in used)
