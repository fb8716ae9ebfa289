"""One audit of Office files with one worker, then with two. Each worker reads one document at a time.

uv run python -m benchmarks.workers [--files 2000]

The clock runs from the end of the upload, which is the server's work, to the verdict. It needs two idle cores.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import verdict
from benchmarks.scale_studio import faulty_in, office_files, running_studio, timed_audit

TARGET = 1.6
WARM_UP_FILES = 200  # a chunk for each worker, so that neither run pays for starting an engine
ONE_PROCESS = {"A11Y_STUDIO_CONCURRENCY": "1", "A11Y_STUDIO_DOCUMENT_PROCESSES": "1"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2000)
    count = parser.parse_args().files
    timings, is_right = [], True
    with (
        tempfile.TemporaryDirectory() as name,
        running_studio(Path(name, "studio"), **ONE_PROCESS) as (studio, pipeline),
    ):
        for label in ("one", "two"):
            studio.worker()
            timed_audit(studio, pipeline, f"warm-{label}", office_files(Path(name), WARM_UP_FILES, f"warm {label}"))
            files = office_files(Path(name), count, label)
            timings.append(timed_audit(studio, pipeline, label, files))
            is_right &= faulty_in(timings[-1].report) == set(files)
    one, two = timings
    gain = one.audit_seconds / two.audit_seconds
    results = [
        verdict("findings", f"the fault in each of {count:,} files is reported both times", is_right),
        verdict(
            "a second worker",
            f"{two.audit_seconds:.1f} s against {one.audit_seconds:.1f} s: {gain:.2f}×. "
            f"CPU with the upload: {two.cpu_seconds:.0f} s against {one.cpu_seconds:.0f} s",
            gain >= TARGET,
        ),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
