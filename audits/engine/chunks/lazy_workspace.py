import posixpath
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from audits.engine.chunks.messages import Listing
from audits.engine.errors import FileError
from audits.engine.workspace import Workspace


class LazyWorkspace(Workspace):
    """Answers as if all of a run's files were under the root, but has each laid out only when it is first needed."""

    def __init__(self, root: Path, listing: Listing, lay_out: Callable[[str], object]) -> None:
        super().__init__(root, walked=listing.walked)
        self._listing = listing
        self._lay_out = lay_out
        self._laying_out = threading.Lock()  # documents are read on several threads

    def files_in(self, folder: str) -> list[str]:
        try:
            place = self._locate(folder).relative_to(self.root).as_posix()
        except (FileError, OSError):
            return []
        return [posixpath.join(folder, name) for name in self._names_by_folder.get(place, ())]

    @cached_property
    def _names_by_folder(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for path in sorted(self._listing.paths):
            folder, _, name = path.rpartition("/")
            names[folder or "."].append(name)
        return names

    def _locate(self, path: str) -> Path:
        file = super()._locate(path)
        name = file.relative_to(self.root).as_posix()
        with self._laying_out:
            if name in self._listing.paths and not file.exists():
                self._lay_out(name)
        return file
