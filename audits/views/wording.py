from audits.engine.rules.catalog import RULES

DOCUMENT_NAMES = {"docx": "Word", "xlsx": "Excel", "pptx": "PowerPoint", "pdf": "PDF"}


def rule_title(rule_id: str) -> str:
    """A stored run may name a rule that this version no longer has."""
    return RULES[rule_id].title if rule_id in RULES else rule_id
