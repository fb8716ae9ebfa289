"""Lists the sources of a file's styles without building them, for uploads and for `--changed-since`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from audits.engine.config import Config
from audits.engine.markup.pieces import Generated, Markup, Template, every_piece
from audits.engine.markup.styles.app import Entry, Setup
from audits.engine.markup.styles.compiler import BuildFailed
from audits.engine.markup.styles.entries import configured, entry_of
from audits.engine.markup.styles.files import StyleFiles, language_of
from audits.engine.markup.styles.finding import app_of
from audits.engine.markup.styles.resolving import resolve
from audits.engine.markup.styles.tailwind_config import ConfigReader
from audits.engine.markup.styles.versions import lock_file_above
from audits.engine.options import StyleOptions
from audits.engine.workspace import ProjectFiles, once

LINKED = re.compile(r"""["'=]\s*([^"'<>\s]{1,300}?\.(?:css|s[ac]ss|less))["'?#>\s]""", re.IGNORECASE)
STYLE_BLOCK = re.compile(r"<style\b([^>]*)>(.*?)</style", re.DOTALL | re.IGNORECASE)
LANGUAGE = re.compile(r"""lang=["']?(\w+)""")
LOADS = re.compile(r"""(?:@(import|use|forward|reference|config)\b|load-css)((?:[^;\n]|(?<=[,(])\r?\n)*)""")
NAMED = re.compile(r"""["']([^"'\n]+)["']|url\(\s*([^"')\s]+)|^\s+([\w~@./-]+)\s*$""")
USES_TAILWIND = re.compile(r"@(?:tailwind|apply|screen)\b|tailwindcss|\btheme\(")


def note_style_sources(path: str, template: Template, dialect: str, project: ProjectFiles, config: Config) -> None:
    """Has `project` read each sheet, partial and configuration that building the file's styles would."""
    app = app_of(path, dialect, project)
    entries = [*configured(config), *(app.entries if app and not config.stylesheets else ())]
    for entry in dict.fromkeys([*entries, *_named_in(path, template, project)]):
        resolved, setup = resolve(project, entry, app)
        if setup:
            once(project, _read_sources, resolved, setup)
        elif not resolved.holder:
            project.is_readable(resolved.specifier)


def _named_in(path: str, template: Template, project: ProjectFiles) -> Iterator[Entry]:
    for view in template.views:
        yield from (entry_of(it, path, project) for it in view.stylesheets)
        texts: dict[str, list[str]] = {}
        for piece in (it for it in every_piece(view.pieces) if isinstance(it, Markup | Generated)):
            texts.setdefault(piece.span.path, []).append(piece.text)
        for holder, text in ((holder, "".join(parts)) for holder, parts in texts.items()):
            yield from (Entry(holder, it, is_link=True) for it in LINKED.findall(text))
            for attributes, block in STYLE_BLOCK.findall(text):
                yield Entry(holder, text=block, language=next(iter(LANGUAGE.findall(attributes)), "css"))


def _read_sources(project: ProjectFiles, entry: Entry, setup: Setup) -> None:
    """Also those of imports that a build would pass over, such as one in a comment."""
    files, seen = StyleFiles(project, setup, StyleOptions()), set[str]()
    pending = [] if entry.text is None else [(entry.holder, entry.text, entry.language)]

    def add(path: str | None) -> None:
        if path and path not in seen:
            seen.add(path)
            with suppress(BuildFailed):
                pending.append((path, files.read(path), language_of(path)))

    add(files.find_entry(entry) if entry.text is None else None)
    pending += [(holder, setup.prelude, "scss") for holder, _, language in pending if language == "scss"]
    configs = set()
    while pending:
        holder, text, language = pending.pop()
        configs |= {setup.tailwind_config} if USES_TAILWIND.search(text) else set()
        for rule, rest in LOADS.findall(text):
            for specifier in map("".join, NAMED.findall(rest)):
                if rule == "config":
                    configs.add(ConfigReader(project).locate(specifier, holder))
                else:
                    add(files.find(specifier, holder, {"sass": "scss", "postcss": "css"}.get(language, language)))
    for config in filter(None, configs):
        with suppress(BuildFailed):
            ConfigReader(project).read(config)
    if any(it.package for it in files.missing):
        project.is_readable(lock_file_above(project, setup.folder))
