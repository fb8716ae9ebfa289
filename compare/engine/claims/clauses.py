"""Cuts a sentence into clauses of at most one figure, and marks what each sets its figure against."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from compare.engine.claims.index import Index
from compare.engine.claims.mentions import Mention
from compare.engine.claims.quantities import TIMES
from compare.engine.claims.vocabulary import BREAKS, DIRECTIONS, EXTREMES

COMPARERS = {"against", "from", "over", "under"}
TIME_CUES = {"this_year", "last_year", "last_period"}
MODALS = {"will", "should", "can", "may", "recommended"}
Clause = list[Mention]


def cued(mentions: Iterable[Mention], *cues: str) -> Clause:
    return [it for it in mentions if it.cue in cues]


def is_measure(mention: Mention, index: Index) -> bool:
    words = {*mention.stems, *(() if mention.is_filler else mention.senses)}
    return mention.kind == "word" and mention.cue not in BREAKS and not index.measure_words.isdisjoint(words)


def clauses_of(mentions: Sequence[Mention], index: Index, is_linked: set[Mention]) -> list[Clause]:
    _mark_counts(mentions, index)
    clauses = _clauses(_without_frame(mentions, index, is_linked), index, is_linked)
    for clause in clauses:
        _mark_bases(clause)
    return clauses


def _mark_counts(mentions: Sequence[Mention], index: Index) -> None:
    """A count is of rows or periods: “three of the seven services”, “every quarter”."""
    for at, mention in enumerate(mentions):
        quantity = mention.quantity
        if (quantity and not quantity.unit and quantity.value < 1000) or mention.cue in ("every", "none"):
            after = mentions[at + 1 : at + 7]
            noun = next(
                (
                    it
                    for it in after
                    if it.kind == "word" and it.cue not in ("of", "we", "pronoun") and it.text != "the"
                ),
                None,
            )
            years = [
                it for it in after[:1] if it.stems == ("year",) and (not quantity or mentions[at - 1].text == "the")
            ]
            is_noun = noun and (noun.cue == "span" or _is_noun(noun, index))
            if years or (
                noun and is_noun and index.measure_words.isdisjoint({*noun.stems, *(noun.senses if noun.cue else ())})
            ):
                mention.kind = "count"


def _is_noun(mention: Mention, index: Index) -> bool:
    """Whether it says what a row is."""
    return mention.kind == "word" and (mention.cue == "noun" or not index.nouns.keys().isdisjoint(mention.stems[-1:]))


def _without_frame(mentions: Sequence[Mention], index: Index, is_linked: set[Mention]) -> Sequence[Mention]:
    """Of “Members will note that”, only a doubt would matter, as in “It is expected that”."""
    at = next((at for at, it in enumerate(mentions) if it.cue == "that"), 0)
    if (
        not at
        or any(it.kind != "word" or it in is_linked for it in mentions[:at])
        or is_measure(mentions[at - 1], index)
        or _is_noun(mentions[at - 1], index)
    ):
        return mentions
    return [it for it in cued(mentions[:at], "unreal") if it.text not in MODALS] + list(mentions[at:])


def _clauses(mentions: Sequence[Mention], index: Index, is_linked: set[Mention]) -> list[Clause]:
    """Each has at most one figure. A list of names or of periods is not cut."""
    clauses: list[Clause] = [[]]
    for at, mention in enumerate(mentions):
        clause = clauses[-1]
        following = next((it for it in mentions[at + 1 :] if it.cue not in ("light", "joint")), None)
        last = next((it for it in reversed(clause) if it.cue not in ("noun", "joint")), None)
        is_list = bool(last and following and ({last, following} <= is_linked or (last.period and following.period)))
        is_list = is_list and mention.text in (",", "and") and not _is_new_subject(clause, mentions[at:])
        is_label = mention.text in ":(" and following and following.kind == "figure" and not figure_in(clause)
        is_relative = mention.cue == "that" or mention.text in ("where", "which", "who", "with")
        is_relative = is_relative and bool(cued(clause, "only") or any(it.kind == "count" for it in clause))
        if (
            mention.text in ("that", "which", "who")
            and not is_relative
            and clause
            and clause[-1].text.endswith("s")
            and _is_noun(clause[-1], index)
        ):
            mention.cue = "limit"  # “the services that overspent” are not all of them
        if mention.text == "with" and clause and not (_is_complete(clause) and _is_complete(_to_comma(mentions[at:]))):
            mention.cue = "preposition"  # “satisfaction with parks”, “spent with Acme”
        if (mention.cue in BREAKS and not (is_list or is_label or is_relative)) or mention.cue == "next":
            clauses += [[]] if any(it.cue not in BREAKS for it in clause) else []
        elif mention.kind == "figure" and (figure := figure_in(clause)):
            between = range(clause.index(figure) + 1, len(clause))
            leads = (COMPARERS | {"to", "by"}, {"of", "at", "preposition", "be"})
            cut = next((it for cues in leads for it in reversed(between) if clause[it].cue in cues), len(clause))
            if cut < len(clause) and clause[cut].cue in ("over", "under") and cut == between[0]:
                clause.insert(cut, replace(clause[cut]))  # “5% above the 90% target”
                clause[(cut := cut + 1)].cue = "against"
            cut -= (
                cut - 1 in between
                and cut < len(clause)
                and clause[cut].cue == "from"
                and clause[cut - 1].cue in DIRECTIONS
            )
            clauses[-1:] = [clause[:cut], clause[cut:]]
        clauses[-1].append(mention)
    return [it for it in clauses if it]


def _is_complete(clause: Sequence[Mention]) -> bool:
    return any(it.kind == "figure" or it.cue in (*DIRECTIONS, *EXTREMES) for it in clause)


def _to_comma(mentions: Sequence[Mention]) -> Clause:
    return list(takewhile(lambda it: it.text != ",", mentions))


def _is_new_subject(clause: Clause, rest: Sequence[Mention]) -> bool:
    """As Vale is in “5% in Hill and Vale had 3%”."""
    return bool(figure_in(clause) or cued(clause, "be", *DIRECTIONS)) and any(
        it.kind == "figure" or it.cue in DIRECTIONS for it in rest[:5]
    )


def figure_in(clause: Clause) -> Mention | None:
    return next((it for it in clause if it.kind == "figure"), None)


def _mark_bases(clause: Clause) -> None:
    """The first phrase after “than”, “against”, “up on” or “5% of”."""
    for at, mention in enumerate(clause):
        before = clause[at - 1] if at else mention
        is_on = mention.text == "on" and any(it.cue in DIRECTIONS and not it.is_implied for it in clause[:at])
        is_of = (
            mention.cue in ("of", "light")
            and mention.text in ("of", "as")
            and (before.kind == "figure" or before.cue == "share")
        )
        is_of &= not any(it.cue in ("up", "down") and not it.is_implied for it in clause[max(0, at - 2) : at])
        is_times = mention.quantity and mention.quantity.unit == TIMES
        if mention.cue in (*COMPARERS, "per", "between") or is_on or is_of or is_times:
            has_begun = False
            for it in clause[at + 1 :]:
                if it.cue == "by" or (has_begun and it.is_filler and it.cue not in ("of", "light")):
                    break
                it.is_base |= not (is_on and it.kind == "name") and (it.kind != "figure" or mention.cue != "per")
                has_begun |= not it.is_filler
    # So is all that goes with such a figure: “from £2m in 2024”, “(2024: £2m)”.
    figure = figure_in(clause)
    is_bracketed = [it.text for it in clause[:3:2]] == ["(", ":"] and bool(
        clause[1].period or clause[1].cue in TIME_CUES
    )
    if figure and (figure.is_base or is_bracketed):
        first = 0 if is_bracketed else next(at for at, it in enumerate(clause) if it.is_base)
        for it in clause[first:]:
            it.is_base = True
