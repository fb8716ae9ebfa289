"""For `doctor`: a browser that is installed may still not start."""

from pathlib import Path
from tempfile import TemporaryDirectory

from audits.engine.auditor import Auditor
from audits.engine.browser.locate import launch_options
from audits.engine.errors import AuditError
from audits.engine.options import AuditOptions
from studio.doctor.checks import Unwell


def audit_a_sample() -> str:
    try:
        with TemporaryDirectory(prefix="a11y-studio-") as folder, Auditor() as auditor:
            Path(folder, "sample.html").write_text('<img src="sample.png">')
            [file] = auditor.audit(Path(folder), ["sample.html"], AuditOptions(quick=True)).files
    except AuditError as error:
        raise Unwell(str(error)) from error
    options = launch_options()
    if "image-alt" not in [finding.rule_id for finding in file.violations]:
        cause = file.error or "It missed an image with no text."
        raise Unwell(f"{options['executable_path']} could not audit a sample. {cause} Try a current Chromium.")
    sandbox = "on" if options["chromium_sandbox"] else "OFF"
    return f"{options['executable_path']} audited a sample, with its sandbox {sandbox}."
