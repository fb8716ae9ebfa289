"""Reads from an app's configuration how its build compiles a sheet."""

import posixpath
import re

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.aliases import BUNDLERS
from audits.engine.markup.dialects.javascript.modules import module_of
from audits.engine.markup.dialects.javascript.scopes import key_of
from audits.engine.markup.dialects.javascript.values import literal_of
from audits.engine.markup.styles.app import Setup
from audits.engine.markup.styles.sharing import dependencies_above, first_in
from audits.engine.workspace import ProjectFiles, beside, folders_above

CONFIGS = (*BUNDLERS, "next.config.js", "next.config.mjs", "next.config.ts")
TAILWIND_CONFIGS = tuple(f"tailwind.config.{it}" for it in ("js", "ts", "cjs", "mjs", "cts", "mts"))
TAILWIND_4 = {"@tailwindcss/vite", "@tailwindcss/postcss", "@tailwindcss/cli"}
SASS_OPTIONS = re.compile(r"additionalData|prependData|includePaths|loadPaths")


def setup_of(project: ProjectFiles, folder: str, load_paths: tuple[str, ...]) -> Setup:
    inside = posixpath.join(folder, "_")
    config = next(filter(None, (first_in(project, it, TAILWIND_CONFIGS) for it in folders_above(inside))), None)
    dependencies = dependencies_above(project, inside)
    major = re.match(r"\D{0,2}(\d)\b", dependencies.get("tailwindcss", ""))
    is_4 = major[1] >= "4" if major else bool(TAILWIND_4 & dependencies.keys())
    tailwind = 4 if is_4 else 3 if major or config else None

    prelude = ""
    for path in filter(project.exists, (posixpath.join(folder, it) for it in CONFIGS)):
        source = project.source(path)
        try:
            nodes = list(project.scan(source, module_of).walk()) if source and SASS_OPTIONS.search(source.text) else []
        except FileError:
            continue
        for pair in (it for it in nodes if it.kind == "pair" and SASS_OPTIONS.fullmatch(key_of(it["key"]) or "")):
            owner = next((key_of(it["key"]) for it in pair.ancestors() if it.kind == "pair"), None)
            if pair["value"].kind == "array":
                named = (
                    [it.code for it in part.walk() if it.kind == "string_fragment"] for part in pair["value"].parts
                )
                load_paths += tuple(beside(path, "/".join(it).lstrip("/")) for it in named if it)
            elif owner not in ("less", "stylus", "styl"):
                text = (literal_of(pair["value"]) or "").strip()
                prelude = prelude or (text and f"{text.removesuffix(';')};")
    return Setup(folder, load_paths, prelude, tailwind, config)
