"""One cause is one question."""

from audits.analysis.assessment import Terms
from audits.analysis.decisions import Decision, mark_of
from audits.analysis.report import Context, build_report
from tests.support.results import form


def asking(*names, **fields):
    return form("a.html", *names, kind="needs_review", **fields)


def judged(result, *decisions):
    return build_report([result], "t", Context(), Terms(decisions=decisions)).files[0]


def passed(question):
    return Decision(id=1, kind="pass", note="The wrapper labels them.", marks=[mark_of("a.html", "", question)])


def test_the_same_question_about_three_elements_is_asked_once():
    [question] = judged(asking("port", "date", "seats")).needs_review

    assert (question.line, [it.line for it in question.also_at]) == (1, [2, 3])
    assert question.message == "No label. The same goes for 2 more, on lines 2, 3."


def test_different_questions_stay_apart():
    result = asking("port", "date")
    result.needs_review[1].message = "Does <Field> label it?"

    assert len(judged(result).needs_review) == 2


def test_each_picture_has_its_own_question():
    assert len(judged(asking("map", "menu", rule_id="text-in-image")).needs_review) == 2


def test_one_answer_covers_them_all_but_not_one_that_comes_later():
    answer = passed(judged(asking("port", "date")).needs_review[0])

    assert judged(asking("port", "date"), answer).needs_review == []
    assert len(judged(asking("port", "date", "seats"), answer).needs_review[0].also_at) == 2


def test_an_answer_about_one_element_holds_for_that_one_alone():
    result = asking("port", "date", "seats")
    file = judged(result, passed(result.needs_review[0]))

    assert ([it.line for it in file.suppressed], [it.line for it in file.needs_review]) == ([1], [2])
