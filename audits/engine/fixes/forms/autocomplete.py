"""The field's purpose is plain, and the browser could fill it in."""

from audits.engine.fixes.model import Fix
from audits.engine.fixes.site import Site

RULES = ("autocomplete-missing", "autocomplete-valid")
MISSPELT = {
    "e-mail": "email", "mail": "email", "phone": "tel", "telephone": "tel", "mobile": "tel",
    "firstname": "given-name", "first-name": "given-name", "fname": "given-name",
    "lastname": "family-name", "last-name": "family-name", "lname": "family-name", "surname": "family-name",
    "fullname": "name", "full-name": "name", "user-name": "username",
    "zip": "postal-code", "zipcode": "postal-code", "zip-code": "postal-code", "postcode": "postal-code",
    "address": "street-address", "city": "address-level2", "company": "organization", "birthday": "bday",
}  # fmt: skip


def propose(site: Site) -> Fix | None:
    written = site.element.attributes.get("autocomplete", "").strip().lower().replace("_", "-")
    purpose = site.case.seen.detail("purpose") or MISSPELT.get(written)
    if purpose is None:
        return None
    reason = "Lets the browser fill the field in. Keep it only if the field is about the person who fills it in."
    return site.fix("review", reason, site.write.set(site.element, "autocomplete", purpose))
