"""Which criteria a standard has, and which of them the rules tested in a file."""

from functools import cache

from audits.analysis.policy.standards import NEW_IN_WCAG_22, Standard
from audits.engine.documents.formats import ENDINGS
from audits.engine.findings import FileResult
from audits.engine.rules.catalog import RULES, WEB_RULES, Rule
from audits.engine.rules.wcag import CRITERIA, Criterion

# No rule tests these, so the engine's table lacks them.
UNTESTED_AAA = """\
1.2.6 Sign Language (Prerecorded)
1.2.7 Extended Audio Description (Prerecorded)
1.2.8 Media Alternative (Prerecorded)
1.2.9 Audio-only (Live)
1.3.6 Identify Purpose
1.4.7 Low or No Background Audio
1.4.8 Visual Presentation
1.4.9 Images of Text (No Exception)
2.1.3 Keyboard (No Exception)
2.2.3 No Timing
2.2.4 Interruptions
2.2.5 Re-authenticating
2.2.6 Timeouts
2.3.2 Three Flashes
2.3.3 Animation from Interactions
2.4.8 Location
2.4.9 Link Purpose (Link Only)
2.4.10 Section Headings
2.4.12 Focus Not Obscured (Enhanced)
2.4.13 Focus Appearance
2.5.5 Target Size (Enhanced)
2.5.6 Concurrent Input Mechanisms
3.1.3 Unusual Words
3.1.4 Abbreviations
3.1.5 Reading Level
3.1.6 Pronunciation
3.3.5 Help
3.3.6 Error Prevention (All)
3.3.9 Accessible Authentication (Enhanced)"""
PARSING = Criterion("4.1.1", "A", "Parsing")  # in WCAG 2.1, but not 2.2
# The criteria that each entry of `notChecked` leaves open. Any other entry bears on them all.
CRITERIA_OF_CHECK = {
    "contrast": ("1.4.3", "1.4.6", "1.4.11"),
    "target size": ("2.5.5", "2.5.8"),
    "keyboard": ("2.1.1", "2.1.2", "2.1.4", "2.4.1", "2.4.3"),
    "focus": ("2.4.3", "2.4.7", "2.4.11"),
    "reflow": ("1.4.4", "1.4.10", "1.4.12"),
    "motion": ("2.2.2", "2.5.4"),
    "structure": ("1.1.1", "1.3.1", "1.3.2", "2.4.4", "2.4.6", "4.1.2"),
    "markup": tuple(CRITERIA),
}


def criteria_in(standard: Standard) -> list[Criterion]:
    aaa = (line.split(maxsplit=1) for line in UNTESTED_AAA.splitlines())
    known = {number: Criterion(number, "AAA", name) for number, name in aaa} | CRITERIA
    criteria = [it for it in known.values() if standard.asks_for(it.number)]
    criteria += [PARSING] if standard.lacks == NEW_IN_WCAG_22 else []
    return sorted(criteria, key=lambda it: [int(part) for part in it.number.split(".")])


def rules_for(file: FileResult, standard: Standard, quick: bool) -> dict[str, set[str]]:
    """By criterion, the rules that apply to the file and can fail it. One that only asks or advises tests nothing."""
    return _rules(file.ui_type, file.whole_page, standard.level == "AAA", quick)


@cache
def _rules(ui_type: str, whole_page: bool, aaa: bool, quick: bool) -> dict[str, set[str]]:
    def applies(rule: Rule) -> bool:
        if ui_type in ENDINGS:
            return rule.id.startswith("PDF" if ui_type == "pdf" else (ui_type.upper(), "OFFICE"))
        is_left_out = quick and rule.probe and not rule.in_quick
        return rule.id in WEB_RULES and (whole_page or not rule.page) and not is_left_out

    found: dict[str, set[str]] = {}
    for rule in RULES.values():
        if rule.outcome == "decided" and (aaa or not rule.aaa) and applies(rule):
            for number in rule.wcag:
                found.setdefault(number, set()).add(rule.id)
    return found
