"""Settles the mentions whose meaning depends on their neighbours. Each rule changes the sentence in place."""

from compare.engine.claims.clause import Clause
from compare.engine.claims.phrasing import headers, links, names, numbers, people, ratios, times, words
from compare.engine.claims.table import Table

RULES = (
    numbers.read_pointers,
    headers.read_thresholds,
    headers.read_units,
    ratios.read_margins,
    ratios.read_outcomes,
    names.read_demonyms,
    names.read_scattered_lines,
    words.read_traits,
    words.read_modifiers,
    words.read_givers,
    numbers.read_any_other,
    links.read_label_as_topic,
    people.read_listed_people,
    people.read_doers,
    people.read_counted_people,
    times.read_every_period,
    times.read_closings,
    times.read_year_ends,
    times.read_runs_of_months,
    times.read_joinings,
    numbers.read_loosened_multiples,
    numbers.read_multiples_of_a_row,
    links.read_numbered_rows,
    links.read_flags,
    numbers.read_whole_table,
    links.read_total_column,
    links.read_plans,
    links.read_remainders,
    words.read_unknown_verbs,
    numbers.read_losses,
    numbers.read_figures,
    links.read_deeds,
    words.read_per_row,
    ratios.read_per_unit,
    words.read_little_words,
    words.read_spans,
    links.read_nouns,
)


def read_in_context(sentence: Clause, table: Table) -> None:
    for rule in RULES:
        rule(sentence, table)
