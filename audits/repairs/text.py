"""Words that people type: answers, comments and reasons."""

import re

from audits.repairs.errors import Refused

MAX_LENGTH = 2000
# Neither the database nor a document's XML can hold these.
UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def checked_text(text: str, limit: int = MAX_LENGTH) -> str:
    if len(text) > limit:
        raise Refused(f"This is {len(text):,} characters long. The limit is {limit:,}.")
    if UNSTORABLE.search(text):
        raise Refused("The text has a control character in it.")
    return text.strip()
