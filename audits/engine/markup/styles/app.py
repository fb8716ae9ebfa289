"""An app, as far as its styles go."""

from dataclasses import dataclass, field

import msgspec

from audits.engine.source import Span


class Setup(msgspec.Struct, frozen=True):
    """How an app's build compiles a sheet."""

    folder: str = ""
    load_paths: tuple[str, ...] = ()
    prelude: str = ""  # Sass that the bundler puts before each sheet
    tailwind: int | None = None  # the major version
    tailwind_config: str | None = None


class Entry(msgspec.Struct, frozen=True):
    """A sheet, as it is named or written in the file `holder`."""

    holder: str
    specifier: str = ""
    is_link: bool = False  # `specifier` is an address, which the browser asks the server for
    media: str = ""
    block: Span | None = None  # in place of `specifier`: where its text is
    text: str | None = None  # of `block`
    language: str = "css"  # of `block`
    scope: str | None = None
    is_module: bool = False


@dataclass
class App:
    folder: str
    entries: list[Entry] = field(default_factory=list)  # what every page has, in order
    frame: list[dict[str, str]] = field(default_factory=list)  # see PageStyles
    load_paths: tuple[str, ...] = ()
    theme: str = ""  # CSS for the colours that a library would write as the app runs
    is_styled_by_theme: bool = False  # so it may well have no sheet of its own
    replaced_sheet: str | None = None  # the address of a library's sheet that the theme stands in for
    unread: list[str] = field(default_factory=list)  # styles that only running its code would give
