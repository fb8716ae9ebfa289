"""Adds a skip link and its target. The link is hidden until it has focus."""

import re
from itertools import filterfalse

from audits.engine.edits.model import ANSWER, Aspect, Edit, Fix
from audits.engine.edits.writer import indent_step
from audits.engine.markup.stylesheets import locate_stylesheet
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import has_unknown
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.fixers.declarations import is_built
from audits.engine.rules.fixers.language import page_language
from audits.engine.rules.fixers.main_content import (
    NOT_SHOWN,
    holds_bars,
    is_in_bar,
    named_as_content,
    surrounds_content,
)
from audits.engine.rules.site import Site, siblings
from audits.engine.source import LINE_END

MAY_CHANGE = ("state", "text")
CLASS = "skip-to-content"
RULES = (
    f".{CLASS} {{ position: absolute; top: 0; left: 0; z-index: 10000; padding: 8px 16px; "
    "color: #000; background: #fff }",
    f".{CLASS}:not(:focus) {{ transform: translateY(-200%) }}",
)
TAILWIND = "sr-only focus:not-sr-only focus:absolute focus:z-50 focus:bg-white focus:p-2 focus:text-black"
SITE_SHEET = re.compile(r"(?:^|/)(?:styles?|site|main|app|custom|global)\.css$", re.IGNORECASE)
LAST_BREAK = re.compile(r"\r?\n[ \t]*\Z")
# The conventional phrase. For any other language a person gives it.
PHRASES = {
    "en": "Skip to main content",
    "de": "Zum Inhalt springen",
    "fr": "Aller au contenu",
    "es": "Saltar al contenido",
}


def propose(site: Site) -> Fix | None:
    write, body, wanted = site.write, _first(site, "body"), site.case.seen.detail("target")
    start = site.case.related[0] if wanted else body
    content = _main_content(site, start) if start else None
    if content is None or has_unknown(content.attributes.get("id")) or _first(site, "base"):
        return None  # under <base>, a link to a fragment leaves the page
    if wanted:
        if "id" not in content.attributes:
            return site.fix("review", f"Gives the skip link its target, “{wanted}”.", write.set(content, "id", wanted))
        edit = write.set(site.case.related[0], "href", f"#{content.attributes['id']}")
        return site.fix("review", f"Points the skip link at the main content: `{edit.new.strip()}`.", edit)

    if body is None or not body.child_elements or any(it.start < body.start for it in site.case.related):
        return None
    phrase = PHRASES.get((page_language(site) or "").lower().partition("-")[0])
    target, edits = site.id_for(content, "main content")
    classes, style = (TAILWIND, []) if site.case.scene.styles.palette else (CLASS, _site_style(site))
    style = _own_style(site) if style is None else style
    attributes = [write.spelt("href", f"#{target}"), *([] if style is None else [write.spelt("class", classes)])]
    gap = write.line_break_before(body.child_elements[0]).removeprefix(" ")
    edits += [
        write.prepend(
            body, f"{gap}<a {' '.join(attributes)}>{write.translatable(phrase, body) if phrase else ANSWER}</a>"
        ),
        *(style or []),
    ]
    link = f"the link “{phrase}”" if phrase else "a link to the main content"
    reason = f"Adds {link} as the first thing that a keyboard reaches."
    also: list[Aspect] = ["layout"] if style is None else []
    return (
        site.fix("review", reason, *edits, also=also)
        if phrase
        else site.ask("What should the link to the main content say?", reason, *edits, also=also)
    )


def _first(site: Site, tag: str) -> Element | None:
    return next((it for it in site.elements if it.tag == tag), None)


def _main_content(site: Site, start: Element) -> Element | None:
    """It must be there whenever the link is: one page's heading is no target for the link of a layout."""
    main = next((it for it in site.elements if it.tag == "main" or it.attributes.get("role") == "main"), None)
    heading = next((it for it in site.elements if it.tag == "h1" and not is_in_bar(it)), None)
    found = (main, named_as_content(site), heading, _after_navigation(site))
    return next((it for it in found if it and site.write.is_shown_whenever(it, start)), None)


def _after_navigation(site: Site) -> Element | None:
    """What follows the part of the page that holds the navigation."""
    links = site.case.related[:1]
    for part in (*links, *(links[0].ancestors() if links else ())):
        is_bar = part.tag in ("nav", "header") or (part.parent is not None and part.parent.tag == "body")
        following = [it for it in siblings(part, 1) if isinstance(it, Element) and it.tag not in NOT_SHOWN]
        if is_bar and (found := next(filterfalse(surrounds_content, following), None)):
            # With more parts beside it, this one may be a banner or a notice.
            is_alone = all(it is found or it.opaque or surrounds_content(it) for it in following)
            is_content = is_alone or any(it.tag in HEADINGS for it in (found, *found.descendants()))
            return found if is_content and found.start_tag and not (found.opaque or holds_bars(found)) else None
    return None


def _site_style(site: Site) -> list[Edit] | None:
    """Pages that share the site's stylesheet all ask for the same edit to it, which is made once."""
    write, head = site.write, _first(site, "head")
    for link in head.child_elements if head else ():
        is_for_screens = link.attributes.get("media", "all") in ("all", "screen")
        if head and link.attributes.get("rel") == "stylesheet" and is_for_screens and write.are_together(head, link):
            path = locate_stylesheet(link.attributes.get("href", ""), site.case.scene.span_of(link).path, write.project)
            sheet = write.project.source(path) if path and SITE_SHEET.search(path) else None
            if sheet is None or is_built(sheet, site):
                continue
            if f".{CLASS}:not(:focus)" in sheet.text:
                return []
            line_end, end = next(iter(LINE_END.findall(sheet.text)), "\n"), len(sheet.text)
            lines = [""] * (1 if sheet.text.endswith(line_end) else 2) + _laid_out_like(sheet.text)
            return [write.replace(sheet.span(end, end), line_end.join(lines))]
    return None


def _laid_out_like(sheet: str) -> list[str]:
    """The rules' lines, with one declaration on each where the sheet has them so."""
    if (indent := re.search(r"\{\r?\n([ \t]+)\w", sheet)) is None:
        return [*RULES, ""]
    return _laid_out(indent[1])


def _laid_out(indent: str) -> list[str]:
    lines = []
    for selector, _, body in (it.removesuffix(" }").partition(" { ") for it in RULES):
        lines += [f"{selector} {{", *(f"{indent}{it};" for it in body.split("; ")), "}", ""]
    return lines


def _own_style(site: Site) -> list[Edit] | None:
    """Where no <style> can be written, the link is simply always shown."""
    head = _first(site, "head")
    if head is None or head.end_tag is None or not site.write.spelling.allows_style_element:
        return None
    write, end = site.write, site.write.end_tag(head)
    source = write.project.required_source(end.path)
    before = source.text[: end.start]
    outer = LAST_BREAK.search(before)
    if outer is None:
        return [write.append(head, f"<style>{' '.join(RULES)}</style>")]
    step = indent_step(source.text)
    rules = [step + it if it else "" for it in _laid_out(step or "  ")[:-1]]
    line_end = outer[0].rstrip(" \t")
    lines = (outer[0] + step + it if it else line_end for it in ("<style>", *rules, "</style>"))
    return [write.replace(source.span(outer.start(), outer.start()), "".join(lines))]
