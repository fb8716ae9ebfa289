"""The `audit` command's options for live sites."""

import argparse
import os
from pathlib import Path
from typing import Any, get_args

import msgspec

from audits.engine.errors import AuditError
from audits.engine.sites.request import SiteRequest, Viewport

FIELDS = ("crawl", "max_pages", "rate", "viewport", "header", "storage_state", "steps")


def add_site_arguments(parser: argparse.ArgumentParser) -> None:
    site = parser.add_argument_group("live sites", "Give the URL of a page or a sitemap in place of a path.")
    site.add_argument("--crawl", action="store_true", help="follow links within the site")
    site.add_argument("--max-pages", type=int, metavar="N", help="default: 50")
    site.add_argument("--rate", type=float, metavar="N", help="pages a second, at most (default: 2)")
    site.add_argument("--viewport", action="append", choices=get_args(Viewport), help="may be given twice")
    site.add_argument("--header", action="append", metavar="'NAME: VALUE'", help="sent only to the URL's origin")
    site.add_argument("--storage-state", type=Path, metavar="FILE", help="a sign-in that Playwright saved")
    site.add_argument("--steps", type=Path, metavar="FILE", help="YAML: what to click, fill and wait for first")


def site_request(arguments: argparse.Namespace) -> SiteRequest | None:
    """Returns None when the command names files instead of URLs."""
    urls = [path for path in arguments.paths if "://" in path]
    if not urls:
        if given := next((name for name in FIELDS if getattr(arguments, name)), None):
            raise AuditError(f"--{given.replace('_', '-')} is for URLs, and none was given.")
        return None
    if len(urls) < len(arguments.paths):
        raise AuditError("Audit files and URLs in separate commands.")
    fields = {
        "urls": urls,
        "crawl": arguments.crawl,
        "maxPages": arguments.max_pages,
        "rate": arguments.rate,
        "viewports": arguments.viewport and list(dict.fromkeys(arguments.viewport)),
        "headers": dict(map(_header, arguments.header or ())),
        "storageState": _read(arguments.storage_state),
        "steps": _read(arguments.steps),
    }
    try:
        request = msgspec.convert({name: it for name, it in fields.items() if it is not None}, SiteRequest)
    except msgspec.ValidationError as error:
        raise AuditError(f"The options for the site cannot be used: {error}") from error
    for step in request.steps:
        step.value = _from_environment(step.value)
    return request


def _header(line: str) -> tuple[str, str]:
    name, colon, value = line.partition(":")
    if not (colon and name.strip()):
        raise AuditError("A header is written as 'Name: value'.")
    return name.strip(), value.strip()


def _read(file: Path | None) -> Any:
    import yaml  # slow to import

    try:
        return yaml.safe_load(file.read_bytes()) if file else None
    except (OSError, yaml.YAMLError) as error:
        raise AuditError(f"{file} cannot be read: {error}") from error


def _from_environment(value: str) -> str:
    """Expands `${NAME}` from the environment, so that passwords stay out of the file."""
    if not (value.startswith("${") and value.endswith("}")):
        return value
    if value[2:-1] not in os.environ:
        raise AuditError(f"A step needs the environment variable {value[2:-1]}, which is not set.")
    return os.environ[value[2:-1]]
