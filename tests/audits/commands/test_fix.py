"""The fix command."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from audits.commands import fix
from studio.cli import main

SOURCE = '\ufeff<label>Port</label>\r\n<input id="port" tabindex="1">\r\n<img src="deck.png">'.encode()
TIED = SOURCE.replace(b"<label>", b'<label for="port">')


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("A11Y_STUDIO_CACHE", str(tmp_path / ".cache"))
    (tmp_path / "ui").mkdir()
    (tmp_path / "ui/a.html").write_bytes(SOURCE)
    return tmp_path / "ui/a.html"


def test_the_diff_is_for_git_and_the_summary_for_a_person(page, capfdbinary):
    assert main(["fix", "ui", "--root", "ui"]) == 0
    patch, summary = capfdbinary.readouterr()
    assert page.read_bytes() == SOURCE

    subprocess.run(["git", "apply"], input=patch, check=True)

    assert page.read_bytes() == TIED
    assert b"1 finding may be fixed with --all" in summary
    assert b"a.html:3:1: What does this image show" in summary
    assert b"Score before: 77 (B), blocked. After: 87 (B), blocked.\n" in summary


def test_writing_takes_answers_keeps_the_mode_and_settles(page, capfd):
    page.chmod(0o640)
    main(["audit", "ui", "--format", "json"])
    image = json.loads(capfd.readouterr().out)["files"][0]["violations"][-1]
    Path("answers.json").write_text(json.dumps({image["fingerprint"]: "The deck"}))

    assert main(["fix", "ui", "--write", "--all", "--answers", "answers.json"]) == 0
    assert page.read_bytes() == TIED.replace(b' tabindex="1"', b"").replace(b'png"', b'png" alt="The deck"')
    assert (page.stat().st_mode & 0o777, list(page.parent.iterdir())) == (0o640, [page])
    capfd.readouterr()

    assert main(["fix", "ui", "--write", "--all"]) == 0
    assert capfd.readouterr().out == ""


def test_a_read_only_file_is_named_and_left_whole(page, capfd):
    page.chmod(0o444)
    page.with_name("b.html").write_bytes(SOURCE)

    assert main(["fix", "ui", "--write"]) == 2
    assert "ui/a.html is read-only." in capfd.readouterr().err
    assert (page.read_bytes(), page.with_name("b.html").read_bytes()) == (SOURCE, TIED)


def test_a_file_that_is_saved_meanwhile_is_not_overwritten(page, capfd, monkeypatch):
    def repair_while_someone_saves(*arguments, repair=fix.repair):
        done = repair(*arguments)
        page.write_bytes(SOURCE + b"<p>New</p>")
        return done

    monkeypatch.setattr(fix, "repair", repair_while_someone_saves)

    assert main(["fix", "ui", "--write"]) == 2
    assert "ui/a.html has changed since it was audited" in capfd.readouterr().err
    assert page.read_bytes() == SOURCE + b"<p>New</p>"


def test_an_expression_is_an_explicit_answer_and_braces_in_words_are_refused(page, capfd):
    page.write_text('{% for p in decks %}<img src="{{ p.url }}">{% endfor %}')
    main(["fix", "ui"])
    asked = capfd.readouterr().err
    fingerprint, example = re.search(r"\((\S+)\) \[image-alt]", asked)[1], re.search(r"such as (.*)", asked)[1]

    def answer(given):
        Path("answers.json").write_text(json.dumps({fingerprint: given}))
        return main(["fix", "ui", "--write", "--answers", "answers.json"]), capfd.readouterr().err

    assert "Refused: “{{ p.name }}” looks like template code" in answer("{{ p.name }}")[1]
    assert answer({"expresion": "p.name"})[0] == 2 and "alt=" not in page.read_text()
    assert "It writes “{{ p.name }}”" in answer(json.loads(example))[1]
    assert '<img src="{{ p.url }}" alt="{{ p.name }}">' in page.read_text()


def test_an_answer_is_not_written_on_the_next_like_element_the_second_time(page, capfd):
    page.write_text("<button><svg></svg></button>\n" * 3)

    def fix_with(answers):
        Path("answers.json").write_text(json.dumps(answers))
        main(["fix", "ui", "--write", "--answers", "answers.json"])
        summary = capfd.readouterr().err
        return re.findall(r"\((\S+)\) \[button-name]", summary), summary

    first = fix_with({})[0][0]
    second = fix_with({first: "Edit"})[0][0]
    assert "that answer was not used" in fix_with({first: "Edit"})[1]
    assert "now names a like element" in fix_with({first: "Edit", second.partition("/")[0]: "Copy"})[1]
    assert re.findall(r"<button(.*?)>", page.read_text()) == [' aria-label="Edit"', ' aria-label="Copy"', ""]
