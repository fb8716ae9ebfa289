"""The `insights` section of a11y-studio.yaml, and the optional record of how often each module is viewed."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from audits.engine.config import config_name
from audits.engine.errors import FileError
from audits.engine.findings import Record
from audits.engine.workspace import Workspace

USAGE_NAME = "ComponentUsageStats.json"
Views = dict[str, Annotated[float, Meta(ge=0, le=1e15)]]


class Thresholds(Record, kw_only=True, forbid_unknown_fields=True):
    systemic_share: Annotated[float, Meta(gt=0, le=1)] = 0.25
    systemic_files: Annotated[int, Meta(ge=1)] = 3
    template_files: Annotated[int, Meta(ge=2)] = 2
    recurring_traces: Annotated[int, Meta(ge=2)] = 2


class InsightSettings(Record, kw_only=True):
    thresholds: Thresholds = msgspec.field(default_factory=Thresholds)
    views: Views = {}  # by module id or path
    problems: list[str] = []  # why a file was left out


class _Config(Record, kw_only=True):
    insights: Thresholds | None = None


def load_settings(exists: Callable[[str], bool], read: Callable[[str], bytes]) -> InsightSettings:
    """These settings only order a report, so a broken file is named in it and stops no audit."""
    settings = InsightSettings()
    if name := config_name(exists):
        try:
            config = msgspec.yaml.decode(read(name), type=_Config | None, strict=False)
            settings.thresholds = (config and config.insights) or Thresholds()
        except (FileError, ValueError, RecursionError) as error:
            settings.problems.append(f"The insights settings in {name} were not used: {error}")
    if exists(USAGE_NAME):
        import json  # unlike msgspec, it reads the byte order marks and UTF-16 that Windows tools write

        try:
            views = msgspec.convert(json.loads(read(USAGE_NAME)), Views, strict=False)
            settings.views = {module.replace("\\", "/"): count for module, count in views.items()}
        except (FileError, ValueError, RecursionError) as error:
            settings.problems.append(f"{USAGE_NAME} was not used. It must map each module to its views: {error}")
    return settings


def settings_in(root: Path) -> InsightSettings:
    workspace = Workspace(root)
    return load_settings(workspace.exists, workspace.read)
