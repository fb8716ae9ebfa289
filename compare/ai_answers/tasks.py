from compare.ai_answers.answering import write_answer
from compare.ai_answers.models import Answer
from studio.celery import app
from studio.llm.asking import perform_request


@app.task(name=Answer.task_name)
def answer(answer_id: int) -> None:
    """A duplicate message does nothing. After a crash the model is asked again."""
    perform_request(Answer, answer_id, write_answer)
