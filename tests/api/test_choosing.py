"""Best rules, named items, segments and categories, as a user meets them."""

import csv
import json
import random
from fractions import Fraction
from math import log

import oracle
import pytest
from markets import KINDS, Market, item_set

import sqlmine


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    return Market(tmp_path, request.param)


@pytest.mark.parametrize(
    "baskets",
    [
        {"abc": 3, "ab": 2, "bc": 1, "a": 1, "c": 2, "d": 1},
        {"ab": 4, "a": 6},
        {"ab": 10},
        {"ab": 1, "a": 4, "b": 1, "c": 4},
    ],
    ids=["mixed", "an item in every basket", "both in every basket", "independent"],
)
def test_no_measure_overflows_at_ten_billion_baskets(market, baskets):
    scale, plain = 10**9, [basket for basket, times in baskets.items() for _ in range(times)]
    market.baskets(plain).mine(min_count=1, max_consequent="all")
    market.sql(f"update sqlmine_store_segments set basket_count = basket_count * {scale}")
    market.sql(f"update sqlmine_store_runs set basket_count = basket_count * {scale}")
    market.sql(f"update sqlmine_store_itemsets set count = count * {scale}")
    if market.kind == "sqlite":
        roots = "count_root = count_root * ?1, count_rest_root = count_rest_root * ?1"
        market.sql(f"update sqlmine_store_itemsets set {roots}", scale**0.5)
    expected = oracle.rules(oracle.frequent(plain, 1), 10, Fraction("0.1"), max_consequent="all")
    names = list(oracle.measures(1, 1, 1, 1))
    in_view = market.sql(f"select antecedent, consequent, {', '.join(names)} from sqlmine_rules")
    read = [(r.antecedent, r.consequent, *(getattr(r, name) for name in names)) for r in sqlmine.rules(market.path)]
    assert len(in_view) == len(read) == len(expected)
    for left, right, *values in in_view + read:
        counts = [count * scale for count in expected[item_set(left), item_set(right)][:3]]
        assert dict(zip(names, values, strict=True)) == {
            name: None if value is None else pytest.approx(value, rel=1e-9)
            for name, value in oracle.measures(*counts, 10 * scale).items()
        }
    lifted = sum(Fraction(n * 10, a * c) >= Fraction("1.25") for n, a, c, _ in expected.values())
    assert len(sqlmine.rules(market.path, min_lift=1.25, min_support="10%")) == lifted


def test_the_printed_rules_are_the_useful_ones(market, cli):
    baskets = ["xy"] * 2 + ["ab"] * 40 + ["abc"] * 20 + ["a"] * 9 + ["cd"] * 30 + ["d"] * 11 + ["e"] * 200
    status, printed, _ = cli(*market.baskets(baskets).arguments("--min-count", 2))
    shown = [line.split("  ")[-1].split(" => ") for line in printed.splitlines()[1:]]
    shown = [tuple(frozenset(side.split(", ")) for side in rule) for rule in shown]
    rules = oracle.rules(oracle.frequent(baskets, 2), len(baskets), Fraction("0.1"))
    assert status == 0 and any(facts[3] for facts in rules.values())
    assert not any(rules[rule][3] for rule in shown)
    assert len({left | right for left, right in shown}) == len(shown)
    assert shown[0] == (frozenset("b"), frozenset("a"))  # x => y has 35 times its lift
    assert frozenset("xy") in [left | right for left, right in shown[1:]]


def test_best_is_one_rule_for_each_itemset_by_count_and_lift(market):
    dice = random.Random(1)
    baskets = [dice.choice(["ab", "cde", "af"]) + "".join(dice.sample("abcdefg", 2)) for _ in range(120)]
    market.baskets(baskets).mine(min_count=3)
    scores = {}
    for (left, right), (n, a, c, redundant) in oracle.rules(oracle.frequent(baskets, 3), 120, Fraction("0.1")).items():
        if not redundant:
            scores[left | right] = max(scores.get(left | right, -1e9), n * log(n * 120 / (a * c)))
    best = list(sqlmine.rules(market.path, best=True))
    found = [(frozenset(rule.antecedent + rule.consequent), rule.count * log(rule.lift)) for rule in best]
    assert dict(found) == pytest.approx(scores)
    assert [score for _, score in found] == pytest.approx(sorted(scores.values(), reverse=True))
    assert list(sqlmine.rules(market.path, best=True, limit=3)) == best[:3]


@pytest.mark.parametrize("option", ["--antecedent", "--consequent", "--exclude"])
@pytest.mark.parametrize(
    ("name", "hint"),
    [("whole mlik", '"whole milk"'), ("Bread", '"bread"'), ("milk", '"whole milk"'), ("zz*", "wildcard")],
)
def test_a_name_that_matches_nothing_suggests_the_nearest(shop, cli, option, name, hint):
    status, _, message = cli(*shop.baskets([["whole milk", "bread"]]).arguments(option, "bread", option, name))
    assert status == 2 and f'{option} "{name}"' in message and hint in message


def test_a_suggestion_names_each_item_once(shop):
    with pytest.raises(sqlmine.UsageError, match=r'Did you mean "milk"\?'):
        shop.baskets([["milk", "tea"], ["milk"], ["milk "], [" milk"]]).mine(consequent="milks")


def test_only_a_star_is_a_wildcard(market):
    market.baskets([["5%", "50", "a_c", "abc", "a\\c", "tea"]] * 2)
    market.mine(antecedent=["5%", "a_*", "a\\*"], consequent="tea", min_count=1, max_length=2)
    assert market.rules() == ["5% => tea", "a\\c => tea", "a_c => tea"]


def test_names_match_numbers_and_follow_ignore_case(market):
    market.table("lines", "basket integer, item integer", [(1, 7), (1, 70), (1, 8)]).mine(min_count=1, exclude="7")
    assert market.counts() == {"70": 1, "8": 1, "70,8": 1}
    market.baskets([["Milk", "tea"], ["Milk", "tea"], ["milk", "tea"]]).mine(consequent="MIL*", ignore_case=True)
    assert market.sql("select rule, count from sqlmine_rules") == [("tea => Milk", 3)]


@pytest.mark.parametrize(
    "options",
    [
        "--top-itemsets 5 --min-count 2",
        "--top-itemsets 5 --min-support 1%",
        "--top-itemsets 0",
        "--significance 0",
        "--significance 5",
        "--by item",
        "--by nowhere",
        "--category item",
        "--category aisle --category aisle",
        "--category aisle --item note",
        "--category aisle --attributes note",
        "--time day",
        "--since 2026-01-01",
        "--time day --since 2026-01-01 --window 3days",
        "--time day --since 2026-01-02 --until 2026-01-01",
        "--time day --since yesterday",
        "--time day --window 3",
        "--time day --window 3m",
        "--consequent a --exclude a",
        "--antecedent a* --exclude *",
    ],
)
def test_a_combination_without_meaning_is_a_wrong_call(shop, cli, options):
    shop.select("select 1 as basket, unnest(['a', 'b']) as item, 'x' as aisle, 'y' as note, date '2026-01-01' as day")
    status, printed, message = cli(*shop.arguments(*options.split()))
    assert (status, printed) == (2, "") and any(word in message for word in options.split())
    assert shop.sql("show tables") == [("lines",)]


SEGMENTS = {"north": ["ab"] * 6 + ["ac"] * 4 + ["c"] * 10, "South": ["ab"] * 2 + ["c"], None: ["bc", "bc", "b", "b"]}


@pytest.fixture
def split(market):
    rows = [(name, key, item) for name, each in SEGMENTS.items() for key, basket in enumerate(each) for item in basket]
    market.table("lines", "store text, basket integer, item text", rows).mine(by="store", min_count=1)
    return market


@pytest.mark.parametrize(
    ("typed", "name"), [("north", "north"), ("south", "South"), ("NULL", None)], ids=["exact", "case", "null"]
)
def test_reading_one_segment(split, cli, typed, name):
    counts = oracle.frequent(SEGMENTS[name], 1)
    itemsets = sqlmine.itemsets(split.path, segment=typed)
    assert {frozenset(each.items): each.count for each in itemsets} == counts
    rules = json.loads(cli("rules", split.path, "--segment", typed, "--format", "json")[1])
    assert {rule["segment"] for rule in rules} == {name}
    assert len(rules) == len(oracle.rules(counts, len(SEGMENTS[name]), Fraction("0.1")))


@pytest.mark.parametrize(("support", "lift"), [("0.3", "0"), ("0.5", "0"), ("0", "1.5"), ("0", "2"), ("0.2", "1")])
@pytest.mark.parametrize("limit", [None, 100])
def test_reading_thresholds_are_against_each_segments_own_baskets(split, support, lift, limit):
    itemsets, rules = set(), set()
    for name, baskets in SEGMENTS.items():
        counts = oracle.frequent(baskets, Fraction(support) * len(baskets))
        itemsets |= {(name, itemset) for itemset in counts}
        rules |= {(name, *rule) for rule in oracle.rules(counts, len(baskets), Fraction("0.1"), Fraction(lift))}
    found = sqlmine.rules(split.path, min_support=support, min_lift=lift if lift != "0" else None, limit=limit)
    assert {(r.segment, frozenset(r.antecedent), frozenset(r.consequent)) for r in found} == rules
    found = sqlmine.itemsets(split.path, min_support=support, limit=limit)
    assert {(each.segment, frozenset(each.items)) for each in found} == itemsets


def test_the_other_views_and_the_table_keep_segments_apart(split, cli):
    pairs = "select segment, count, confidence, lift from sqlmine_pairs where item = 'a' and other_item = 'b'"
    assert set(split.sql(pairs)) == {("north", 6, 0.6, 2.0), ("South", 2, 1.0, 1.5)}
    members = "select count(*) from sqlmine_rule_items as i join sqlmine_rules as r using (rule_id, segment)"
    assert split.value(members) == 2 * 6
    assert "segment" in cli("rules", split.path)[1]
    assert "segment" not in cli("rules", split.path, "--segment", "north")[1]


def test_a_segment_that_is_not_there(split, cli):
    status, _, message = cli("rules", split.path, "--segment", "nroth")
    assert status == 2 and 'Did you mean "north"?' in message
    split.mine(min_count=1)
    status, _, message = cli("itemsets", split.path, "--segment", "north")
    assert status == 2 and "without --by" in message


ORDERS = [  # store, day, aisle, items
    ("north", "2026-01-01", "x", "ab"),
    ("north", "2026-01-02", "x", "ab"),
    ("north", "2026-01-03", "x", "a"),
    ("north", "2026-01-03", "y", "cd"),
    ("south", "2026-01-02", "y", "c"),
    ("south", "2026-01-04", "y", "cd"),
    ("west", "2025-12-31", "x", "b"),
]
LAYOUTS = {
    "split": ({"item": "joined", "split": "|"}, "{}"),
    "slots": ({"item": ["slot1", "slot2"]}, "{}"),
    "one-hot": ({"one_hot": list("abcd")}, "{}"),
    "attributes": ({"attributes": list("abcd")}, "{}=1"),
}


@pytest.fixture(params=[*KINDS, "csv"])
def orders(request, tmp_path):
    """One row for each order, with its items in every wide layout."""
    names = ["store", "day", "aisle", "joined", "slot1", "slot2", *"abcd"]
    rows = [
        (*facts, "|".join(items), items[0], items[1:] or None, *("1" if each in items else None for each in "abcd"))
        for *facts, items in ORDERS
    ]
    if request.param != "csv":
        return Market(tmp_path, request.param).table("orders", " text, ".join(names) + " text", rows).path, "orders"
    with (tmp_path / "orders.csv").open("w", newline="") as file:
        csv.writer(file).writerows([names, *rows])
    return (tmp_path / "orders.csv",)


def by_segment(run):
    return {(each.segment, frozenset(each.items)): (each.count, each.support) for each in run.itemsets()}


def expected_by_segment(baskets, is_allowed=bool):
    return {
        (name, itemset): (count, count / len(each))
        for name, each in baskets.items()
        for itemset, count in oracle.frequent(each, 1).items()
        if is_allowed(itemset)
    }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_segments_and_periods_in_wide_layouts(orders, layout):
    options, spelling = LAYOUTS[layout]
    run = sqlmine.mine(*orders, by="store", time="day", since="2026-01-02", until="2026-01-04", min_count=1, **options)
    kept = {"north": ["ab", "a", "cd"], "south": ["c"]}
    kept = {name: [list(map(spelling.format, basket)) for basket in each] for name, each in kept.items()}
    assert by_segment(run) == expected_by_segment(kept)


def test_categories_of_split_items(orders):
    run = sqlmine.mine(*orders, item="joined", split="|", category="aisle", by="store", min_count=1)
    baskets = {}
    for store, _, aisle, items in ORDERS:
        baskets.setdefault(store, []).append([*items, f"aisle={aisle}"])
    is_unmixed = lambda itemset: len(itemset) == 1 or all(len(item) == 1 for item in itemset)  # noqa: E731
    assert by_segment(run) == expected_by_segment(baskets, is_unmixed)


def test_a_long_csv_with_every_row_fact(tmp_path):
    lines = ["1,a,007,x,2026-01-02", "1,c,007,y,2026-01-02", "1,a,7,x,2026-01-02", "2,a,7,x,2025-01-01"]
    (tmp_path / "lines.csv").write_text("\n".join(["basket,item,store,aisle,day", *lines]))
    facts = {"by": "store", "category": "aisle", "time": "day", "since": "2026-01-01"}
    run = sqlmine.mine(tmp_path / "lines.csv", basket="basket", item="item", min_count=1, **facts)
    baskets = {"007": [["a", "c", "aisle=x", "aisle=y"]], "7": [["a", "aisle=x"]]}
    kin = [{"a", "aisle=x"}, {"c", "aisle=y"}]
    assert by_segment(run) == expected_by_segment(baskets, lambda itemset: not any(pair <= itemset for pair in kin))


def test_a_note_says_when_a_segments_threshold_is_one_basket(market):
    rows = [
        (store, basket, item) for store, size in (("big", 20), ("tiny", 2)) for basket in range(size) for item in "ab"
    ]
    market.table("lines", "store text, basket integer, item text", rows)
    assert "--min-count" in market.mine(by="store", min_support="50%").notes[0]
    assert market.mine(by="store", min_support="51%").notes == ()
