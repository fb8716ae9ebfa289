import subprocess
import sys

AUDIT = """
import sys
from studio.cli import main
main(["audit", "card.html", "--format", "json"])
print(*sys.modules, file=sys.stderr)
"""
SLOW_TO_IMPORT = {"playwright", "asyncio", "rich", "bs4", "yaml", "django", "coloraide", "importlib.metadata"}


def test_an_audit_from_the_cache_imports_nothing_slow(tmp_path, monkeypatch):
    monkeypatch.setenv("A11Y_STUDIO_CACHE", str(tmp_path / ".cache"))
    (tmp_path / "card.html").write_text('{% if logo %}<img src="logo.png">{% endif %}')
    command = [sys.executable, "-c", AUDIT]
    first, second = (subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True) for _ in "12")
    assert "playwright" in first.stderr.split()
    assert "image-alt" in second.stdout
    assert not SLOW_TO_IMPORT.intersection(second.stderr.split())
