"""A theme groups the rules that find the same barrier in different formats."""

from audits.engine.rules.catalog import RULES

THEME_TITLES = {
    "unreadable": "Documents that assistive technology cannot read",
    "alt-text": "Missing or poor alternative text",
    "title": "Missing titles",
    "language": "Missing or wrong language",
    "headings": "Headings",
    "tables": "Table structure",
    "links": "Links that do not say where they lead",
    "fields": "Fields without a label",
    "lists": "List structure",
    "contrast": "Low contrast",
    "colour": "Meaning in colour alone",
    "order": "Reading and focus order",
    "keyboard": "Out of a keyboard's reach",
    "captions": "Missing captions",
}
# A rule that names no theme goes by its criterion, where that leaves no doubt.
THEME_BY_CRITERION = {"1.4.3": "contrast", "1.4.1": "colour", "2.1.1": "keyboard", "3.1.1": "language"}


def theme_of(rule_id: str) -> str | None:
    rule = RULES.get(rule_id)
    return (rule.theme or next(filter(None, map(THEME_BY_CRITERION.get, rule.wcag)), None)) if rule else None


def title_of(rule_id: str) -> str:
    """A stored run may name a rule that this version no longer has."""
    return RULES[rule_id].title if rule_id in RULES else rule_id
