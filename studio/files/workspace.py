from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from studio.files import limits
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming


@contextmanager
def workspace(files: Sequence[Incoming]) -> Iterator[Path]:
    """A temporary folder that holds these files and nothing else. Limits are checked before a byte is read."""
    check_limits(files)
    with TemporaryDirectory(prefix="a11y-studio-") as folder:
        root = Path(folder).resolve()
        for file in files:
            _write(root, file)
        yield root


def check_limits(files: Sequence[Incoming]) -> None:
    if len(files) > limits.MAX_FILES:
        raise UploadRefused(limits.TOO_MANY_FILES)
    if sum(file.size for file in files) > limits.MAX_UPLOAD_BYTES:
        raise UploadRefused(limits.UPLOAD_TOO_LARGE)


def _write(root: Path, file: Incoming) -> None:
    target = root / file.path
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as stream:
            stream.writelines(file.pieces())
    except (FileExistsError, NotADirectoryError, IsADirectoryError) as error:
        raise UploadRefused(f"“{file.path}” clashes with another file or folder of the same name.") from error
    except OSError as error:
        raise UploadRefused(f"“{file.path}” could not be stored: {error.strerror or 'the storage failed'}.") from error
