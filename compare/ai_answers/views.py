from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from compare.ai_answers.answering import answers_to, ask_about, obstacle_to_asking, shown
from compare.runs.lookup import get_comparison
from studio.llm.asking import may_ask
from studio.llm.errors import NotAsked
from studio.llm.usage import usage_of
from studio.projects.access import signed_in

PAGE_SIZE = 10


@require_http_methods(["GET", "HEAD", "POST"])
def listing(request: HttpRequest, **key: Any) -> HttpResponse:
    person = signed_in(request)
    comparison = get_comparison(person, **key)
    question, refusal = request.POST.get("question", ""), ""
    if request.method == "POST":
        try:
            ask_about(person, comparison, "" if "summary" in request.POST else question)
            return redirect(request.path)
        except NotAsked as error:
            refusal = str(error)
    page = Paginator(answers_to(comparison), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "comparison": comparison,
        "project": comparison.project,
        "may_ask": may_ask(person, comparison.project) and not obstacle_to_asking(comparison),
        "question": question,
        "refusal": refusal,
        "answers": [shown(it) for it in page],
        "page": page,
        "query": request.GET,
        "usage": usage_of(comparison.answers.all()),
    }
    return render(request, "answers/answers.html", context)


@require_safe
@never_cache
def live(request: HttpRequest, answer_id: int, **key: Any) -> HttpResponse:
    comparison = get_comparison(signed_in(request), **key)
    answer = get_object_or_404(answers_to(comparison), pk=answer_id)
    if not answer.has_ended:
        return HttpResponse(status=204)
    context = {"comparison": comparison, "shown": shown(answer), "usage": usage_of(comparison.answers.all())}
    return render(request, "answers/arrived.html", context)
