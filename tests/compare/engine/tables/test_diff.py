import csv
import io
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.compare.files import SALES, compared, counts, diff, edits


def test_shared_keys_give_the_overlap_and_each_cell():
    found = diff(SALES, "stores,region,revenue\n9,South,800\n12,North,1240.0\n2,West,90\n")
    assert (found.rows.key, found.rows.key_origin, counts(found), found.rows.unchanged) == (
        ["region"],
        "inferred",
        (1, 1, 1),
        1,
    )
    assert edits(found) == [("revenue", "760", "800")]
    assert [(it.column, it.before, it.after, it.change) for it in found.tables[0].totals] == [
        ("revenue", "2500", "2130", "-370"),
        ("stores", "25", "23", "-2"),
    ]
    assert {it.level for it in found.conclusions} == {"row", "aggregate"}
    assert all(it.citations for it in found.conclusions)


@pytest.mark.parametrize(
    ("source", "target", "key"),
    [
        (
            "area,year,sales\nN,2024,1\nN,2025,2\nS,2024,3\n",
            "area,year,sales\nN,2024,1\nN,2025,7\nS,2024,3\n",
            "area year",
        ),
        ("area,q,memo\nN,Q1,a\nN,Q2,b\nS,Q1,c\n", "area,q,memo\nN,Q1,a\nN,Q2,x\nS,Q1,c\n", "area q"),
        ("name,orderId\nash,7\nelm,8\n", "name,orderId\nash,7\noak,8\n", "orderId"),
        (",name,qty\n0,ash,1\n1,elm,2\n", ",name,qty\n0,elm,2\n1,ash,1\n", "name"),
        ("shop id,sku,qty\n1,a,1\n1,b,2\n2,a,3\n", "shop id,sku,qty\n1,a,1\n1,b,5\n2,a,3\n", "shop id sku"),
        ("day,high\n2026-03-25,9\n2026-03-26,8\n", "day,high\n25.03.2026,9\n26.03.2026,7\n", "day"),
        ("id,qty\n1,4\n1,5\n2,6\n3,7\n", "id,qty\n1,4\n2,6\n3,8\n", "id"),
        ("client,qty\nash,1\nelm,1\n", "buyer,qty\nelm,2\nash,1\n", "client"),
    ],
    ids=["composite", "not free text", "an id", "not a counter", "two ids", "dates", "one repeat", "renamed"],
)
def test_the_key_is_inferred(source, target, key):
    assert " ".join(diff(source, target).rows.key) == key


def test_keys_match_across_spellings_but_keep_their_zeros():
    found = diff("id,n\n1.0,a\n007,b\n x ,c\n", "id,n\n1,a\n7,b\nx,c\n", key=["id"])
    assert (counts(found), found.rows.unchanged) == ((1, 1, 0), 2)


def test_a_missing_key_fails_and_lists_the_columns():
    _, target = compared("id,qty\n1,2\n", "code,qty\n1,2\n", key=["id"])
    assert (target.status, target.comparison) == ("failed", None)
    assert target.error == "The key column “id” is not in the target, “b.csv”. Its columns are “code” and “qty”."


def test_duplicate_keys_pair_equal_rows_first_and_then_the_most_alike():
    source = "k,a,b,c\n1,x,x,x\n1,p,q,r\n1,s,t,u\n"
    found = diff(source, "k,a,b,c\n1,s,t,v\n1,x,x,x\n", key=["k"])
    assert (counts(found), edits(found)) == ((0, 1, 1), [("c", "u", "v")])
    assert "1 duplicate key, such as “1”" in found.warnings[0]


@pytest.mark.parametrize(
    ("target", "differs"),
    [("a,1.50\na,$2\na,1.5\n", False), ("a,1.5\na,2\na,2\n", True), ("a,1.5\na,€2\na,1.5\n", True)],
)
def test_without_a_key_conclusions_are_aggregate(target, differs):
    found = diff("kind,cost\na,1.5\na,1.5\na,$2\n", f"kind,cost\n{target}")
    assert (found.rows, found.differs, found.tables[0].changes) == (None, differs, [])
    assert {it.level for it in found.conclusions} == {"aggregate"}
    assert found.warnings[0].startswith("No usable key")


def test_tables_with_no_shared_schema_say_so():
    found = diff(SALES, "planet,moons\nMars,2\n")
    assert (found.rows, found.differs) == (None, True)
    assert [it.level for it in found.conclusions] == ["aggregate", "aggregate"]
    assert found.conclusions[0].text.startswith("The tables share no column")


def test_a_rename_is_told_from_a_swap_by_its_rows():
    source = "id,client,paid\n1,Ash,y\n2,Elm,n\n3,Oak,y\n4,Yew,n\n"
    found = diff(source, "id,buyer,late\n1,Ash,y\n2,Elm,y\n3,Oak,n\n4,Fir,n\n")
    assert [(it.source, it.target) for it in found.columns.renamed] == [("client", "buyer")]
    assert (found.columns.removed, found.columns.added, edits(found)) == (
        ["paid"],
        ["late"],
        [("client", "Yew", "Fir")],
    )


def test_repeated_columns_follow_their_values_and_else_their_order():
    source = "id,note,note\n1,a,b\n2,c,d\n"
    assert not diff(source, "id,note,note\n1,b,a\n2,d,c\n").differs
    assert edits(diff(source, "id,note,note\n1,a,z\n2,c,d\n")) == [("note (2)", "b", "z")]


def test_a_mapping_pairs_columns_and_is_no_difference_itself():
    options = {"mapping": {"id": "ref", "qty": "n"}, "key": ["id"]}
    assert edits(diff("id,qty\n1,2\n", "ref,n\n1,3\n", **options)) == [("qty", "2", "3")]
    assert not diff("id,qty\n1,2\n", "ref,n\n1,2\n", **options).differs


def test_ignored_columns_and_tolerated_changes_do_not_count():
    found = diff(
        "id,cost,seen\n1,9.99,a\n", "id,cost,seen,by\n1,10,b,c\n", tolerance="0.01", ignore=["Seen", "by", "typo"]
    )
    assert (found.differs, found.warnings) == (False, ["Neither file has a column “typo” to ignore."])


def test_totals_by_group():
    found = diff(
        "id,area,cost\n1,N,1.1\n2,N,2.2\n3,S,5\n", "id;area;cost\n1;N;1,1\n2;S;2,2\n3;S;5\n", group_by=["area"]
    )
    assert [(*it.group, it.before, it.after) for it in found.tables[0].group_totals] == [
        ("N", "2", "1"),
        ("N", "3.3", "1.1"),
        ("S", "1", "2"),
        ("S", "5", "7.2"),
    ]


@pytest.mark.parametrize(
    ("focus", "changed", "unchanged"),
    [
        (["stores"], ["stores"], 2),
        (["south"], ["revenue"], 0),
        (["East", "revenue"], [], 1),
        (["Sou"], ["stores", "revenue"], 1),
    ],
    ids=["a column", "a key", "both", "nothing"],
)
def test_a_focus_narrows_the_comparison(focus, changed, unchanged):
    found = diff(SALES, SALES.replace("760", "800").replace(",12\n", ",13\n"), focus=focus)
    assert ([it[0] for it in edits(found)], found.rows.unchanged) == (changed, unchanged)


def test_counts_cover_the_rows_that_are_not_listed():
    found = diff("id\n1\n", "id\n1\n2\n3\n4\n", listed_rows=1)
    assert (found.rows.added, len(found.tables[0].changes)) == (3, 1)
    assert found.warnings == ["Only 1 of 3 differing rows are listed. The counts cover all."]


def test_names_and_focus_words_are_never_sql():
    name = "x'); DROP TABLE r1; --"
    found = diff(
        f'{name},"a""b"\n{name},1\n', f'{name},"a""b"\n{name},2\n', key=[name], focus=["'); DROP"], group_by=[name]
    )
    assert edits(found) == [('a"b', "1", "2")]


def test_strings_that_duckdb_hashes_alike_differ():
    values = [f"aaaaaaa{first}bbbbbbb{second}zz" for first in "0123456789" for second in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    source, target = ("id,v\n" + "".join(f"1,{it}\n" for it in half) for half in (values[:130], values[130:]))
    assert counts(diff(source, target, key=["id"])) == (0, 0, 130)


CELLS = st.sampled_from(["", "a", "b", "007", "7", "-2.5", "x,y", 'say "hi"', "two\nlines", "é", "2026-03-25", "#N/A"])
TABLES = st.lists(st.tuples(st.sampled_from(["k1", "k2", "k3", "01", "1"]), CELLS, CELLS), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(TABLES, TABLES)
def test_applying_the_diff_to_the_source_gives_the_target(source, target):
    names = ["id", "first", "second"]
    texts = [io.StringIO(), io.StringIO()]
    for text, rows in zip(texts, (source, target), strict=True):
        csv.writer(text).writerows([names, *rows])
    found = diff(*(text.getvalue() for text in texts), key=["id"])
    rows, added = {number: list(row) for number, row in enumerate(source, 2)}, []
    for change in found.tables[0].changes:
        if change.change == "added":
            added.append(change.values)
        elif change.change == "removed":
            assert rows.pop(change.source_row) == change.values
        for cell in change.cells:
            assert rows[change.source_row][names.index(cell.column)] == cell.before
            rows[change.source_row][names.index(cell.column)] = cell.after
    assert Counter(map(tuple, [*rows.values(), *added])) == Counter(target)
    assert found.rows.unchanged == (Counter(source) & Counter(target)).total()
