import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.samples import SITE, write_folder
from tests.support.servers import Pipeline, Studio

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.deployment
def test_a_wheel_installed_outside_the_checkout_serves_and_audits(tmp_path):
    def uv(*words):
        subprocess.run(["uv", "--quiet", *words], cwd=tmp_path, check=True)

    uv("build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
    uv("venv", "--python", sys.executable, "installed")
    uv("pip", "install", "--python", "installed", "-c", CHECKOUT / "requirements.txt", *tmp_path.glob("*.whl"))

    with Studio(tmp_path, [tmp_path / "installed/bin/a11y-studio"]) as studio:
        local = studio.run("audit", ".", "--format", "json", cwd=write_folder(tmp_path / "site", SITE))
        assert (local.returncode, json.loads(local.stdout)["status"]) == (1, "blocked")

        studio.serve("--demo")
        assets = re.findall(r'"(/static/[^"]+)"', httpx.get(studio.setup_link, timeout=60).raise_for_status().text)
        assert {httpx.get(studio.url + asset, timeout=60).status_code for asset in assets} == {200}
        pipeline = Pipeline(studio.url, studio.run("token", "create", "demo").stdout.strip())
        assert pipeline.wait_until("demo-opening-hours", "finished", "failed")["status"] == "blocked"
        assert "needs the s3 extra" in studio.run("doctor", A11Y_STUDIO_S3_BUCKET="files").stderr
