"""The engine's sections of a11y-studio.yaml."""

import posixpath
from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec

from audits.engine.errors import AuditError, FileError
from audits.engine.findings import Record
from audits.engine.options import AuditOptions, StyleOptions
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above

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
    validation_rules: object = None  # the policy, which analysis reads


class Config(Settings, kw_only=True):
    """The settings, with the design tokens read."""

    token_colours: dict[str, str] = {}
    contrast_threshold: float | None = None
    styles: StyleOptions = StyleOptions()
    unused_policies: list[str] = []  # settings files below the root that hold one


def is_settings_file(path: str) -> bool:
    return posixpath.basename(path) in (*CONFIG_NAMES, OFFICE_CONFIG, PDF_CONFIG)


def config_name(exists: Callable[[str], object], folder: str = "") -> str | None:
    """The settings file that the root, or another folder, has under either ending."""
    names = list(filter(exists, (posixpath.join(folder, it) for it in CONFIG_NAMES)))
    if len(names) > 1:
        raise AuditError(f"There are two settings files, {' and '.join(names)}. Keep one.")
    return names[0] if names else None


def load_config(workspace: Workspace, options: AuditOptions | None = None) -> Config:
    options = options or AuditOptions()
    config = Config(**msgspec.structs.asdict(_settings(workspace, config_name(workspace.exists))))
    config.validation_rules = None  # or editing the policy would empty the cache
    config.styles = options.styles
    config.substitutions = config.substitutions | options.substitutions
    _add_token_files(config, config.design_tokens, workspace.source)
    if options.design_tokens:
        _add_tokens(config, options.design_tokens)
    return config


def config_for(path: str, project: ProjectFiles, root: Config) -> Config:
    """The root's settings, with those of each folder above the file laid over them. A mistake fails that file."""
    config = root
    try:
        for name in _settings_above(path, project):
            own = _settings(project.workspace, name)
            tokens = [_from_root(name, it) for it in own.design_tokens]
            config = msgspec.structs.replace(
                config,
                components=config.components | own.components,
                stylesheets=[_from_root(name, it) for it in own.stylesheets] or config.stylesheets,
                design_tokens=[*config.design_tokens, *tokens],
                substitutions=config.substitutions | own.substitutions,
                default_language=own.default_language or config.default_language,
                token_colours=dict(config.token_colours),
                unused_policies=[*config.unused_policies, *([name] if own.validation_rules else [])],
            )
            _add_token_files(config, tokens, project.required_source)
    except AuditError as error:
        raise FileError(str(error)) from error
    return config


def described_components(path: str, project: ProjectFiles) -> set[str]:
    root = Config(components=_settings(project.workspace, config_name(project.workspace.exists)).components)
    return set(config_for(path, project, root).components)


def _settings_above(path: str, project: ProjectFiles) -> Iterator[str]:
    """Outermost first, without the root's."""
    for folder in reversed(folders_above(path)[:-1]):
        if name := config_name(project.exists, folder):
            project.is_readable(name)  # so that the cache knows
            yield name


def _from_root(settings_file: str, path: str) -> str:
    return beside(settings_file, path.lstrip("/"))


def _add_token_files(config: Config, paths: list[str], read: Callable[[str], SourceText]) -> None:
    for path in paths:
        try:
            _add_tokens(config, read(path.lstrip("/")).text)
        except (FileError, ValueError) as error:
            raise AuditError(f"The design tokens in {path} cannot be used: {error}") from error


def _add_tokens(config: Config, text: str) -> None:
    from audits.engine.colours.tokens import read_tokens  # coloraide is slow to import

    tokens = read_tokens(text)
    config.token_colours |= tokens.colours
    config.contrast_threshold = tokens.threshold or config.contrast_threshold


def _settings(workspace: Workspace, name: str | None) -> Settings:
    try:
        return _parsed(workspace.read(name)) if name else Settings()
    except (FileError, ValueError, RecursionError) as error:
        raise AuditError(f"{name} cannot be used: {error}") from error


@lru_cache(maxsize=64)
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
