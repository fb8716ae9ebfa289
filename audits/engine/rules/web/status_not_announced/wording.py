from audits.engine.rules.case import Case
from audits.engine.rules.wording import Words

KINDS: dict[str, Words] = {
    "chat": ("New messages in this conversation are not announced.", 'Put the list in an element with role="log".'),
    "wait": (
        "This shows that something is loading, and that is not announced.",
        'Put words such as "Loading" inside an element with role="status" that is always there.',
    ),
}


def words(case: Case) -> Words:
    return KINDS.get(case.seen.detail("kind"), (None, None))
