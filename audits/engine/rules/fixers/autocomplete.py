"""Adds or corrects `autocomplete` where the field's name shows its purpose."""

import re
from pathlib import PurePosixPath

from audits.engine.edits.model import ANSWER, Fix
from audits.engine.findings import Choice
from audits.engine.markup.vocabulary import HEADINGS
from audits.engine.rules.site import Site

MAY_CHANGE = ("state",)
MISSPELT = {
    "e-mail": "email", "mail": "email", "phone": "tel", "telephone": "tel", "mobile": "tel",
    "firstname": "given-name", "first-name": "given-name", "fname": "given-name",
    "lastname": "family-name", "last-name": "family-name", "lname": "family-name", "surname": "family-name",
    "fullname": "name", "full-name": "name", "user-name": "username",
    "zip": "postal-code", "zipcode": "postal-code", "zip-code": "postal-code", "postcode": "postal-code",
    "address": "street-address", "city": "address-level2", "company": "organization", "birthday": "bday",
}  # fmt: skip
ABOUT_USER = re.compile(
    r"\b(?:your?|my)\b|(?:log|sign)[ _-]?(?:in|up)|register|subscribe|check[ _-]?out", re.IGNORECASE
)
ABOUT_ANOTHER = re.compile(r"\b(?:add|edit|new|create|invite|recipient|send to|search|filter)\b", re.IGNORECASE)
BOUND = re.compile(r"""ngModel|formControl|v-model|@bind|asp-for|[\[:]value|[vV]alue=["']?[{@]""")
PASSWORDS = [
    Choice(value="current-password", label="The one that the user has"),
    Choice(value="new-password", label="A new one"),
]


def propose(site: Site) -> Fix | None:
    written = site.element.attributes.get("autocomplete", "").strip().lower().replace("_", "-")
    purpose = site.case.seen.detail("purpose") or MISSPELT.get(written)
    if purpose is None:
        return None
    if site.case.seen.detail("isGuess"):
        return _asked(site, "Which password does this field ask for?", PASSWORDS)
    if written or not _may_be_about_another(site):
        reason = f"Lets the browser fill in the user's own “{purpose}”."
        return site.fix("review", reason, site.write.set(site.element, "autocomplete", purpose))
    choices = [Choice(value=purpose, label="The person who fills it in"), Choice(value="off", label="Someone else")]
    return _asked(site, "Whom is this field about?", choices)


def _asked(site: Site, question: str, choices: list[Choice]) -> Fix:
    return site.ask(
        question,
        "Tells the browser whether to offer the user's own details.",
        site.write.set(site.element, "autocomplete", ANSWER),
        choices=choices,
    )


def _may_be_about_another(site: Site) -> bool:
    """Whether the form may be about someone other than the user, as one that edits a record or invites is."""
    field, scene = site.element, site.case.scene
    form = next((it for it in field.ancestors() if it.tag == "form"), None)
    around = list(form.descendants()) if form else site.elements
    headings = [it for it in site.elements if it.tag in HEADINGS and it.start < field.start][-1:]
    wording = " ".join(it.text for it in (*headings, *(it for it in around if it.tag in ("legend", "label", "button"))))
    if ABOUT_USER.search(f"{wording} {field.attributes.get('placeholder', '')} {PurePosixPath(scene.path).stem}"):
        return False
    return bool(ABOUT_ANOTHER.search(wording) or BOUND.search(site.write.source_of(scene.span_of(field))))
