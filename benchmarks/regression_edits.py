"""The edits that `regressions` seeds. Each function finds every place in an app where its edit can be made."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from benchmarks.regression_sources import SHEETS, App, Replacement, Tag

FAINT = "rgba(128, 128, 128, 0.6)"  # about 2:1, on a light page and on a dark one
BUTTON = re.compile(r"a|.*(?:button|btn|link)", re.IGNORECASE)
FIELD = re.compile(r".*(?:field|input|select|checkbox|switch|textarea|autocomplete|form-?item)", re.IGNORECASE)
TEXT = re.compile(r"p|span|div|h[1-6]|small|li|a|label|td")
NAMES = "aria-?label(?:ledby)?|title|label|text|tooltip"
ONLY_WORDS = re.compile(r"(?:[^{}@]|\{\{[^{}]*\}\}|\{t\([^{}]*\)\}|@\w+\[[^\]]*\])+")
COLOUR_CLASS = re.compile(r"(?:dark:)?text-(?!(?:\d?x[sl]|sm|base|lg|left|center|right|balance|pretty)$|\[\d).+")
COLOUR_RULE = re.compile(r"\.([\w-]+)\s*\{[^{}]*?(?<![\w-])color:\s*([^;{}!]+)")
COMPUTED_CLASS = re.compile(r"className=\{|:class=|\[(?:ngC|c)lass\]=")
UNNAMED, UNLABELLED, FAINT_TEXT = r"name|alt|label", r"name|label", r"contrast"
USERS_AUDITED = 2


class Edit(NamedTuple):
    kind: str  # native, own, library, style or harmless
    name: str
    rules: str  # a pattern for the ids of the rules that count as reporting it
    changes: list[Replacement]
    shown_by: list[Tag]  # where people would meet it
    is_shared: bool = False  # it is made in a component or a variable, and shows in other files


def image_loses_alt(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        alt = tag.find("alt")
        if alt and len(alt[1]) > 2 and tag.find("src|ngSrc") and not tag.find("aria-hidden|role|title"):
            yield Edit(app.kind_of(tag), "image loses alt", UNNAMED, [tag.with_attributes(*alt.span(), "")], [tag])


def icon_button_loses_name(app: App) -> Iterator[Edit]:
    for tag in filter(_is_button, app.tags):
        name = tag.find("aria-?label")
        is_its_only_name = not (tag.words or tag.find("title|label|text|alt") or re.search("alt=|label=", tag.content))
        if name and is_its_only_name and (tag.content or tag.find("icon")) and not _is_named_from_outside(app, tag):
            changes = [tag.with_attributes(*name.span(), "")]
            yield Edit(app.kind_of(tag), "icon button loses its name", UNNAMED, changes, [tag])


def button_becomes_icon(app: App) -> Iterator[Edit]:
    for tag in filter(_is_button, app.tags):
        # With asChild, the link or button is its content, which the edit would remove.
        is_link = (tag.name != "a" or tag.find("href|routerLink")) and "asChild" not in tag.attributes
        if is_link and ONLY_WORDS.fullmatch(tag.words) and not (tag.find(NAMES) or _is_named_from_outside(app, tag)):
            icon = tag.with_content('<svg width="16" height="16" aria-hidden="true"></svg>')
            yield Edit(app.kind_of(tag), "button keeps only an icon", UNNAMED, [icon], [tag])


def button_becomes_div(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        is_clicked = tag.name == "button" and re.search(r"onClick=|@(?:on)?click|\(click\)", tag.attributes)
        if is_clicked and tag.content and app.kind_of(tag) == "native" and not tag.find("role|tabindex"):
            yield Edit("native", "button becomes a div", "keyboard|role", tag.renamed("div"), [tag])


def field_loses_label(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        label = tag.find("label") or tag.find("aria-label")
        holds_field = "item" not in tag.name.lower() or re.search(r"<el-(?:input|select|switch)\b", tag.content)
        is_toggle_with_words = re.search("checkbox|switch", tag.name, re.IGNORECASE) and tag.words
        if label and FIELD.fullmatch(tag.name) and holds_field and not (is_toggle_with_words or _is_paired(app, tag)):
            if len(re.findall(r"label(?:ledby)?\]?=", tag.attributes.replace("i18n-label", ""), re.I)) == 1:
                changes = [tag.with_attributes(*label.span(), "")]
                yield Edit(app.kind_of(tag), "field loses its label", UNLABELLED, changes, [tag])
        elif tag.name == "mat-label" and (around := app.around(tag)) and "aria-label" not in around[-1].content:
            changes = [Replacement(tag.path, tag.start, tag.end, "")]
            yield Edit("library", "field loses its label", UNLABELLED, changes, around[-1:])


def label_loses_for(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        if tag.name.lower().endswith("label") and tag.is_text and (target := tag.find("for|htmlFor")):
            own = [it for it in app.tags if it.path == tag.path and (at := it.find("id")) and at[1] == target[1]]
            if len(own) == 1 and not own[0].find("aria-label(?:ledby)?"):
                changes = [tag.with_attributes(*target.span(), "")]
                yield Edit(app.kind_of(tag), "label loses its for", UNLABELLED, changes, [tag, *own])


def dialog_loses_title(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        if re.fullmatch(r"(?:\w*Dialog|Sheet|Drawer)\.?Title", tag.name) and tag.is_text:
            dialogs = [it for it in app.around(tag) if re.search("Dialog|Sheet|Drawer", it.name)]
            if dialogs and not any(it.find("aria-label") for it in dialogs):
                yield Edit("library", "dialog loses its title", "dialog", tag.renamed("div"), dialogs)
        elif title := re.search(r"\s+(?:mat-dialog-title|matDialogTitle)\b", tag.attributes):
            whole = tag._replace(start=0, end=len(app.texts[tag.path]))
            yield Edit("library", "dialog loses its title", "dialog", [tag.with_attributes(*title.span(), "")], [whole])
        elif tag.name in ("el-dialog", "el-drawer") and (title := tag.find("title")) and "#header" not in tag.content:
            yield Edit("library", "dialog loses its title", "dialog", [tag.with_attributes(*title.span(), "")], [tag])


def wrapper_stops_passing_id(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        passed = re.search(r"\s+\{\.\.\.\w+\}", tag.attributes) or tag.find("id")
        name = PurePosixPath(tag.path).name.partition(".")[0].replace("-", "").lower()
        if passed and re.fullmatch(r"input|textarea|select|Input\w*", tag.name):
            uses = [it for it in app.tags if it.name.replace("-", "").lower().removeprefix("app") == name]
            labelled = [it for it in uses if it.path != tag.path and _is_paired(app, it) and not it.find(NAMES)]
            if labelled:
                changes = [tag.with_attributes(*passed.span(), "")]
                yield Edit("own", "wrapper stops passing id", UNLABELLED, changes, _in_few_files(labelled), True)


def faint_class(app: App) -> Iterator[Edit]:
    for tag in _texts(app) if app.has_tailwind else ():
        if tag.classes and (found := re.search(r"""\sclass(?:Name)?=["']([^"']*)""", tag.attributes)):
            classes = " ".join([*(it for it in tag.classes if not COLOUR_CLASS.fullmatch(it)), "text-gray-500/50"])
            yield Edit("style", "faint class", FAINT_TEXT, [tag.with_attributes(*found.span(1), classes)], [tag])


def faint_theme_colour(app: App) -> Iterator[Edit]:
    """In a prop, as MUI has it."""
    for tag in app.tags:
        if tag.is_text and (
            found := re.search(r"""\bcolor(?:: |=)["'](text\.(?:primary|secondary))""", tag.attributes)
        ):
            changes = [tag.with_attributes(*found.span(1), "text.disabled")]
            yield Edit("style", "faint theme colour", FAINT_TEXT, changes, [tag])


def faint_declaration(app: App) -> Iterator[Edit]:
    for path, rule, users in _colour_rules(app):
        if users := [it for it in users if it.path.partition(".")[0] == path.partition(".")[0]]:
            yield Edit("style", "faint declaration", FAINT_TEXT, [Replacement(path, *rule.span(2), FAINT)], users)


def faint_variable(app: App) -> Iterator[Edit]:
    users: dict[str, list[Tag]] = {}
    for _, rule, tags in _colour_rules(app):
        if name := re.fullmatch(r"var\((--[\w-]+)\)|(?:\w+\.)?(\$[\w-]+)", rule[2].strip()):
            users.setdefault(name[1] or name[2], []).extend(tags)
    for tag in _texts(app) if app.has_tailwind else ():
        for it in (it for it in tag.classes if it.startswith("text-") and COLOUR_CLASS.fullmatch(it)):
            users.setdefault(f"--{it.removeprefix('text-')}", []).append(tag)
    for name, tags in users.items():
        definition = re.compile(rf"(?<![\w-]){re.escape(name)}:\s*((?:#|[a-z$])[^;{{}}!]*)")
        sheets = ((path, text) for path, text in app.code.items() if path.endswith(SHEETS))
        changes = [Replacement(path, *it.span(1), FAINT) for path, text in sheets for it in definition.finditer(text)]
        if tags and changes:
            yield Edit("style", "faint variable", FAINT_TEXT, changes, _in_few_files(tags), True)


def focus_ring_removed(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        is_stop = tag.name == "button" or (tag.name == "a" and tag.find("href|routerLink"))
        # A component that it stands in for brings a ring of its own.
        is_stop = is_stop and not re.search(r"(?:render=\{|asChild[^<]*>)\s*$", app.code[tag.path][: tag.start][-200:])
        is_stop = is_stop and not COMPUTED_CLASS.search(tag.attributes)  # which may hold a ring
        if is_stop and app.kind_of(tag) == "native" and not re.search(r"focus|style|\.\.\.|btn", tag.attributes):
            style = " style={{ outline: 'none' }}" if tag.path.endswith("sx") else ' style="outline: none"'
            yield Edit("style", "focus ring removed", "focus", [tag.with_attributes(0, 0, style)], [tag])


def harmless(app: App) -> Iterator[Edit]:
    for tag in app.tags:
        if _is_button(tag) or FIELD.fullmatch(tag.name):
            yield Edit("harmless", "test id", "", [tag.with_attributes(0, 0, ' data-testid="added"')], [tag])
            yield Edit("harmless", "reformatted", "", [tag.with_attributes(0, 0, "\n\n   ")], [tag])
        if tag.is_text and re.fullmatch(r"[\w\s,.]+", tag.content):
            yield Edit("harmless", "reworded", "", [tag.with_content(f"{tag.content.rstrip()} today")], [tag])
        takes_name = _is_button(tag) and app.kind_of(tag) != "own"  # which may not hand aria-label to its button
        if takes_name and re.fullmatch(r"\s*\w[\w ]+\s*", tag.content) and not tag.find(NAMES):
            name = tag.with_attributes(0, 0, f' aria-label="{tag.content.strip()}"')
            icon = tag.with_content('<svg width="24" height="24" aria-hidden="true"></svg>')
            yield Edit("harmless", "named icon in place of words", "", [name, icon], [tag])
        if TEXT.fullmatch(tag.name) and (found := re.search(r"""\sclass(?:Name)?=["']""", tag.attributes)):
            yield Edit("harmless", "margin", "", [tag.with_attributes(found.end(), found.end(), "mb-2 ")], [tag])


REGRESSIONS = (
    *(image_loses_alt, icon_button_loses_name, button_becomes_icon, button_becomes_div, field_loses_label),
    *(label_loses_for, dialog_loses_title, wrapper_stops_passing_id),
    *(faint_class, faint_theme_colour, faint_declaration, faint_variable, focus_ring_removed),
)


def _is_button(tag: Tag) -> bool:
    return bool(BUTTON.fullmatch(tag.name)) and tag.name != "link" and "{..." not in tag.attributes


def _is_named_from_outside(app: App, tag: Tag) -> bool:
    return any(re.search("tooltip|trigger", it.name, re.IGNORECASE) for it in app.around(tag)[-1:])


def _is_paired(app: App, tag: Tag) -> bool:
    own = tag.find("id")
    return bool(own and re.search(rf"[fF]or\]?={re.escape(own[1])}", app.code[tag.path]))


def _texts(app: App) -> list[Tag]:
    shown = (
        it for it in app.tags if {"sr-only", "hidden"}.isdisjoint(it.classes) and "aria-hidden" not in it.attributes
    )
    return [it for it in shown if TEXT.fullmatch(it.name) and it.is_text]


def _colour_rules(app: App) -> Iterator[tuple[str, re.Match[str], list[Tag]]]:
    """Each rule that colours a class, with the texts that have the class."""
    texts = _texts(app)
    for path, text in app.code.items():
        for rule in COLOUR_RULE.finditer(text) if path.endswith(SHEETS) else ():
            yield path, rule, [it for it in texts if rule[1] in it.classes]


def _in_few_files(tags: list[Tag]) -> list[Tag]:
    paths = list(dict.fromkeys(it.path for it in tags))[:USERS_AUDITED]
    return [it for it in tags if it.path in paths]
