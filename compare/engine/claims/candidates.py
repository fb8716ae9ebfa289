"""Every query that an assertion's words allow, each with its doubts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from compare.engine.claims import links
from compare.engine.claims.assertions import Assertion
from compare.engine.claims.bases import Bases, Shift, moved
from compare.engine.claims.clauses import cued
from compare.engine.claims.index import Index, Measure, Rows, Selection
from compare.engine.claims.leftovers import is_unknown
from compare.engine.claims.links import SLIGHT, SOFT, STRONG, VETO, Context, Doubt, Link, Subject, link, rows_of
from compare.engine.claims.mentions import Mention
from compare.engine.claims.quantities import TIMES, Quantity
from compare.engine.claims.queries import Operation, Query
from compare.engine.claims.vocabulary import DIRECTIONS, EXTREMES, FLOWS, GIVEN, LABELS
from compare.engine.tables.model.derivations import DIFFERENCES
from compare.engine.tables.model.figures import PERCENT
from compare.engine.tables.model.labels import label_of
from compare.engine.tables.model.table import BALANCES

MAX_PEERS = 2000
MAX_SELECTIONS = 40
MAX_ROWS_TRIED = 40
UNSIGNED = "The table does not say whether more is better or worse here."

Template = Callable[[Selection], Query | None]


@dataclass(frozen=True)
class Candidate:
    query: Query
    link: Link
    stated: Quantity
    sign: int | None = 1  # what the value is multiplied by to read as the sentence does; None for its size alone
    selection: Selection | None = None


class Candidates:
    def __init__(self, assertion: Assertion, index: Index, context: Context) -> None:
        self.assertion, self.index, self.context = assertion, index, context
        self.bases = Bases(assertion, index)

    def __iter__(self) -> Iterator[Candidate]:
        assertion = self.assertion
        if assertion.test:
            yield from Candidates(assertion.test, self.index, self.context)._counts(assertion)
            return
        for subject, selection, found in self._selections():
            found += self._flow(selection)
            if assertion.kind == "rank":
                yield from self._ranks(subject, selection, found)
                continue
            for template, how, sign in self._templates(selection):
                if query := template(selection):
                    stated, negation = assertion.stated, assertion.cued("not")
                    if negation and assertion.kind == "direction" and stated.bound:
                        stated, how = replace(stated, bound="at_most"), how + link(negation)
                    yield Candidate(query, found + how + self._soundness(query), stated, sign, selection)

    def _selections(self) -> list[tuple[Subject, Selection, Link]]:
        assertion, index = self.assertion, self.index
        mentions = [*assertion.own, *assertion.borrowed]
        found = []
        for subject, named in links.subjects(assertion, index, self.context):
            rows = rows_of(subject)
            if index.line_column is not None and index.line_column not in {it.column for it in subject}:
                named += link((), VETO, links.NO_ROW)
            unknown = any(is_unknown(it, index) and it not in named.used for it in mentions)
            for measure, measured in links.measures(assertion, index, unknown):
                axis = index.axis(measure)
                if rows is not None and None in measure.columns:
                    axis = [it for it in axis if index.row_axis[it] & rows]
                    axis = [] if len(rows) == 1 and not any(it.period for it in assertion.mentions) else axis
                for periods, dated in links.periods(assertion, axis, measure.column.summable, self.context):
                    found.append((subject, Selection(rows, measure, periods), named + measured + dated))
        return sorted(found, key=lambda it: it[2].weight - 2 * len(it[2].used))[:MAX_SELECTIONS]

    def _flow(self, selection: Selection) -> Link:
        """“We provided grants of £760,000” is not about grant income, nor “investment losses” about its income."""
        assertion, index = self.assertion, self.index
        if not assertion.stated.is_money:
            return Link()
        if not (polarity := index.polarity(selection) or self._polarity_by_sign(selection)):
            return Link()
        line = label_of(index.table.labels[min(selection.rows)]).words if selection.rows else ()
        flows = FLOWS | GIVEN if assertion.cued("we") else FLOWS
        labelled = {*selection.measure.words, *line}
        for mention in (*assertion.own, *assertion.borrowed):
            if mention.kind != "word" or mention.is_implied or mention.is_base or labelled.issuperset(mention.stems):
                continue
            is_loss = mention.cue == "loss" and labelled.isdisjoint(BALANCES)
            if is_loss or flows.get(mention.stems, polarity) != polarity:
                kind = "income" if polarity > 0 else "a cost"
                reason = f"The table gives this as {kind}, and “{mention.text}” may mean something else."
                return Link(doubts=(Doubt(SOFT, reason, needs_person=True),))
        return Link()

    def _polarity_by_sign(self, selection: Selection) -> int:
        """A line held negative is likely a cost, and one that stands positive among such is income. It only vetoes."""
        table, column = self.index.table, selection.measure.column.position
        if not selection.rows or len(table.body) > MAX_PEERS:
            return 0
        if table.is_held_negative(min(selection.rows), column):
            return -1
        figures = table.figures(column)
        is_among_costs = sum(it.value for row in table.body if (it := figures[row])) < 0
        return int(is_among_costs and any(table.is_held_negative(row, column) for row in table.body[:MAX_ROWS_TRIED]))

    def _templates(self, selection: Selection) -> Iterator[tuple[Template, Link, int | None]]:
        if self.assertion.kind == "level":
            yield from self._levels(selection)
        else:
            yield from self._changes(selection)
        if self.assertion.is_elliptic:
            yield from ((it, how + link((), 2 * SLIGHT), sign) for it, how, sign in self._levels(selection))

    def _level(self, selection: Selection) -> Query | None:
        return self.index.query(selection)

    def _added(self, measure: Measure, selection: Selection) -> Query | None:
        one, other = self._level(selection), self._level(selection._replace(measure=measure))
        is_sum = one and other and one.rows == other.rows and measure.column.summable and one.columns != other.columns
        return replace(one, columns=one.columns + other.columns) if one and other and is_sum else None

    def _mean(self, selection: Selection) -> Query | None:
        query = self.index.query(selection, is_mean=True)
        return query if query and (query.operation == "mean" or query.rows[0] in self.index.table.totals) else None

    def _levels(self, selection: Selection) -> Iterator[tuple[Template, Link, int | None]]:
        assertion, index, unit = self.assertion, self.index, self.assertion.stated.unit
        is_rate = selection.measure.column.unit == PERCENT or index.table.is_statement
        said = [it for it in assertion.cued("share") if is_rate and not it.is_implied] + assertion.cued("loss")
        yield self._level, link(said), self._level_sign(selection)
        if len(named := [it for it in index.measures if links.measure_link(it, assertion.own, index)]) == 2:
            other = named[named[0] is selection.measure]  # “gas and electricity combined”
            how = links.measure_link(other, assertion.own, index) or Link()
            yield partial(self._added, other), how + link((), SOFT if assertion.cued("sum") else STRONG), 1
        if means := assertion.cued("mean"):
            yield self._mean, link([*means, *assertion.cued("per", "every")]), 1
        if selection.rows and 1 < len(selection.rows) <= MAX_ROWS_TRIED and not selection.periods:
            for row in selection.rows:  # several rows have the name, and one of them may be meant
                yield (
                    self._paired("sum", moved(rows=frozenset([row]))),
                    link((), SOFT, links.NO_ROW),
                    1,
                )
        if unit == PERCENT:
            shares = assertion.cued("share")
            is_share = shares or any(
                it.text in ("of", "as") and it.start > assertion.anchor.start for it in assertion.own
            )
            how = link(shares, 0 if is_share else 2 * SLIGHT, "The sentence does not say what the percentage is of.")
            if selection.measure.column.unit != PERCENT:
                for shift, based in self.bases.of_a_share(selection):
                    yield self._paired("share", shift), how + based, 1
        elif unit == TIMES:
            for shift, based in self.bases.all(selection):
                yield self._paired("ratio", shift), based, 1
        elif per := assertion.cued("per"):
            for shift, based in self.bases.other_measures(selection):
                yield self._paired("ratio", shift), based + link([*per, *means], SOFT * bool(means)), 1

    def _level_sign(self, selection: Selection) -> int | None:
        """A loss of 200 is a profit of −200, unless the table too counts losses."""
        names = [label_of(self.index.table.labels[min(selection.rows)]).words] if selection.rows else []
        losses = self.assertion.cued("loss")
        is_counted = any(
            words[:1] == it.stems
            or (words[-1:] == it.stems and len(words) < 3 and "surplus" not in words and "profit" not in words)
            for words in (selection.measure.words, *names)
            for it in losses
        )
        if is_counted or (selection.measure.column.label.says(DIFFERENCES) and self.assertion.stated.value > 0):
            return None
        return -1 if losses and self.assertion.stated.value > 0 else 1

    def _changes(
        self, selection: Selection, operations: Sequence[Operation] = ()
    ) -> Iterator[tuple[Template, Link, int | None]]:
        assertion, measure = self.assertion, selection.measure
        sign, signed = self._direction(selection)
        signed += link(assertion.cued("relative") if assertion.stated.unit == PERCENT else ())
        shares = assertion.cued("share")
        if (
            shares
            and assertion.stated.unit == PERCENT
            and assertion.direction
            and assertion.direction.start < shares[0].start
        ):
            signed += link(shares)  # “The overspend represents 5% of the budget”
        elif shares and measure.column.unit != PERCENT:  # “Its share of revenue rose”
            for whole, named in self.bases.of_a_share(selection):
                for shift, based in self.bases.earlier(selection):
                    yield (
                        self._paired("difference", shift, self._paired("share", whole)),
                        signed + named + based + link(shares),
                        sign,
                    )
        elif shares:
            signed += link(shares)
        if measure.is_a("change") or measure.column.label.says(DIFFERENCES):
            # Which way a variance runs is known only from the columns that it is worked out from.
            doubt = link(
                assertion.cued("last_year"), SLIGHT if measure.is_a("change") or sign is None else VETO, UNSIGNED
            )
            yield self._level, signed + doubt, sign
            return
        is_percent = assertion.stated.unit == PERCENT
        for shift, based in self.bases.all(selection):
            for operation in operations or (("growth", "difference") if is_percent else ("difference",)):
                yield self._paired(operation, shift), signed + based, sign

    def _direction(self, selection: Selection) -> tuple[int | None, Link]:
        if not (direction := self.assertion.direction):
            return (None if self.assertion.stated.value > 0 else 1), Link()
        sign, polarity = DIRECTIONS[direction.cue or ""] or 1, self.index.polarity(selection)
        used = [direction]
        if direction.cue in ("better", "worse"):
            is_size = self.assertion.kind == "change" and direction.stems[0].startswith(("improv", "wors", "deterior"))
            return sign * polarity or None, link(used, 0 if polarity or is_size else VETO, UNSIGNED)
        query = self.index.query(selection)
        row, column = (query.rows[0], query.columns[0]) if query else (0, selection.measure.column.position)
        figures = [it.value for it in self.index.table.figures(column)[:MAX_PEERS] if it]
        is_income = polarity > 0 or (
            polarity == 0 and self.index.table.is_held_negative(row, column) and sum(figures) > 0
        )
        is_income |= polarity == 0 and self._polarity_by_sign(selection) > 0
        is_overspend = direction.is_implied and any(
            it.is_implied and it.stems == ("spend",) for it in self.assertion.own
        )
        is_loss = self.assertion.cued("loss") and self._level_sign(selection)
        return sign, link(used, VETO if (is_overspend and is_income) or is_loss else 0, UNSIGNED)

    def _paired(self, operation: Operation, shift: Shift, level: Template | None = None) -> Template:
        level = level or self._level

        def template(selection: Selection) -> Query | None:
            other = shift(selection)
            one, base = level(selection), other and level(other)
            if operation == "sum":
                return base
            return Query(operation, operands=(one, base)) if one and base and one != base else None

        return template

    def _soundness(self, query: Query) -> Link:
        """Whether the table's cells can be trusted to give it."""
        table = self.index.table
        for leaf in query.leaves():
            if len(leaf.rows) > 1 and not table.grid.complete:
                return link((), VETO, self.index.read_in_part)
            if leaf.operation == "mean" and not table.columns[leaf.columns[0]].summable:
                is_asked = self.assertion.cued("mean")
                return link((), SOFT if is_asked else STRONG, "Rates and averages cannot simply be added or averaged.")
            dated = {table.row_periods[it] for it in leaf.rows} if table.row_periods else ()
            is_standing = table.columns[leaf.columns[0]].label.says(LABELS["standing"]) and leaf.operation == "sum"
            if is_standing and (len(leaf.columns) > 1 or len(dated) > 1):
                return link((), VETO, "A balance or a headcount makes no sum over time.")
            if len(leaf.rows) > 1 and not self.assertion.cued("sum", "we", "mean", "share") and not self.index.row_axis:
                return link((), 2 * SLIGHT, links.NO_ROW)
            total = table.totals.get(leaf.rows[0]) if len(leaf.rows) == 1 else None
            if total and not total.adds_up and not table.adds_up(leaf.rows[0], leaf.columns[0]):
                return link((), VETO, "The table's total does not match its own rows.")
        return Link()

    def _peers(
        self, subject: Subject, selection: Selection, noun: Mention | None
    ) -> Iterator[tuple[list[Selection], Link]]:
        """The rows, or the periods, among which to rank or count."""
        index, is_rank = self.index, self.assertion.kind == "rank"
        is_in_time = bool(noun and (noun.cue == "span" or noun.stems == ("year",)))
        if is_rank:
            column = min(subject, key=lambda it: len(it.rows)).column if subject else None
        else:
            texts = [it.position for it in index.table.columns if it.kind in ("text", "identifier")]
            column = index.nouns.get(noun.stems[-1] if noun else "", texts[0] if texts else None)
        if column is not None and not is_in_time and len(index.body) <= 10 * MAX_PEERS:
            within = index.body.intersection(*(it.rows for it in subject if it.column != column))
            pools = [(within, STRONG * (index.line_column == column))]
            pools += [
                (within & set(it.parts), SLIGHT)
                for it in index.table.totals.values()
                if (selection.rows or within) < set(it.parts) < within
            ]
            for pool, weight in pools:
                groups: list[Rows] = [rows for it in index.groups(column) if (rows := it.rows & pool)]
                if 1 < len(groups) <= MAX_PEERS:
                    yield (
                        [selection._replace(rows=it) for it in groups],
                        link((), weight, "The rows are not all of one kind."),
                    )
        axis = index.axis(selection.measure)
        if noun and axis and links.SPAN_MONTHS.get(noun.stems[-1], axis[0].months) != axis[0].months:
            return
        if len(axis) > 1 and (is_in_time or (is_rank and len(selection.periods) == 1)):
            is_meant = (
                is_in_time or not subject or self.assertion.cued("pronoun") or self.assertion.anchor.stems == ("peak",)
            )
            is_meant = is_meant or (index.line_column is not None and not cued(self.assertion.own, "noun"))
            spans = selection.periods if len(selection.periods) > 1 else axis
            yield (
                [selection._replace(periods=(it,)) for it in spans],
                link([noun] if noun else (), 0 if is_meant else SOFT),
            )

    def _ranks(self, subject: Subject, selection: Selection, found: Link) -> Iterator[Candidate]:
        assertion = self.assertion
        order = EXTREMES[assertion.anchor.cue or ""]
        found += link(
            [assertion.anchor, *assertion.cued("relative")],
            VETO * (not self.index.grid.complete),
            self.index.read_in_part,
        )
        scope = list(takewhile(lambda it: it.cue != "be", assertion.own[assertion.own.index(assertion.anchor) :]))
        named = [it for it in assertion.own if links.is_in_a_name(it, self.index)]
        if named and set(named) <= set(scope) and scope[-1] is not assertion.own[-1]:  # “The longest wait in ENT was”
            found += link((), VETO, f"“{assertion.anchor.text}” may be about what lies within one row.")
        if len(scope) > 1 and f"{scope[1].text}s" == selection.measure.column.header.lower():
            found += link((), VETO, f"The table counts {scope[1].text}s, and says nothing of any one.")
        if assertion.anchor.cue in ("best", "worst"):
            polarity = self.index.polarity(selection)
            order, found = order * (polarity or 1), found + link((), 0 if polarity else SOFT, UNSIGNED)
        templates: list[tuple[Template, Link, int | None]] = [
            (self._level, link(assertion.cued("share") if selection.measure.column.unit == PERCENT else ()), 1)
        ]
        if assertion.direction or assertion.cued("gap"):
            is_relative = assertion.cued("relative")
            templates = [
                (
                    template,
                    how
                    + link((), SLIGHT * (1 + 3 * bool(is_relative)) * ((operation == "growth") != bool(is_relative))),
                    sign,
                )
                for operation in ("difference", "growth")
                for template, how, sign in self._changes(selection, [operation])
            ]
        noun = next(iter(cued(assertion.own, "span")), None)
        for peers, among in self._peers(subject, selection, noun):
            for template, how, sign in templates:
                own, others = template(selection), [query for it in peers if (query := template(it))]
                if own in others:
                    query = Query("rank", operands=(own, *(it for it in others if it != own)), sign=order * (sign or 1))
                    yield Candidate(
                        query, found + among + how + link((), SOFT * (sign is None)), assertion.stated, 1, selection
                    )

    def _counts(self, count: Assertion) -> Iterator[Candidate]:
        """How many rows or periods bear this assertion out."""
        after = count.own[count.own.index(count.anchor) + 1 :]
        noun = next(
            (
                it
                for it in after
                if it.cue in ("noun", "span") or it.stems == ("year",) or set(it.stems) & self.index.nouns.keys()
            ),
            None,
        )
        is_only = count.anchor.cue == "only"
        for subject, selection, found in self._selections():
            is_in_time = bool(noun and (noun.cue == "span" or noun.stems == ("year",)))
            counted = links.NO_PERIOD if is_in_time else None if subject else links.NO_ROW
            found = Link(found.used | {count.anchor}, tuple(it for it in found.doubts if it.reason != counted))
            found += link(
                (),
                VETO * (is_in_time and any(it.period for it in self.bases.mentions)),
                "It is not clear which periods are meant.",
            )
            found += link((), VETO * (not self.index.grid.complete), self.index.read_in_part)
            for peers, among in self._peers(subject, selection, noun):
                if (
                    subject
                    and not is_only
                    and not all(it.rows and it.rows <= (selection.rows or it.rows) for it in peers)
                ):
                    continue
                for template, how, sign in self._templates(peers[-1]):
                    operands = tuple(query for it in peers if (query := template(it)))
                    if operands and sign and (count.anchor.stems != ("both",) or len(operands) == 2):
                        stated = Quantity(len(operands), 1) if count.anchor.cue == "every" else count.stated
                        query = Query("count", operands=operands, sign=sign, test=self.assertion.stated)
                        yield Candidate(query, found + among + how, stated, 1, selection)
