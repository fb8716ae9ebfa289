"""What the tools answer. These become their output schemas."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Profile = Literal["strict", "moderate", "minimal"]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, from_attributes=True)


class Found(Shape):
    rule_id: str
    severity: str
    confidence: str
    message: str
    suggestion: str
    wcag: list[str]
    line: int | None
    column: int | None
    location: str
    when: str | None
    fix: str | None
    fingerprint: str


class Unchecked(Shape):
    check: str
    reason: str


class AuditedFile(Shape):
    path: str
    status: str
    error: str | None
    score: int | None
    violations: list[Found]
    needs_review: list[Found]
    not_checked: list[Unchecked]


class Coverage(Shape):
    summary: str


class Verdict(Shape):
    status: str
    reasons: list[str]
    coverage: Coverage
    excluded_by: dict[str, str] = Field(description="The files that the policy leaves out, each with its line.")
    skipped: dict[str, str] = Field(description="The folders and files that were not looked at, and why.")
    files: list[AuditedFile]


class Expression(Shape):
    """An expression of the template, such as `p.name`, or words with one in them: `Photo of {{ p.name }}`."""

    expression: str


class Option(Shape):
    value: str
    label: str


class Step(Shape):
    path: str
    location: str
    rule_id: str
    fingerprint: str
    grade: str
    reason: str
    question: str | None
    answer_key: str = Field(description="What to file an answer under.")
    choices: list[Option]
    may_be_other: bool = Field(description="The choices are only the likely answers.")
    may_be_blank: bool = Field(description="An empty answer marks the image as decoration.")
    table: list[list[str]] = Field(description="The first rows of the table that it is about.")
    expression_example: str | None
    value: str = Field(description="What the fix writes.")
    verified: bool
    not_compared: list[str]
    problem: str | None


class Fixed(Shape):
    diff: str
    written: list[str]
    fixed: list[Step]
    left: list[Step]
    notes: list[str] = Field(description="About answers that were not used, or must not be given again.")
    not_audited: dict[str, str]


class Plan(Shape):
    steps: list[Step]
    not_audited: dict[str, str]


class Gate(Shape):
    trace_id: str
    a11y_status: str = Field(alias="a11yStatus")
    violations: int
    approved: bool


class Annotation(Shape):
    id: int
    text: str
    module_id: str | None
    author: str | None
