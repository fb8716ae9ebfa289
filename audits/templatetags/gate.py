from django import template

from audits.gate.documents import holds_only_documents
from audits.gate.listing import listed, listed_branch
from audits.gate.ruling import with_rulings
from audits.reports.wording import rule_in_words

register = template.Library()
register.filter(holds_only_documents)
register.filter(listed)
register.filter(listed_branch)
register.filter(with_rulings)
register.filter(rule_in_words)


@register.filter
def first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "." if text else ""
