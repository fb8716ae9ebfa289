"""Tells whether a project's code switches a theme on. Bootstrap and shadcn/ui bring a dark one that few apps use."""

import re
from contextlib import suppress

from audits.engine.errors import FileError
from audits.engine.workspace import Workspace

ENDINGS = (".js", ".mjs", ".jsx", ".ts", ".tsx", ".vue", ".html", ".razor", ".cshtml")
NOT_THE_APP = re.compile(r"\.(?:min|test|spec|stories|d)\.|(?:^|/)\.storybook/")
SETS_CLASS = re.compile(
    r"classList\s*\.\s*(?:add|toggle|replace)|(?:add|toggle)Class\(|className\s*\+?=\s*[^\s{\"]|\[class\."
)
SETS_ATTRIBUTE = re.compile(r"""(?:(?:setAttribute|attr)\([^()]*?["']|\[attr\.|\s:)(data-[\w-]+)|dataset\.(\w+)\s*=""")
NAME = re.compile(r"""(?:["'`]|\[class\.)([\w-]*(?:dark|night|light)[\w-]*)(?=["'`\]])""")
ROOT = re.compile(r"documentElement|\bbody\b|\bhtml\b|:root|HostBinding")
# These libraries set the class `dark` on <html>.
CLASS_BY_LIBRARY = re.compile(r"\buse(?:Dark|ColorMode)\(|@nuxtjs/color-mode|\battribute[=:]\s*\{?\[?[\"']class[\"']")


def is_switched(workspace: Workspace, theme: str) -> bool:
    """`theme` is an attribute of <html> or <body> and its value, as in `class=dark`."""
    return theme in workspace.found(_switches)


def _switches(workspace: Workspace, _: str) -> set[str]:
    names: set[str] = set()
    attributes: set[str] = set()
    found: set[str] = set()
    for path in (it for ending in ENDINGS for it in workspace.files_ending(ending) if not NOT_THE_APP.search(it)):
        with suppress(FileError):
            data = workspace.read(path)
            if not re.search(rb"[Dd]ark|night|[Tt]heme|[Cc]olor-?[Mm]ode", data):
                continue
            text = data.decode(errors="replace")
            names.update(own := NAME.findall(text))
            if "forcedTheme" not in text:
                found.update(["class=dark"] if CLASS_BY_LIBRARY.search(text) else [])
                found.update(["data-theme=dark"] if "next-themes" in text else [])
            if ROOT.search(text):
                found.update(f"class={name}" for name in own if SETS_CLASS.search(text))
                attributes.update(name or _attribute_of(key) for name, key in SETS_ATTRIBUTE.findall(text))
    # The value that such an attribute gets often comes from another file.
    return found | {f"{attribute}={name}" for attribute in attributes for name in names}


def _attribute_of(dataset_key: str) -> str:
    return "data-" + re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", dataset_key)
