import pytest
from django.db.migrations.recorder import MigrationRecorder

from studio.audit_log.trail import append
from studio.commands import startup
from studio.doctor import checks
from studio.files.blobs import store_blobs
from tests.support.servers import free_port


def test_doctor_uses_each_part_and_leaves_nothing(embedded):
    done = embedded.run("doctor")

    names = ["database", "broker", "storage", "keys", "sign-in", "workers", "browser"]
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [["ok", name] for name in names]
    assert (done.returncode, list((embedded.folder / "home/files").iterdir())) == (0, [])


def test_doctor_goes_on_after_a_failure_and_names_the_setting_to_mend(embedded):
    nowhere = f"127.0.0.1:{free_port()}"

    done = embedded.run(
        "doctor",
        DATABASE_URL=f"postgres://studio:hidden@{nowhere}/studio",
        REDIS_URL=f"redis://:hidden@{nowhere}",
        A11Y_STUDIO_OIDC_ISSUER=f"http://{nowhere}",
        A11Y_STUDIO_OIDC_CLIENT_ID="studio",
        A11Y_STUDIO_BROWSER="no-such-browser",
    )

    failures = [line for line in done.stdout.splitlines() if line.startswith("FAILED")]
    settings = ["DATABASE_URL", "REDIS_URL", "A11Y_STUDIO_OIDC_ISSUER", "A11Y_STUDIO_BROWSER"]
    assert all(setting in line for setting, line in zip(settings, failures, strict=True))
    assert (done.returncode, done.stderr, "hidden" in done.stdout) == (1, "", False)


def test_a_machine_with_other_files_and_keys_is_found_out(project, settings, tmp_path):
    store_blobs(project.tenant, [b"one"])
    append(None, project, "Tested", "Something happened.")
    assert "match" in checks.both_keys()

    settings.DATA_FOLDER, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"

    with pytest.raises(checks.Unwell, match="lacks the newest file"):
        checks.storage()
    with pytest.raises(checks.Unwell, match="Another key"):
        checks.both_keys()


def test_a_data_folder_that_others_can_enter_is_remarked_on(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    assert "chmod" not in checks.storage()
    tmp_path.chmod(0o755)
    assert "chmod" in checks.storage()


def test_a_database_that_a_later_release_upgraded_is_found_out_and_not_used(db, monkeypatch, capsys):
    monkeypatch.setattr(startup, "set_up_django", lambda: None)
    monkeypatch.setattr(startup.connection, "close", lambda: None)
    MigrationRecorder.Migration.objects.create(app="audits", name="9999_later")

    with pytest.raises(checks.Unwell, match="later release"):
        checks.database()
    with pytest.raises(SystemExit):
        startup.prepare()
    assert "later release" in capsys.readouterr().err
