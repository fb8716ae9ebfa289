"""Gives the files of a new version the paths that they had before, whatever folder they come in."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from studio.files.errors import UploadRefused


def place_among(sent: Sequence[str], known: Collection[str]) -> list[str]:
    """The path of each sent file. A sender may wrap files in folders, or send one folder's files without it."""
    endings: dict[str, list[str]] = defaultdict(list)  # the end of a known path: what stands before it
    for path in known:
        for index in range(len(parts := path.split("/"))):
            ending = "/".join(parts[index:])
            endings[ending].append(path.removesuffix(ending))

    readings = _readings(sent, known)
    matches = Counter(
        (unwrapped, prefix)
        for unwrapped, paths in enumerate(readings)
        for it in paths
        for prefix in endings.get(it, ())
    )
    for depth, prefix in list(matches):  # one common name, such as index.html, does not place a whole folder
        if prefix and matches[depth, prefix] * 2 < len(sent) and not _are_loose(readings[depth]):
            del matches[depth, prefix]
    if not matches:  # as in a first version: a single enclosing folder is the root, which `/absolute` links expect
        return readings[min(1, len(readings) - 1)]
    # Of those that match most files, the one that changes their paths least.
    unwrapped, prefix = min(matches, key=lambda it: (-matches[it], bool(it[1]), it[0]))
    paths = readings[unwrapped]
    rivals = [
        other for (depth, other), count in matches.items() if (depth, count) == (unwrapped, matches[depth, prefix])
    ]
    if prefix and len(rivals) > 1 and not _are_loose(paths):
        raise _unclear(paths[0], rivals)
    placed = [prefix + path for path in paths]
    if _are_loose(paths):  # picked from several folders
        is_sure = not prefix or len(rivals) == 1
        for index, path in enumerate(paths):
            if (is_sure and placed[index] in known) or not (folders := endings.get(path)):
                continue
            if len(folders) > 1 and "" not in folders:
                raise _unclear(path, folders)
            placed[index] = min(folders) + path
    return placed


def _readings(sent: Sequence[str], known: Collection[str]) -> list[list[str]]:
    """The paths as they came, then without each enclosing folder in turn, until they lie in folders that are known."""
    folders = {posixpath.dirname(path) for path in known}
    readings = [list(sent)]
    while _share_a_folder(paths := readings[-1]) and not folders.issuperset(map(posixpath.dirname, paths)):
        readings.append([path.split("/", 1)[1] for path in paths])
    return readings


def _share_a_folder(paths: Sequence[str]) -> bool:
    return len({path.split("/")[0] for path in paths}) == 1 and all("/" in path for path in paths)


def _are_loose(paths: Sequence[str]) -> bool:
    return not any("/" in path for path in paths)


def _unclear(path: str, folders: Sequence[str]) -> UploadRefused:
    first, second, *_ = sorted(folder + path for folder in folders)
    return UploadRefused(f"“{path}” could be “{first}” or “{second}”. Send it inside its folder.")
