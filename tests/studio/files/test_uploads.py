import io
import stat
import zipfile

import pytest

from studio.files import limits
from studio.files.blobs import store_blobs
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, from_bytes, from_zip, tool_folders, without_tool_folders
from studio.files.workspace import workspace
from tests.support.samples import zipped


def unpack(data):
    with workspace(from_zip("site.zip", io.BytesIO(data))) as root:
        return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())


def test_a_zip_made_on_windows_keeps_its_folders():
    assert unpack(zipped({"css\\": "", "css\\site.css": "a", "./index.html": "b"})) == ["css/site.css", "index.html"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../a.html": ""}, "outside the upload"),
        ({"a/..\\..\\a.html": ""}, "outside the upload"),
        ({"/a.html": ""}, "outside the upload"),
        ({"C:/a.html": ""}, "outside the upload"),
        ({"a\nb.html": ""}, "control character"),
        ({"a/" * 41 + "a.html": ""}, "deeper than the limit of 40"),
        ({"a" * 300: ""}, "too long"),
        ({"a": "", "a/b.html": ""}, "clashes"),
        ({"a.html": "", "./a.html": ""}, "clashes"),
    ],
)
def test_a_bad_path_is_refused(files, message):
    with pytest.raises(UploadRefused, match=message):
        unpack(zipped(files))


def test_a_link_in_a_zip_is_refused():
    link = zipfile.ZipInfo("a.html")
    link.external_attr = stat.S_IFLNK << 16
    with pytest.raises(UploadRefused, match="symbolic link"):
        unpack(zipped({link: "b.html"}))


@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data[:40] + b"junk" + data[44:]])
def test_a_damaged_zip_is_refused(damage):
    with pytest.raises(UploadRefused, match="damaged"):
        unpack(damage(zipped({"a.html": "<p>Hello</p>" * 50})))


def test_a_zip_that_understates_its_size_is_refused():
    size = 1_000_000
    data = zipped({"a.html": bytes(size)}).replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(UploadRefused, match="damaged"):
        unpack(data)


@pytest.mark.parametrize(
    ("count", "size", "message"),
    [
        (limits.MAX_FILES + 1, 0, "20,000 files"),
        (2, limits.MAX_FILE_BYTES, "700 MiB.*A11Y_STUDIO_MAX_UPLOAD_MIB"),
    ],
)
def test_limits_refuse_before_anything_is_read(count, size, message):
    files = [Incoming(f"{n}.html", size, lambda: pytest.fail("read")) for n in range(count)]
    with pytest.raises(UploadRefused, match=message), workspace(files):
        pass


def test_tool_folders_stay_behind_and_are_named():
    files = [from_bytes(path, b"") for path in ("site/a.html", "site/dist/a.css", "site/.git/HEAD", "__MACOSX/._a")]

    assert [file.path for file in without_tool_folders(files)] == ["site/a.html", "site/dist/a.css"]
    assert tool_folders(files) == [".git", "__MACOSX"]


def test_bytes_are_stored_once_for_each_tenant(project, other_project):
    first, other, again = store_blobs(project.tenant, [b"one", b"two", b"one"])
    [theirs] = store_blobs(other_project.tenant, [b"one"])

    assert first == again == store_blobs(project.tenant, [b"one"])[0]
    assert (other.read(), theirs.read()) == (b"two", b"one")
    assert theirs.storage_name != first.storage_name
