from typing import Any

from django import template

from compare.ai_answers.answering import obstacle_to_asking
from compare.models import Comparison
from studio.llm.asking import may_ask
from studio.llm.usage import usage_of

register = template.Library()


@register.inclusion_tag("answers/panel.html", takes_context=True)
def answers_panel(context: template.Context, comparison: Comparison) -> dict[str, Any]:
    count = comparison.answers.count()
    return {
        "comparison": comparison,
        "may_ask": may_ask(context["user"], comparison.project) and not obstacle_to_asking(comparison),
        "count": count,
        "usage": usage_of(comparison.answers.all()) if count else None,
    }
