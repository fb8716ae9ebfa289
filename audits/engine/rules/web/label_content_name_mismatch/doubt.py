import re

from audits.engine.markup.unknowns import UNKNOWN, has_unknown
from audits.engine.rules.case import ELSEWHERE, STAND_IN, Case, Doubt

WORD = re.compile(r"[^\W\d_]+")
HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
SHORTENED = re.compile(r"\b([^\W\d]+)\.(?!\.)")


def about_visible_label(case: Case) -> Doubt | None:
    element = case.element
    if any(it.opaque for it in element.descendants()) or (
        case.scene.is_template and "aria-labelledby" in element.attributes
    ):
        return ELSEWHERE
    name, shown = element.attributes.get("aria-label", "").lower(), element.text.lower()
    if has_unknown(name + shown):
        named, seen = (set(WORD.findall(UNKNOWN.sub(" ", it))) for it in (name, shown))
        return (
            Doubt("Part of it is known only at run time. Do the words match?") if named and seen - named else STAND_IN
        )
    if shown.strip() and not any(map(str.isalnum, shown)):
        return Doubt(dropped_because="Its text is a symbol, which has no words to say.")
    if not case.seen.decided and (words := re.findall(r"\w+", shown)) and words == re.findall(r"\w+", name):
        return Doubt(dropped_because="Its text is its name, with a symbol that has no words to say.")
    if shown.strip() and HYPHEN.sub("", " ".join(shown.split())) == HYPHEN.sub("", name.strip()):
        return Doubt(dropped_because="Its text and its name sound the same.")
    if any(word != short and word.startswith(short) for short in SHORTENED.findall(shown) for word in name.split()):
        return Doubt("Its text is abbreviated, and the name may spell the same words out.")
    # Missing CSS may turn the text into an icon, or hide it.
    if not case.styles_complete and any(it.classes and it.text.strip() for it in element.descendants()):
        return Doubt("CSS that is not among the files may hide the text or draw it as an icon.")
    return None
