import io
import json
import zipfile

import pytest
import yaml
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.db import connection

from audits.gate.overrides.deciding import approve
from studio.audit_log.keys import signing_key
from studio.audit_log.signing import NotGenuine, check_file
from studio.audit_log.trail import export_trail
from studio.cli import main
from tests.support.overrides import ask
from tests.support.results import form


@pytest.fixture
def folder(judged, people, signed_in_as, client, tmp_path):
    run = judged(form("a.html", "x"), trace_id="pr-1")
    approve(people["admin"], ask(people["developer"], run, reason="Café\nsignature: 'x'", linked_issue="UI-7"))
    archive = signed_in_as("viewer").get(f"{run.get_absolute_url()}downloads/artifacts.zip").content
    (tmp_path / "artifacts.zip").write_bytes(archive)
    (tmp_path / "key.pem").write_bytes(client.get("/signing-key.pem").content)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    return tmp_path / "pr-1/accessibility"


@pytest.fixture
def verify(tmp_path, capsys):
    return lambda path, key="key.pem": (main(["verify", str(path), "--key", str(tmp_path / key)]), *capsys.readouterr())


def test_a_studio_s_artifacts_verify_and_say_who_approved_what(folder, verify, tmp_path):
    assert [verify(path)[1].count("genuine") for path in (folder, tmp_path / "artifacts.zip")] == [2, 2]
    assert json.loads((folder / "a11y-score.json").read_bytes())["score"] == 100
    records = yaml.safe_load((folder / "ApprovalRecords.yaml").read_bytes())
    (record,) = records["overrides"]
    assert (records["traceId"], records["moduleId"]) == ("pr-1", "a")
    keys = ("overrideBy", "role", "scope", "riskAccepted", "linkedIssue", "reviewedBy")
    assert [record[key] for key in keys] == ["developer", "developer", "finding", True, "UI-7", "admin"]


@pytest.mark.parametrize("name", ["a11y-score.json", "ApprovalRecords.yaml"])
def test_any_changed_byte_is_detected(folder, verify, name):
    content = (folder / name).read_bytes()
    for place in range(len(content) + 1):
        changed = bytes([content[place] ^ 1]) if place < len(content) else b"\n"
        with pytest.raises(NotGenuine):
            check_file(content[:place] + changed + content[place + 1 :], signing_key().public_key())
    with pytest.raises(NotGenuine, match="another key"):
        check_file(content, Ed25519PrivateKey.generate().public_key())

    (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))
    status, printed, _ = verify(folder)
    assert (status, "line ends were changed" in printed) == (1, True)


def test_an_exported_trail_is_checked_entry_by_entry(folder, verify, project, tmp_path):
    (tmp_path / "whole.json").write_bytes(export_trail(project.tenant))
    connection.cursor().execute("UPDATE record_entry SET why = 'Forged' WHERE number = 2")
    (tmp_path / "forged.json").write_bytes(export_trail(project.tenant))

    assert verify(tmp_path / "whole.json")[0] == 0
    assert verify(tmp_path / "forged.json")[:2] == (1, f"FAILED   {tmp_path / 'forged.json'}: Entry 2 was changed.\n")


def test_nothing_to_verify_is_never_a_pass(folder, verify, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.zip").write_text("no")
    assert [verify(tmp_path / name)[0] for name in ("empty", "gone.json", "broken.zip")] == [2, 2, 2]
    assert verify(folder, key="broken.zip")[0] == 2
    assert verify(folder / "violations.md")[0] == 1
