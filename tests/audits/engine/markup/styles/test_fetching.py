"""`--fetch-styles`, against a registry on loopback."""

import base64
import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.analysis.coverage import coverage_of
from audits.engine.markup.styles import builds, registry
from audits.engine.markup.styles.versions import best_version
from audits.engine.options import StyleOptions


def archive_of(colour):
    files = {"package.json": "{}", "dist/site.css": f"p {{ color: {colour}; background: #fff }}", "run.js": "never()"}
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


ARCHIVES = {"1.0.0": archive_of("#aaaaaa"), "1.2.0": archive_of("#bbbbbb"), "2.0.0": archive_of("#cccccc")}
HASHES = {key: f"sha512-{base64.b64encode(hashlib.sha512(it).digest()).decode()}" for key, it in ARCHIVES.items()}
ANSWERS = {f"/@acme/theme/-/theme-{version}.tgz": it for version, it in ARCHIVES.items()}
ANSWERS["/@acme%2ftheme"] = json.dumps(
    {"versions": {k: {"dist": {"integrity": v}} for k, v in HASHES.items()}}
).encode()
APP = {
    "package.json": json.dumps({"dependencies": {"@acme/theme": "^1.0.0"}}),
    ".npmrc": "registry=https://registry.invalid/",
    "src/main.js": "import '@acme/theme/dist/site.css'",
    "src/A.vue": "<template><p>Words</p></template>",
}
LOCKS = {
    "package-lock.json": '{"packages": {"node_modules/@acme/theme": {"version": "1.0.0", "integrity": "HASH"}}}',
    "pnpm-lock.yaml": "packages:\r\n\r\n  '@acme/theme@1.0.0':\r\n    resolution: {integrity: HASH}\r\n",
    "yarn.lock": '"@acme/theme@^1.0.0":\n  version "1.0.0"\n  resolved "https://a.invalid/a"\n  integrity HASH\n',
    "bun.lock": '{"packages": {\n"@acme/theme": ["@acme/theme@1.0.0", "", {}, "HASH"],\n}}',
}


def forget():
    registry.stylesheets_of.cache_clear()
    builds._in_memory.cache_clear()


@pytest.fixture
def asked(monkeypatch):
    """The paths that the registry was asked for."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(200 if self.path in ANSWERS else 404)
            self.end_headers()
            self.wfile.write(ANSWERS.get(self.path, b""))

        def log_message(self, *_):
            pass

    forget()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        yield paths
        server.shutdown()


@pytest.mark.parametrize("lock", LOCKS)
def test_the_locked_version_is_fetched_once_and_only_its_sheets_are_kept(staged, asked, tmp_path_factory, lock):
    folder = tmp_path_factory.mktemp("kept")
    files = APP | {lock: LOCKS[lock].replace("HASH", HASHES["1.0.0"])}
    for _ in range(2):
        scene = staged("src/A.vue", files, fetches=True, package_folder=str(folder))
        assert "#aaaaaa" in scene.css and scene.missing_sheets == []
        forget()
    assert asked == ["/@acme/theme/-/theme-1.0.0.tgz"]
    [kept] = folder.glob("packages/*")
    assert b"never()" not in kept.read_bytes()


def test_without_a_lock_file_the_highest_version_that_fits_is_taken(staged, asked):
    assert "#bbbbbb" in staged("src/A.vue", APP, fetches=True).css


def test_an_archive_that_the_lock_file_does_not_vouch_for_is_refused(staged, asked):
    files = APP | {"yarn.lock": LOCKS["yarn.lock"].replace("HASH", HASHES["2.0.0"])}
    scene = staged("src/A.vue", files, fetches=True)
    assert scene.css == ""
    assert scene.missing_sheets == ["@acme/theme/dist/site.css (@acme/theme 1.0.0 does not match the lock file's hash)"]


def test_a_failure_to_fetch_is_named_and_not_remembered(staged, asked, monkeypatch):
    with monkeypatch.context() as patched:
        patched.delitem(ANSWERS, "/@acme%2ftheme")
        [missing] = staged("src/A.vue", APP, fetches=True).missing_sheets
    assert missing.endswith("(the registry answered 404)")
    assert staged("src/A.vue", APP, fetches=True).missing_sheets == []


def test_a_link_to_a_cdn_is_answered_from_the_registry_and_only_when_asked(audit, asked):
    link = '<link rel="stylesheet" href="https://cdn.jsdelivr.net/npm/@acme/theme@2/dist/site.min.css" crossorigin>'
    pages = dict.fromkeys(["a.html", "b.djhtml"], f"<!doctype html><html><head>{link}</head><p>Words</p></html>")
    assert "--fetch-styles" in coverage_of(list(audit(pages, quick=True).values()), {}).summary
    assert asked == []
    for result in audit(pages, quick=True, styles=StyleOptions(fetches=True)).values():
        assert not any(it.unread_styles for it in result.not_checked)
        assert any("#cccccc" in it.message for it in result.violations)


VERSIONS = st.tuples(*[st.integers(1, 3)] * 3)


@settings(derandomize=True, max_examples=60)
@given(st.sampled_from(["^", "~", ""]), VERSIONS, st.lists(VERSIONS))
def test_the_chosen_version_is_the_highest_that_fits(sign, lowest, listed):
    fixed = {"^": 1, "~": 2, "": 3}[sign]
    fitting = [it for it in listed if it >= lowest and it[:fixed] == lowest[:fixed]]
    spelt = "{}.{}.{}".format
    assert best_version(sign + spelt(*lowest), [spelt(*it) for it in listed]) == (
        spelt(*max(fitting)) if fitting else None
    )


def test_a_library_that_libman_restores_is_fetched(staged, asked):
    libraries = [{"library": "@acme/theme@1.0.0", "destination": "wwwroot/lib/theme"}]
    page = '<link rel="stylesheet" href="~/lib/theme/dist/site.css"><p>Words</p>'
    files = {"libman.json": json.dumps({"libraries": libraries}), "Pages/A.cshtml": page}
    assert "#aaaaaa" in staged("Pages/A.cshtml", files, fetches=True).css
