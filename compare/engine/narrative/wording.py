"""The parts of a sentence that matter most when they change, and the marks that are only layout."""

import re

MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    r"|Nov(?:ember)?|Dec(?:ember)?)"
)
DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"\b(?:\d{{4}}-\d\d-\d\d|\d{{1,2}}[./-]\d{{1,2}}[./-](?:19|20)?\d\d|{DAY}\s(?:of\s)?{MONTH}(?:,?\s\d{{4}})?"
    rf"|{MONTH}\.?\s{DAY}(?:,?\s\d{{4}})?|(?:{MONTH}|Q[1-4]|H[12])\s\d{{4}}|Q[1-4]|FY\s?\d{{2,4}}|(?!^May){MONTH}"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|(?<![$€£¥.,])(?:19|20)\d\d(?![.,]?\d|%))\b"
)
FIGURE = re.compile(
    r"(?:(?<![\w)])[-−+])?(?:[$€£¥₹]\s?|\b(?:USD|EUR|GBP|CHF|JPY)\s?)?\d+(?:[.,]\d+)*"
    r"(?:\s?(?:%|€|per\s?cent\b|thousand\b|[mb]illion\b|trillion\b|bn\b)|[kKmMB]\b)?"
)
NUMBER_WORD = re.compile(
    r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|trillion|half|twice|doubled?|tripled?)\b",
    re.IGNORECASE,
)
NEGATION = re.compile(r"\b(?:not|no(?!\.\s?\d)|never|none|neither|nor|without|cannot|unable)\b|n['’]t\b", re.IGNORECASE)

BULLET = r"[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔\ue000-\uf8ff]\s*|[-–—*o]\s+(?=[^\W\d])"
LIST_NUMBER = (
    r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,5}|[IVX]{2,5})\)|(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{2,5})\.)\s+"
    r"|\d\d\.(?=[^\d\s])"  # two digits may leave no room for a space
)
LIST_LABEL = re.compile(rf"(?:{BULLET}|{LIST_NUMBER})(?=\S)")
# These are labels only where the other document is known to number the paragraph.
SECTION_NUMBER = r"(?:[A-Z][a-z]+\s|§\s?)?(?:\d{1,3}(?:\.\d{1,2})*|[A-Z]|[IVXL]{2,6})[.):]?(?:\s[-–])?(?:\s|$)"
POSSIBLE_LABEL = re.compile(f"{LIST_NUMBER}|{BULLET}|{SECTION_NUMBER}")
