"""The engine's sections of a11y-studio.yaml."""

import posixpath
from collections.abc import Callable
from functools import lru_cache

import msgspec

from audits.engine.errors import AuditError, FileError
from audits.engine.findings import Record
from audits.engine.options import AuditOptions
from audits.engine.workspace import Workspace

CONFIG_NAME = "a11y-studio.yaml"
CONFIG_NAMES = (CONFIG_NAME, "a11y-studio.yml")
OFFICE_CONFIG = ".a11y-office-config.json"
PDF_CONFIG = ".a11y-pdf-config.json"


class Component(Record, kw_only=True, forbid_unknown_fields=True):
    """What a design system's component renders."""

    renders: str  # an HTML element
    name: str | None = None  # the property that gives the accessible name
    properties: dict[str, str] = {}  # property: the attribute that it becomes
    attributes: dict[str, str] = {}  # those that it always has


class Settings(Record, kw_only=True):
    components: dict[str, Component] = {}
    stylesheets: list[str] = []
    design_tokens: list[str] = []  # files
    substitutions: dict[str, str] = {}  # colour or token: its approved replacement
    default_language: str | None = None


class Config(Settings, kw_only=True):
    """The settings, with the design tokens read."""

    token_colours: dict[str, str] = {}
    contrast_threshold: float | None = None


def is_settings_file(path: str) -> bool:
    return path in CONFIG_NAMES or posixpath.basename(path) in (OFFICE_CONFIG, PDF_CONFIG)


def config_name(exists: Callable[[str], object]) -> str | None:
    """The settings file that the root has, under either ending."""
    names = list(filter(exists, CONFIG_NAMES))
    if len(names) > 1:
        raise AuditError(f"There are two settings files, {' and '.join(names)}. Keep one.")
    return names[0] if names else None


def load_config(workspace: Workspace, options: AuditOptions | None = None) -> Config:
    options = options or AuditOptions()
    config = Config(**msgspec.structs.asdict(_settings(workspace)))
    config.substitutions = config.substitutions | options.substitutions
    for path in config.design_tokens:
        try:
            _add_tokens(config, workspace.source(path.lstrip("/")).text)
        except (FileError, ValueError) as error:
            raise AuditError(f"The design tokens in {path} cannot be used: {error}") from error
    if options.design_tokens:
        _add_tokens(config, options.design_tokens)
    return config


def _add_tokens(config: Config, text: str) -> None:
    from audits.engine.colours.tokens import read_tokens  # coloraide is slow to import

    tokens = read_tokens(text)
    config.token_colours |= tokens.colours
    config.contrast_threshold = tokens.threshold or config.contrast_threshold


def _settings(workspace: Workspace) -> Settings:
    name = config_name(workspace.exists)
    try:
        return _parsed(workspace.read(name)) if name else Settings()
    except (FileError, ValueError, RecursionError) as error:
        raise AuditError(f"{name} cannot be used: {error}") from error


@lru_cache(maxsize=4)
def _parsed(content: bytes) -> Settings:
    """Each trial of a repair asks again. The answer is shared, so it must not be changed."""
    import yaml  # slow to import, and most projects have no such file

    try:
        settings = yaml.safe_load(content) or {}
        if isinstance(settings, dict):
            settings = {key: _expand(key, value) for key, value in settings.items() if value is not None}
        return msgspec.convert(settings, Settings)
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise ValueError(error) from error


def _expand(section: str, value: object) -> object:
    """`AppButton: button` is short for `AppButton: {renders: button}`, and one stylesheet needs no list."""
    if section == "components" and isinstance(value, dict):
        return {name: {"renders": entry} if isinstance(entry, str) else entry for name, entry in value.items()}
    return [value] if section in ("stylesheets", "designTokens") and isinstance(value, str) else value
