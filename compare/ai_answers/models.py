from functools import cached_property

import msgspec
from django.db import models

from compare.ai_answers.statements import Checked
from compare.models import Comparison
from studio.files.models import Blob
from studio.llm.models import ModelJob


class Answer(ModelJob):
    """The model's answer about a comparison. It is never used as evidence, or included in a report or export."""

    task_name = "answers.answer"

    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="answers")
    question = models.TextField(blank=True)  # empty for a summary
    basis = models.JSONField(default=list)  # the ids of the target jobs whose results were sent to the model
    result = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Answer {self.pk}"

    @cached_property
    def checked(self) -> Checked | None:
        return msgspec.json.decode(self.result.read(), type=Checked) if self.result else None
