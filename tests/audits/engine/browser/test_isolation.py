"""Submitted pages reach neither the network, nor other files, nor each other."""

import select
import socket
from contextlib import suppress

import psutil
import pytest

from audits.engine.options import AuditOptions
from audits.engine.pipeline.cache import Cache
from audits.engine.workspace import Workspace
from tests.support.markup import page


@pytest.fixture
def listeners():
    """A TCP and a UDP socket of the test's own, on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp, udp


def test_a_page_cannot_reach_the_network(faults, listeners):
    tcp, udp = (f"127.0.0.1:{it.getsockname()[1]}" for it in listeners)
    source = page(
        f"""<img alt="" src="http://{tcp}/image"><iframe title="Frame" src="http://{tcp}/frame"></iframe>
        <img id="last" src="a.png"><script>
        const attempts = [
          () => fetch("http://{tcp}/fetch"),
          () => new WebSocket("ws://{tcp}/socket"),
          () => navigator.sendBeacon("http://{tcp}/beacon"),
          () => new Worker(URL.createObjectURL(new Blob(['new WebSocket("ws://{tcp}/worker")']))),
          () => open("http://{tcp}/popup"),
          () => {{
            const peer = new RTCPeerConnection({{ iceServers: [{{ urls: "stun:{udp}" }}] }});
            peer.createDataChannel("x");
            peer.setLocalDescription();
          }},
        ];
        for (const attempt of attempts) try {{ attempt(); }} catch {{}}
        last.alt = "Every attempt was made";
        </script>""",
        head=f'<link rel="preconnect" href="http://{tcp}"><link rel="stylesheet" href="http://{tcp}/a.css">',
    )
    assert faults("a.html", source) == []
    assert select.select(listeners, [], [], 0.5)[0] == []


def test_a_page_cannot_read_outside_the_root(auditor, lay, tmp_path):
    outside = tmp_path / "outside.css"
    links = ["../outside.css", "/%2e%2e/outside.css", "/..%2foutside.css", "link.css", outside.as_uri(), f"/{outside}"]
    head = "".join(f'<link rel="stylesheet" href="{link}">' for link in links)
    lay({"outside.css": "p { color: #eee !important; background: #fff }", "root/a.html": page("<p>Words</p>", head)})
    (tmp_path / "root/link.css").symlink_to(outside)

    workspace, options = Workspace(tmp_path / "root"), AuditOptions()
    [result] = auditor.survey(workspace, ["a.html"], options, Cache(options, workspace)).files
    assert (result.status, result.violations) == ("audited", [])
    assert workspace.files_read == {"a.html"}


def test_a_page_cannot_switch_the_checks_off(faults):
    script = "window.axe = window.studio = {}; JSON.stringify = () => '{}'; Element.prototype.hasAttribute = () => true"
    assert faults("a.html", f"<script>{script}</script>\n<img src=a.png>") == [("image-alt", 2)]


@pytest.mark.parametrize(
    "leaving", ['<meta http-equiv="refresh" content="0; url=clean.html">', '<script>location = "clean.html"</script>']
)
def test_a_redirect_does_not_get_another_page_audited(faults, leaving):
    assert faults("a.html", f"{leaving}\n<img src=a.png>", {"clean.html": page("")}) == [("image-alt", 2)]


def test_one_file_leaves_nothing_to_the_next(audit):
    remembered = "localStorage.seen || sessionStorage.seen || document.cookie || window.seen"
    results = audit(
        {
            "1.html": "<script>localStorage.seen = sessionStorage.seen = seen = 1; document.cookie = 'a=1'</script>",
            "2.html": f"<script>if ({remembered}) document.write('<input>')</script>",
            "3.html": "<style>p { color: #eee; background: #fff }</style>",
            "4.html": "<p>Words</p>",
        }
    )
    assert [(it.status, it.violations) for it in results.values()] == [("audited", [])] * 4


def test_a_later_audit_never_sees_an_earlier_ones_files(faults):
    page = '<!doctype html><link rel="stylesheet" href="site.css"><p>Fares and times</p>'
    template = '{% load static %}<link rel="stylesheet" href="{% static \'site.css\' %}"><p>Fares and times</p>'

    for path, source in (("a.html", page), ("b.html", template)):
        found = [
            ("color-contrast", 1) in faults(path, source, {"site.css": f"p {{ color: {colour}; background: #fff }}"})
            for colour in ("#bbb", "#111", "#ccc")
        ]
        assert found == [True, False, True]


def test_a_browser_that_died_between_audits_fails_no_file(faults):
    faults("a.html", "<p>Words</p>")
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--host-resolver-rules" in " ".join(process.cmdline()):
                process.kill()

    assert faults("a.html", "<input>") == [("label", 1)]
