from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from studio.llm.usage import Usage
from studio.phrases import counted
from studio.web.templatetags.design import icon

register = template.Library()


@register.simple_tag
def model_badge(words: str = "model-written") -> SafeString:
    return format_html('<span class="badge tone-odd">{}{}</span>', icon("info"), words.capitalize())


@register.filter
def in_words(usage: Usage) -> str:
    requests = f"{counted(usage.requests, 'request')} to the model"
    if usage.uncounted == usage.requests:
        return f"{requests}. The endpoint gave no count of tokens."
    gap = f" The endpoint gave no count for {usage.uncounted:,} of them." if usage.uncounted else ""
    return f"{requests} used {usage.total:,} tokens: {usage.prompt:,} sent and {usage.completion:,} written.{gap}"
