"""Has LibreOffice convert a file. It runs no macro and follows no link, and keeps nothing between files."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from audits.engine.errors import FileError

DEADLINE_SECONDS = 100  # the reader's own deadline must leave room to stop it
PASSED_VARIABLES = ("PATH", "SYSTEMROOT")
SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Writer/Content/Update": {"Link": "2"},  # never
    "Calc/Content/Update": {"Link": "1"},  # never
    "Calc/Formula/Load": {"OOXMLRecalcMode": "1", "ODFRecalcMode": "1"},  # never
    "Linguistic/General": {"DefaultLocale": "zxx"},  # or a file with no language would be given this machine's
}


def is_installed() -> bool:
    return shutil.which("soffice") is not None


def convert(data: bytes, ending: str, to: str, reader: str = "") -> bytes:
    """`to` is LibreOffice's own, such as "pdf". With a `reader`, it does not guess what the file is."""
    with tempfile.TemporaryDirectory(prefix="a11y-studio-convert-") as scratch:
        source, profile, output = Path(scratch, f"in/file{ending}"), Path(scratch, "profile"), Path(scratch, "out")
        for folder in (source.parent, profile / "user"):
            folder.mkdir(parents=True)
        source.write_bytes(data)
        (profile / "user/registrymodifications.xcu").write_text(_settings())
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
        command += [f"--infilter={reader}"] * bool(reader)
        _run([*command, "--convert-to", to, "--outdir", str(output), str(source)], scratch)
        for written in output.glob("*"):
            return written.read_bytes()
    raise FileError(
        "LibreOffice could not open the file. It may be damaged or have a password, "
        "or LibreOffice may lack its Writer, Calc or Impress."
    )


def _run(command: list[str], home: str) -> None:
    variables = {it: os.environ[it] for it in PASSED_VARIABLES if it in os.environ}
    variables |= {"HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=variables, process_group=0) as process:
        try:
            process.wait(DEADLINE_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise FileError(f"LibreOffice did not convert the file within {DEADLINE_SECONDS} seconds.") from error
        finally:
            if process.poll() is None:  # `soffice` only starts the program that does the work
                with suppress(AttributeError, ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()


def _settings() -> str:
    items = (
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, values in SETTINGS.items()
        for name, value in values.items()
    )
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>'
