"""Recognises pages that show nothing until a script fills them."""

from audits.engine.markup.scene import Scene
from audits.engine.markup.tokenizer import StartTag, tokenize
from audits.engine.markup.vocabulary import words

MOUNT_POINTS = words("app root app-root __next __nuxt")
SHOW_NOTHING = words("script link meta style title base noscript")


def has_mount_point(scene: Scene) -> bool:
    """Whether a script is to fill the page. Until then it may show a spinner."""
    shown = [it for it in scene.elements if any(up.tag == "body" for up in it.ancestors())]
    if shown and all(it.tag in ("script", "noscript") for it in shown):
        return True
    if any(it.attributes.get("id", it.tag) in MOUNT_POINTS and len(it.text.split()) < 4 for it in shown):
        return True
    empty = (it for it in scene.elements if not it.child_elements and not it.text.strip())
    return any("-" in it.tag or (it.tag == "div" and "id" in it.attributes) for it in empty)


def shows_nothing(markup: str) -> bool:
    return all(it.name.lower() in SHOW_NOTHING for it in tokenize(markup) if isinstance(it, StartTag))
