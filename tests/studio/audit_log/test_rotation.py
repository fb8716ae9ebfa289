import pytest

from studio.audit_log.keys import new_signing_key, public_key_pem, signing_key
from studio.audit_log.signing import NotGenuine, sign_file
from studio.audit_log.trail import append, check_trail, export_trail
from studio.cli import main


@pytest.fixture(autouse=True)
def own_keys(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr("studio.commands.startup.prepare", lambda: None)


def test_the_trail_checks_across_rotations_and_an_old_key_signs_no_file(project, tmp_path):
    append(None, project, "Tested", "Under the first key.")
    first = signing_key()

    assert [main(["keys", "rotate"]) for _ in range(2)] == [0, 0]

    assert check_trail(project.tenant) == 3
    (tmp_path / "key.pem").write_bytes(public_key_pem())
    (tmp_path / "trail.json").write_bytes(export_trail(project.tenant))
    (tmp_path / "forged.json").write_bytes(sign_file(b'{"signature": ""}', first))
    verify = ["verify", "--key", str(tmp_path / "key.pem")]
    assert [main([*verify, str(tmp_path / name)]) for name in ("trail.json", "forged.json")] == [0, 1]


def test_a_key_from_the_environment_is_rotated_by_setting_what_is_printed(project, settings, capsys):
    settings.SIGNING_KEY = new_signing_key()
    append(None, project, "Tested", "Under the first key.")
    first = public_key_pem()

    main(["keys", "rotate"])
    settings.SIGNING_KEY = capsys.readouterr().out.partition("A11Y_STUDIO_SIGNING_KEY=")[2].strip()

    assert not public_key_pem().startswith(first)
    assert check_trail(project.tenant) == 1
    settings.SIGNING_KEY = new_signing_key()
    with pytest.raises(NotGenuine):
        check_trail(project.tenant)


@pytest.mark.parametrize("command", ["keys rotate", "project create another", "token create shop"])
def test_a_shell_without_the_servers_key_adds_nothing_to_the_trail(project, settings, capsys, command):
    settings.SIGNING_KEY = servers = new_signing_key()
    append(None, project, "Tested", "Under the server's key.")
    settings.SIGNING_KEY = ""

    with pytest.raises(SystemExit):
        main(command.split())

    settings.SIGNING_KEY = servers
    assert ("Another key" in capsys.readouterr().err, check_trail(project.tenant)) == (True, 1)
