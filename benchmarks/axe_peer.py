"""@axe-core/playwright, with a fresh page for each file. Needs Node."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from audits.engine.browser.locate import launch_options
from benchmarks.measure import Measurement, measure


def measure_peer(folder: Path) -> Measurement:
    """It gets the browser settings that spare us time, too."""
    browser = launch_options("--disable-gpu")
    with tempfile.TemporaryDirectory() as scratch:
        peer = Path(shutil.copytree(Path(__file__).with_name("peer"), Path(scratch, "peer")))
        subprocess.run(["npm", "install", "--silent"], cwd=peer, check=True)
        return measure(["node", "axe.js", browser["executable_path"], str(folder), *browser["args"]], peer)
