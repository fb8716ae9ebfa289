"""The engine's sections of a11y-studio.yaml."""

import msgspec

from audits.engine.errors import AuditError, FileError
from audits.engine.findings import Record
from audits.engine.workspace import Workspace

CONFIG_NAME = "a11y-studio.yaml"


class Component(Record, kw_only=True, forbid_unknown_fields=True):
    """What a design system's component renders."""

    renders: str  # an HTML element
    name: str | None = None  # the property that gives the accessible name
    properties: dict[str, str] = {}  # property: the attribute that it becomes
    attributes: dict[str, str] = {}  # those that it always has


class Config(Record, kw_only=True):
    components: dict[str, Component] = {}
    stylesheets: list[str] = []
    design_tokens: list[str] = []  # files
    substitutions: dict[str, str] = {}  # colour or token: its approved replacement
    default_language: str | None = None


def load_config(workspace: Workspace) -> Config:
    if not workspace.exists(CONFIG_NAME):
        return Config()
    import yaml  # slow to import, and most projects have no such file

    try:
        settings = yaml.safe_load(workspace.read(CONFIG_NAME)) or {}
        if isinstance(settings, dict):
            settings = {key: _expand(key, value) for key, value in settings.items() if value is not None}
        return msgspec.convert(settings, Config)
    except (FileError, yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        raise AuditError(f"{CONFIG_NAME} cannot be used: {error}") from error


def _expand(section: str, value: object) -> object:
    """`AppButton: button` is short for `AppButton: {renders: button}`, and one stylesheet needs no list."""
    if section == "components" and isinstance(value, dict):
        return {name: {"renders": entry} if isinstance(entry, str) else entry for name, entry in value.items()}
    return [value] if section in ("stylesheets", "designTokens") and isinstance(value, str) else value
