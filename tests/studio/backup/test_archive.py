import gzip
import io
import random
from datetime import UTC, datetime

import msgspec
import pytest

from studio.backup.archive import BackupError, Header, check, members, writing
from tests.support.samples import zipped

HEADER = Header(release="1", made_at=datetime(2026, 1, 1, tzinfo=UTC), migrations=[], keys={})
CONTENT = [("rows/a/1.msgpack", b"rows" * 50), ("files/1/empty", b""), ("files/1/b", random.Random(1).randbytes(900))]


def archive(header=HEADER):
    stream = io.BytesIO()
    with writing(stream, header) as writer:
        for name, data in CONTENT:
            writer.add(name, data)
    return stream.getvalue()


def read(data):
    """What a restore would load, or None if it would refuse."""
    try:
        return [check(io.BytesIO(data)), *list(members(io.BytesIO(data)))[1:]]
    except BackupError:
        return None


def test_what_is_written_is_read():
    assert read(archive()) == [HEADER, *CONTENT]


@pytest.mark.parametrize("under_the_gzip", [False, True])
def test_damage_is_refused_unless_it_changes_nothing(under_the_gzip):
    chance = random.Random(2)
    whole = gzip.decompress(archive()) if under_the_gzip else archive()
    results = []
    for _ in range(300):
        place = chance.randrange(len(whole))
        rest = chance.choice([b"", bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]])
        results.append(read(gzip.compress(whole[:place] + rest, 1) if under_the_gzip else whole[:place] + rest))

    assert None in results
    assert [it for it in results if it not in (None, [HEADER, *CONTENT])] == []


def test_a_backup_that_failed_midway_is_not_whole():
    stream = io.BytesIO()
    with pytest.raises(OSError), writing(stream, HEADER):
        raise OSError

    assert read(stream.getvalue()) is None


@pytest.mark.parametrize(
    "data",
    [b"", b"text", zipped({"a": "b"}), gzip.compress(b""), gzip.compress(bytes(10240))],
    ids=["empty", "text", "zip", "empty gzip", "gzip"],  # an archive holds the time, and workers must agree on ids
)
def test_another_kind_of_file_is_refused(data):
    assert read(data) is None


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(BackupError, match="Upgrade"):
        check(io.BytesIO(archive(msgspec.structs.replace(HEADER, format=2))))
