"""`--policy` and `--baseline`, with the real engine."""

import json

import pytest

from studio.cli import main
from tests.support.samples import write_folder

OLD = '<p>Tickets</p>\n<input name="day">\n<img class="flourish" src="wave.png">\n'
POLICY = """\
validationRules:
  gateOn: new
  exclude: [legacy/**]
  ignore:
    - {selector: img.flourish, reason: Decoration}
  blockOn:
    - severity: critical
"""


@pytest.fixture
def audit(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(["audit", "--no-cache", "--quick", *words]), *capfd.readouterr())


def test_a_team_adopts_the_gate_with_its_debt(audit, tmp_path):
    write_folder(tmp_path, {"a11y-studio.yaml": POLICY, "a.html": OLD, "b.html": "<input>", "legacy/c.html": ""})
    status, report, _ = audit(".", "--format", "json")
    assert (status, json.loads(report)["excluded"]) == (1, ["legacy/c.html"])
    (tmp_path / "base.json").write_text(report, "utf-16")  # as PowerShell saves it

    (tmp_path / "b.html").rename(tmp_path / "renamed.html")
    (tmp_path / "a.html").write_text(
        "\n\n" + OLD.replace('<input name="day">', "<div><INPUT\n  name=day ></div><select>")
    )
    status, text, _ = audit(".", "--baseline", "base.json")

    assert status == 1
    assert text.splitlines()[-3:] == [
        "Compared with base.json: 1 new, 0 came back, 2 still open, 0 fixed.",
        "Decided by “Block critical findings” (a11y-studio.yaml, line 7).",
        "BLOCKED: 1 new critical finding",
    ]
    assert "suppressed [image-alt]: Decoration (a11y-studio.yaml, line 5)" in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--policy", "typo.yaml"], "typo.yaml, line 2: `gateon` is not a key here. Did you mean `gateOn`?"),
        (["--policy", "gone.yaml"], "The policy gone.yaml cannot be read"),
        (["--baseline", "gone.json"], "The baseline gone.json cannot be read"),
        (["--baseline", "a.html"], "is not a report"),
        (["--policy", "typo.yaml", "--server", "http://127.0.0.1"], "A studio judges by its own policy"),
    ],
)
def test_a_bad_policy_or_baseline_stops_the_audit(audit, tmp_path, words, message):
    write_folder(tmp_path, {"a.html": OLD, "typo.yaml": "validationRules:\n  gateon: new\n"})
    status, printed, errors = audit("a.html", *words)
    assert (status, printed) == (2, "")
    assert message in errors
