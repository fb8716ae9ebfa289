"""Tells whether a project's code switches a theme on. Bootstrap and shadcn/ui bring a dark one that few apps use."""

import re
from collections.abc import Iterator
from contextlib import suppress

from audits.engine.errors import FileError
from audits.engine.workspace import Workspace

ENDINGS = (".js", ".mjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".html", ".razor", ".cshtml")
NOT_THE_APP = re.compile(r"\.(?:min|test|spec|stories|d)\.|(?:^|/)\.storybook/")
SETS_CLASS = re.compile(
    r"classList\s*\.\s*(?:add|toggle|replace)|(?:add|toggle)Class\(|className\s*\+?=\s*[^\s{\"]|\[class\."
)
SETS_ATTRIBUTE = re.compile(r"""(?:(?:setAttribute|attr)\([^()]*?["']|\[attr\.|\s:)(data-[\w-]+)|dataset\.(\w+)\s*=""")
NAME = re.compile(r"""(?:["'`]|\[class\.)([\w-]*(?:dark|night|light)[\w-]*)(?=["'`\]])""")
CONSTANT = re.compile(r"""\bexport const (\w+)\s*=\s*["']([\w-]*(?:dark|night|light)[\w-]*)["']""")
ROOT = re.compile(r"documentElement|\bbody\b|\bhtml\b|:root|HostBinding")
# These libraries set the class `dark` on <html>.
CLASS_BY_LIBRARY = re.compile(r"\buse(?:Dark|ColorMode)\(|@nuxtjs/color-mode|\battribute[=:]\s*\{?\[?[\"']class[\"']")


def is_switched(workspace: Workspace, theme: str) -> bool:
    """`theme` is an attribute of <html> or <body> and its value, as in `class=dark`."""
    return theme in workspace.found(_switches)


def switching_files(workspace: Workspace) -> set[str]:
    """Enough of them for `is_switched` to give the same answers elsewhere."""
    return {path for paths in workspace.found(_switches).values() for path in paths}


def _switches(workspace: Workspace, _: str) -> dict[str, tuple[str, ...]]:
    """Each theme, with files that show it to be used."""
    texts = dict(_about_themes(workspace))
    names = {name: path for path, text in texts.items() for name in NAME.findall(text)}
    constants = {it: (name, path) for path, text in texts.items() for it, name in CONSTANT.findall(text)}
    found: dict[str, tuple[str, ...]] = {}
    for path, text in texts.items():
        if "forcedTheme" not in text:
            found |= {"class=dark": (path,)} if CLASS_BY_LIBRARY.search(text) else {}
            found |= {"data-theme=dark": (path,)} if "next-themes" in text else {}
        if not ROOT.search(text):
            continue
        # The value often comes from another file.
        if SETS_CLASS.search(text):
            found |= {f"class={name}": (path, holder) for it, (name, holder) in constants.items() if it in text}
            found |= {f"class={name}": (path,) for name in NAME.findall(text)}
        for attribute in (name or _attribute_of(key) for name, key in SETS_ATTRIBUTE.findall(text)):
            found |= {f"{attribute}={name}": (path, holder) for name, holder in names.items()}
    return found


def _about_themes(workspace: Workspace) -> Iterator[tuple[str, str]]:
    for path in sorted(it for ending in ENDINGS for it in workspace.files_ending(ending) if not NOT_THE_APP.search(it)):
        with suppress(FileError):
            data = workspace.read(path)
            if re.search(rb"dark|night|theme|color-?mode", data.lower()):
                yield path, data.decode(errors="replace")


def _attribute_of(dataset_key: str) -> str:
    return "data-" + re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", dataset_key)
