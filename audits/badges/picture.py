from django.template.loader import render_to_string

from audits.gate.branches.standing import standing_of_branch
from audits.gate.overrides.deciding import expire_overrides
from audits.gate.standing import HELD, gate_of
from audits.models import Badge, Status
from studio.phrases import plain_word

# White text has at least 4.5:1 on each.
COLOURS = {
    Status.PASSED: "#1a7f37",
    Status.WARNED: "#8a5d00",
    Status.OVERRIDE: "#0b62c4",
    Status.BLOCKED: "#c4232f",
    Status.INCOMPLETE: "#7a3fc4",
    Status.PENDING: "#5c6470",
    HELD: "#c4232f",
}
LABEL_WIDTH, LETTER_WIDTH, PADDING = 82, 6.6, 7


def status_and_score(badge: Badge) -> tuple[str, int | None]:
    if badge.trace:
        standing = gate_of(badge.trace)
    else:
        expire_overrides([badge.project])
        if (branch := badge.project.branches.filter(name=badge.branch).first()) is None:
            return Status.PENDING, None
        standing = standing_of_branch(branch)
    return standing.word, None if standing.status == Status.INCOMPLETE else standing.ruling.score


def badge_svg(status: str, score: int | None) -> str:
    words = plain_word(status) + ("" if score is None else f" {score}")
    text_width = round(len(words) * LETTER_WIDTH)
    context = {
        "words": words,
        "colour": COLOURS[status],
        "label_width": LABEL_WIDTH,
        "text_x": LABEL_WIDTH + PADDING,
        "text_width": text_width,
        "width": LABEL_WIDTH + text_width + 2 * PADDING,
    }
    return render_to_string("audits/badge.svg", context)
