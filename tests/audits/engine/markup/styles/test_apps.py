"""Each app's styles are found and built with no configuration. The apps share one repository, and one audit."""

import re

import pytest

from audits.engine.options import AuditOptions
from tests.support.styled_apps import AUDITED, EXPECTED, FILES, SHELL, jsx, manifest


@pytest.fixture(scope="module")
def results(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("apps")
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return {it.path: it for it in auditor.audit(root, [*AUDITED, "ng/src/child.ts"], AuditOptions(quick=True)).files}


def faint_lines(result):
    found = (it for it in result.violations if it.rule_id == "color-contrast")
    return {it.line: re.search(r"#\w{6}", it.message)[0] for it in found}


@pytest.mark.parametrize("path", AUDITED)
def test_contrast_is_judged_with_the_styles_of_the_files_own_app(results, path):
    lines = enumerate(FILES[path].split("\n"), 1)
    assert [name for it in results[path].not_checked for name in it.unread_styles] == []
    assert faint_lines(results[path]) == {number: it[1] for number, line in lines if (it := EXPECTED.search(line))}


def test_scoped_styles_do_not_reach_a_child(results):
    assert faint_lines(results["ng/src/child.ts"]) == {}


@pytest.mark.parametrize(
    ("markup", "is_judged"),
    [
        ("<Stack><Typography>Words</Typography><Button>Save</Button></Stack>", True),
        ("<Alert>Words</Alert>", False),
        ("<Button color={tone}>Save</Button>", False),
        ('<TextField label="Name" />', False),
    ],
)
def test_text_in_colours_that_only_a_library_knows_is_said_not_to_be_judged(auditor, lay, markup, is_judged):
    page = jsx(markup, imports="import {Alert, Button, Stack, TextField, Typography} from '@mui/material'")
    files = {"package.json": manifest(**{"@mui/material": "7"}), "index.html": SHELL.format(""), "src/A.tsx": page}
    (result,) = auditor.audit(lay(files), ["src/A.tsx"], AuditOptions(quick=True)).files
    assert ("colours" not in {it.check for it in result.not_checked}) == is_judged


def test_a_mudblazor_app_that_is_always_dark_is_not_judged_in_the_light(auditor, lay):
    files = {path: text for path, text in FILES.items() if path.startswith("mud/")}
    files["mud/Shell.razor"] = '<MudThemeProvider IsDarkMode="true" />'
    (result,) = auditor.audit(lay(files), ["mud/Note.razor"], AuditOptions(quick=True)).files
    assert faint_lines(result) == {}
    assert "_content/MudBlazor/MudBlazor.min.css" in {name for it in result.not_checked for name in it.unread_styles}
