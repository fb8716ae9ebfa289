import io
import shutil
import stat
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.db.models import JSONField, Value

from audits.models import Run
from studio.audit_log.keys import signing_key_text
from studio.audit_log.trail import append, check_trail
from studio.backup.archive import BackupError, check
from studio.backup.restoring import restore
from studio.backup.saving import save
from studio.commands import backup
from studio.files.blobs import delete_unused_blobs, store_blobs
from studio.files.models import Blob
from studio.projects.models import Tenant, User
from tests.support.backups import backed_up, everything
from tests.support.results import file, finding

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def studio_with_data(settings, tmp_path, monkeypatch, project, people, judged):
    settings.DATA_FOLDER, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    monkeypatch.setattr("studio.commands.backup.set_up_django", lambda: None)
    monkeypatch.setattr("audits.runs.submit.dispatch", lambda run: None)
    judged(file(finding()))
    append(people["admin"], project, "Tested", "Zoë wrote \U0001f600, a \\ and a\r\nline end.")


@pytest.fixture
def wipe(settings):
    def leave_nothing():
        call_command("flush", interactive=False)
        shutil.rmtree(settings.MEDIA_ROOT)
        (settings.DATA_FOLDER / "signing-key").write_text("00" * 32)

    return leave_nothing


def on_another_connection(work):
    def alone():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(alone).result()


def test_every_row_file_and_key_comes_back_exactly(wipe, tmp_path):
    Run.objects.update(excluded=Value(None, JSONField()), folders=[10**30, 0.1, {"b": 1, "a": None}])
    before, key, archive = everything(), signing_key_text(), backed_up()
    wipe()

    restore(archive, check(archive))

    assert (everything(), signing_key_text()) == (before, key)
    assert check_trail(Tenant.objects.get(slug="north")) == 1
    assert [it.read_text() for it in tmp_path.glob("signing-key.replaced-*")] == ["00" * 32]


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(project, wipe):
    store_blobs(project.tenant, [b"unused"])
    Blob.objects.update(stored_at=datetime(2000, 1, 1, tzinfo=UTC))
    before = everything()

    def change():
        User.objects.create_user("latecomer")
        delete_unused_blobs(project.tenant)

    class WrittenMeanwhile(io.BytesIO):
        def write(self, data):
            if not self.tell():
                on_another_connection(change)
            return super().write(data)

    archive = WrittenMeanwhile()
    assert save(archive).faults == []
    assert User.objects.filter(username="latecomer").exists()
    wipe()
    restore(archive, check(archive))

    assert everything() == before


def test_a_studio_with_data_is_not_overwritten():
    archive = backed_up()
    User.objects.create_user("newer")
    before = everything()

    with pytest.raises(BackupError, match="has data"):
        restore(archive, check(archive))
    assert everything() == before


def test_a_backup_from_a_later_release_asks_for_an_upgrade():
    archive = backed_up()
    header = check(archive)
    header.migrations.append(("audits", "9999_later"))

    with pytest.raises(BackupError, match="Upgrade first"):
        restore(archive, header)


def test_a_restore_that_failed_midway_can_be_repeated(wipe, settings):
    before, archive, last = everything(), backed_up(), Blob.objects.latest("pk")
    wipe()
    in_the_way = settings.MEDIA_ROOT / last.storage_name
    in_the_way.mkdir(parents=True)

    with pytest.raises(OSError):
        restore(archive, check(archive))
    assert not Tenant.objects.exists()

    in_the_way.rmdir()
    in_the_way.write_text("half a file")
    restore(archive, check(archive))
    assert everything() == before


def test_the_archive_is_private_and_never_replaces_a_file(tmp_path):
    path = tmp_path / "studio.tar.gz"

    assert backup.run(Namespace(file=str(path))) == 0
    written = path.read_bytes()
    with pytest.raises(SystemExit):
        backup.run(Namespace(file=str(path)))

    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o600, written)
    assert list(tmp_path.glob("*.part")) == []


def test_lost_and_damaged_files_are_named_and_the_rest_is_saved(tmp_path, settings, capsys, wipe):
    lost, damaged = Blob.objects.order_by("pk")[:2]
    default_storage.delete(lost.storage_name)
    (settings.MEDIA_ROOT / damaged.storage_name).write_text("other bytes")

    assert backup.run(Namespace(file=str(tmp_path / "studio.tar.gz"))) == 1

    warning = capsys.readouterr().err
    assert f"{lost.storage_name} is missing" in warning
    assert f"{damaged.storage_name} has changed" in warning
    wipe()
    with (tmp_path / "studio.tar.gz").open("rb") as archive:
        assert restore(archive, check(archive)).files_missing == 1


@pytest.mark.parametrize("key", ["SECRET_KEY", "SIGNING_KEY"])
def test_a_backup_made_without_the_servers_keys_says_so(tmp_path, settings, capsys, signed_in_as, key):
    signed_in_as("admin")
    assert backup.run(Namespace(file=str(tmp_path / "right.tar.gz"))) == 0
    setattr(settings, key, "11" * 32)

    assert backup.run(Namespace(file=str(tmp_path / "wrong.tar.gz"))) == 1
    assert "are not the studio's" in capsys.readouterr().err
