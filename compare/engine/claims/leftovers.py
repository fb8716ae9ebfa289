"""What it costs a reading to leave a word of the sentence unexplained."""

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.clauses import COMPARERS, is_measure
from compare.engine.claims.index import UNDATED_YEAR, Index
from compare.engine.claims.links import SLIGHT, SOFT, STRONG, TINY, TO_DATE, VETO, Context, Doubt, is_in_a_name
from compare.engine.claims.mentions import Mention
from compare.engine.claims.vocabulary import LABELS
from compare.engine.tables.model.figures import PERCENT
from compare.engine.tables.model.periods import Period
from compare.engine.tables.model.words import FUNCTION_WORDS

UNKNOWN = "The table has nothing called “{}”."
NARROWING = STRONG + SOFT
CUE_DOUBTS = {
    "unreal": Doubt(VETO, "With “{}”, this is not stated as a fact."),
    "limit": Doubt(VETO, "“{}” may change what the figure covers."),
    "not": Doubt(VETO, "“{}” may change what is claimed."),
    **dict.fromkeys(("mean", "per", "every", "none"), Doubt(VETO, "“{}” may change what the figure covers.")),
    **dict.fromkeys(("last_year", "last_period"), Doubt(VETO, "The table has no figure for “{}”.")),
    "span": Doubt(SOFT, "It is not clear which period “{}” means."),
    "share": Doubt(SOFT, "With “{}”, the figure may be a share."),
    "relative": Doubt(SLIGHT),
    "net": Doubt(0.5, "The table does not say that its figures are net."),
}


def is_unknown(mention: Mention, index: Index) -> bool:
    """Whether it is a word that neither the table nor the vocabulary has."""
    if mention.kind != "word" or mention.cue not in (None, "loss", "pointer") or mention.is_implied:
        return False
    known = index.topic.union(index.nouns)
    return not (is_measure(mention, index) or known.issuperset(mention.stems) or not known.isdisjoint(mention.senses))


def leftover_doubts(assertion: Assertion, index: Index, context: Context) -> dict[Mention, Doubt]:
    doubts = {}
    for run in (assertion.own, assertion.borrowed):
        for at, mention in enumerate(run):
            before, after = (
                run[it] if 0 <= it < len(run) and _touch(run[it], mention) else None for it in (at - 1, at + 1)
            )
            if doubt := _doubt(mention, before, after, assertion, index, context):
                doubts[mention] = doubt._replace(reason=doubt.reason.replace("{}", mention.text))
    return doubts


def _touch(one: Mention, other: Mention) -> bool:
    return max(one.start, other.start) - min(one.end, other.end) <= 3


def _doubt(
    mention: Mention,
    before: Mention | None,
    after: Mention | None,
    assertion: Assertion,
    index: Index,
    context: Context,
) -> Doubt | None:
    # “Rose to £2m on last year”: the level does not rest on what the rise is measured from.
    is_aside = (
        assertion.kind == "level"
        and not assertion.is_base
        and any(
            it.start < mention.start and (it.cue in COMPARERS - {"from"} or it.cue in ("up", "down"))
            for it in assertion.own
        )
        and (mention.is_base or mention.cue == "last_year")
    )
    if mention is assertion.anchor and before and before.names and before.text.endswith("ed") and before.text.islower():
        return Doubt(VETO, f"“{before.text}” may be something that was done, and not a status.")
    if mention is assertion.anchor and before and not assertion.stated.unit and before.cue in (None, "noun"):
        is_number = not before.names and not index.nouns.keys().isdisjoint(before.stems)  # “Invoice 1050”
        return Doubt(VETO, "No row is numbered {}.") if is_number else None
    if (is_aside and mention.cue != "limit") or mention.kind in ("figure", "count") or mention.text.lower() == "all":
        return None
    if mention.cue == "share" and (mention.is_implied or assertion.kind != "level"):
        return Doubt(VETO, "The table does not give the {}.")
    if mention.kind == "name":
        is_word_too = index.measure_words.issuperset(mention.stems) or mention not in assertion.own
        return Doubt(STRONG if is_word_too else VETO, "It is not clear how “{}” bears on the figure.")
    if mention.period:
        doubt = _period_doubt(mention.period, index, context)
        return None if doubt and doubt.weight < SOFT and mention not in assertion.own else doubt
    if mention.cue == "only" and assertion.kind == "row":
        return CUE_DOUBTS["limit"]
    if mention.stems in TO_DATE and not index.measure_words.isdisjoint(LABELS["to_date"]):
        return None
    if mention.cue == "span" and before and before.text == "a":
        return CUE_DOUBTS["per"]
    if mention.cue == "part":  # “of which” is harmless where the clause goes on to name a row or a column
        is_named = any(is_measure(it, index) or is_in_a_name(it, index) for it in assertion.own)
        return Doubt(2 * SLIGHT, CUE_DOUBTS["limit"].reason) if is_named else CUE_DOUBTS["limit"]
    if mention.cue == "net" and is_measure(mention, index):
        return Doubt(STRONG, "It is not clear how “{}” bears on the figure.")
    if mention.cue == "this_year":
        return (
            Doubt(STRONG, "The table has no figure for “{}”.") if len({it.year for it in index.periods}) > 1 else None
        )
    if mention.cue in CUE_DOUBTS:
        return CUE_DOUBTS[mention.cue]
    if mention.is_implied and not mention.cue:
        return Doubt(VETO, "The table has no column for “{}”.") if mention.stems != ("spend",) else None
    is_after_share = assertion.stated.unit == PERCENT and assertion.kind == "level" and mention.is_base
    if is_measure(mention, index) and mention.cue in (None, "loss"):
        is_noun = index.topic.union(index.nouns).issuperset(mention.stems)
        weight = 2 * SLIGHT if is_after_share or is_noun else STRONG  # “62% of pupils”
        return Doubt(weight, "It is not clear how “{}” bears on the figure.")
    column = index.nouns.get(mention.stems[-1], 0) if mention.stems and not mention.cue else 0
    is_unnamed = all(name.column != column for it in assertion.mentions for name in it.names)
    if column and is_unnamed and index.table.columns[column].kind == "text" and assertion.kind != "count":
        return Doubt(STRONG if assertion.kind == "row" else 2 * SLIGHT, "It is not clear how “{}” bears on the figure.")
    is_counted = not assertion.stated.unit and bool(assertion.anchor.quantity) and before is assertion.anchor
    is_content = (
        mention.cue in ("light", "we") and not FUNCTION_WORDS.issuperset(mention.stems) and mention.text[-2:] != "ly"
    )
    if not is_unknown(mention, index) and not (is_counted and is_content):
        return None

    # A word is likeliest to change a figure's meaning where it touches the figure or its name: “online sales”.
    def is_term(it: Mention | None) -> bool:
        return bool(it and not it.is_filler and (is_measure(it, index) or is_in_a_name(it, index)))

    if is_in_a_name(mention, index) and mention in assertion.own and not mention.is_base:
        return Doubt(STRONG, "It is not clear which row “{}” means.")
    is_verb = mention.text.endswith("ed")
    run = assertion.own if mention in assertion.own else assertion.borrowed
    lead = next(
        (
            it
            for it in reversed(run[: run.index(mention)])
            if it.cue not in (None, "light", "pronoun") or it.kind != "word"
        ),
        None,
    )
    if lead and lead.text.lower() == "across" and not any(is_in_a_name(it, index) for it in assertion.mentions):
        return Doubt(SOFT, UNKNOWN)  # “across the estate” names the whole
    is_object = bool(lead and lead.cue in ("preposition", "of", "from", "to", "at"))  # “on energy”
    if (is_counted or is_object or is_term(after)) and not is_verb:
        # A part of a row is seldom the whole of it. With no row named, the word may just say what the table is about.
        has_row = any(is_in_a_name(it, index) for it in assertion.mentions)
        return Doubt(NARROWING if is_counted or has_row or is_object else STRONG, UNKNOWN, needs_person=True)
    # “Opened 3 shops” is not how many there are.
    return Doubt(
        2 * SOFT if after is assertion.anchor and assertion.kind == "level" and not assertion.stated.unit else SOFT,
        UNKNOWN,
        needs_person=True,
    )


def _period_doubt(period: Period, index: Index, context: Context) -> Doubt | None:
    """For a period that the figure's own column does not have."""
    lacking = "The table has no figure for {}."
    if any(it == period or (it.months < 12 and period.holds(it)) for it in index.table.title.periods):
        return None
    is_year = period.months == 12 or period.day >= 28
    years = {it.year + it.split * bool(period.day) for it in (*index.periods, *index.table.title.periods)}
    if years := years - {0, UNDATED_YEAR, UNDATED_YEAR - 1}:
        is_split = any(it.split for it in index.periods) and not period.day
        fits = is_year and period.year == max(years) and period.split == is_split
        return Doubt(2 * SLIGHT if fits else VETO, lacking)
    if context.main_year and period.year in (context.main_year, context.main_year + bool(period.day), 0):
        return Doubt(TINY if is_year else 2 * SOFT, lacking)
    return Doubt(2 * SOFT if not context.main_year else VETO, lacking)
