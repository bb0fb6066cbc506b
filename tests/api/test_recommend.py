"""`recommend`, for one basket and for a table, against brute force."""

import json
import random
from collections import defaultdict
from fractions import Fraction

import oracle
import pytest
from markets import KINDS, Market

import sqlmine
from sqlmine.algorithms import offers

ITEMS = "abcdefg"
AISLES = {"a": "x", "b": "x", "c": "y", "d": "y", "g": "y"}
COLUMNS = "store text, basket integer, item text, aisle text"
CARTS = {"table": "carts", "basket": "basket", "item": "item"}
STORED = "select basket, rank, item from sqlmine_recommendations order by basket, rank"
CASES = {
    "plain": {},
    "wide": {"max_consequent": "all", "min_confidence": "0.3"},
    "segments": {"by": "store"},
    "categories": {"category": "aisle"},
    "antecedent": {"antecedent": ["a", "b"]},
    "consequent": {"consequent": ["c", "d"], "max_consequent": 2},
    "significance": {"significance": "1"},
    "lift": {"min_lift": "1.2", "max_length": 3},
    "together": {"by": "store", "category": "aisle", "antecedent": ["a", "e"], "max_consequent": 2},
}


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    return Market(tmp_path, request.param)


def offered(rules, total, held):
    """(item, confidence, lift) from the best offer on, and for each item the rules that may stand behind it."""
    scores = defaultdict(lambda: defaultdict(set))
    for (left, right), (n, a, c, *_) in rules.items():
        for item in right - held if left <= held else ():
            text = f"{', '.join(sorted(left))} => {', '.join(sorted(right))}"
            scores[item][Fraction(n, a), Fraction(n * total, a * c)].add(text)
    best = {item: max(each) for item, each in scores.items()}
    ranked = sorted(best, key=lambda item: (-best[item][0], -best[item][1], item))
    return [(item, *map(float, best[item])) for item in ranked], {item: scores[item][best[item]] for item in best}


def assert_offers(found, rules, total, held, limit=None):
    expected, behind = offered(rules, total, held)
    assert [(item, confidence, lift) for item, _, confidence, lift in found] == expected[:limit]
    assert all(rule in behind[item] for item, rule, *_ in found)


@pytest.mark.parametrize("case", CASES)
def test_offers_are_those_of_brute_force(market, monkeypatch, case):
    dice, options = random.Random(case + market.kind), CASES[case]
    by, has_aisles = options.get("by"), "category" in options
    monkeypatch.setattr(offers, "_PART_LINES", 50)

    def with_aisles(items):
        return set(items) | {f"aisle={AISLES[item]}" for item in items if has_aisles and item in AISLES}

    rows, baskets = [], defaultdict(list)
    for store, size in (("north", 80), (None, 30)):
        habits = [dice.sample(ITEMS[:-1], dice.randint(2, 3)) for _ in range(3)]
        for number in range(size):
            items = dice.choice(habits) + dice.sample(ITEMS[:-1], dice.randint(0, 2)) + list(ITEMS) * (not rows)
            rows += [(store, size * 100 + number, item, AISLES.get(item)) for item in items]  # g is never frequent
            baskets[store if by else None].append(with_aisles(items))
    market.table("lines", COLUMNS, rows).mine(min_count=3, **options)
    kin = [frozenset([item, f"aisle={aisle}"]) for item, aisle in AISLES.items()]
    named = {side: set(options[side]) for side in ("antecedent", "consequent") if side in options}
    plain = {name: value for name, value in options.items() if name not in ("by", "category")} | named
    books = {name: (oracle.mined(each, kin, min_count=3, **plain)[2], len(each)) for name, each in baskets.items()}

    stores = ["north", None, "unknown"] if by else [None]
    carts = {(store, n): dice.sample(ITEMS + "z", dice.randint(1, 5)) for store in stores for n in range(20)}
    market.table("carts", COLUMNS, [(*key, item, None) for key, items in carts.items() for item in items])
    scored = sqlmine.recommend(market.path, limit=3, **CARTS)
    stored = market.sql(
        "select o.segment, basket, item, rule, o.confidence, o.lift from sqlmine_recommendations as o "
        "left join sqlmine_rules using (run_id, rule_id) order by rank"
    )
    assert scored.basket_count == len(carts) and scored.recommendation_count == len(stored) > 0
    for (store, number), items in carts.items():
        found = [row[2:] for row in stored if row[:2] == (store, str(number))]
        assert_offers(found, *books.get(store, ({}, 0)), with_aisles(items), limit=3)
        if number < 2 and store in books:
            segment = by and (store or "NULL")
            found = list(sqlmine.recommend(market.path, *items, segment=segment))
            assert_offers(found, *books[store], with_aisles(items))


def test_ties_go_by_lift_and_then_by_name(market, cli):
    market.baskets(["xzba", "xzba", "a"]).mine(min_count=1)
    status, printed, _ = cli("recommend", market.path, "x", "--format", "csv")
    assert status == 0
    assert printed.splitlines() == [
        "item,rule,confidence,lift",
        "b,x => b,1.0,1.5",
        "z,x => z,1.0,1.5",
        "a,x => a,1.0,1.0",
    ]
    assert [offer.item for offer in sqlmine.recommend(market.path, ["x", "b"], limit=1)] == ["z"]


def test_an_unknown_item_is_named_and_the_others_still_count(market, cli):
    market.baskets([["flour", "sugar"], ["tea", "milk"]]).mine(min_count=1)
    status, printed, message = cli("recommend", market.path, "fluor", "tea")
    assert status == 0 and "tea => milk" in printed and "sugar" not in printed
    assert 'Did you mean "flour"?' in message


@pytest.mark.parametrize("baskets", [["a", "b"], []], ids=["no rule", "no basket"])
def test_without_rules_nothing_is_offered(market, cli, baskets):
    market.baskets(["ab"]).baskets(["a"], "carts").mine(min_count=1).recommend(**CARTS)
    market.baskets(baskets).mine(min_count=1, force=True)
    status, _, message = cli("recommend", market.path, "a")
    assert status == 0 and "No rule offers" in message
    scored = sqlmine.recommend(market.path, **CARTS)
    assert (scored.basket_count, scored.recommendation_count, market.sql(STORED)) == (1, 0, [])


def test_an_empty_table_of_baskets(market):
    run = market.baskets(["ab"]).baskets([], "carts").mine(min_count=1)
    assert (run.recommend(**CARTS).basket_count, market.sql(STORED)) == (0, [])


def test_a_composite_key_is_a_json_array(market, cli):
    market.baskets(["ab", "cd"]).mine(min_count=1)
    market.table("carts", "till integer, receipt text, item text", [(1, "11", "a"), (11, "1", "c"), (None, "1", "a")])
    arguments = ("--table", "carts", "--basket", "till", "--basket", "receipt", "--item", "item")
    status, _, message = cli("recommend", market.path, *arguments)
    assert status == 0 and "2 baskets" in message
    assert {item: json.loads(key) for key, _, item in market.sql(STORED)} == {"b": ["1", "11"], "d": ["11", "1"]}


def test_items_are_read_as_the_run_read_them(market):
    market.baskets([["Milk", "Tea"], ["Milk", "Tea"], ["milk", "tea"]]).mine(min_count=1, ignore_case=True)
    assert [offer.item for offer in sqlmine.recommend(market.path, " MILK")] == ["Tea"]
    market.baskets([["MILK "], ["milk", "TEA"]], "carts")
    sqlmine.recommend(market.path, **CARTS)
    assert market.sql(STORED) == [("0", 1, "Tea")]


def test_ignore_case_on_a_run_that_kept_cases_apart(market):
    market.baskets([["Milk", "tea"], ["milk", "jam"]]).baskets([["MILK"]], "carts").mine(min_count=1)
    assert [offer.item for offer in sqlmine.recommend(market.path, "milk")] == ["jam"]
    assert [offer.item for offer in sqlmine.recommend(market.path, "milk", ignore_case=True)] == ["jam", "tea"]
    assert sqlmine.recommend(market.path, **CARTS).recommendation_count == 0
    assert sqlmine.recommend(market.path, ignore_case=True, **CARTS).recommendation_count == 2


def test_awkward_and_numeric_items(market):
    items = ["O'Brien", "salt, coarse", "a => b", "{{ 7*7 }}", "%s", ":name", "牛奶"]
    market.baskets([items]).mine(min_count=1, max_length=2)
    assert [offer.item for offer in sqlmine.recommend(market.path, *items[:4])] == sorted(items[4:])
    assert [offer.item for offer in sqlmine.recommend(market.path, *items[4:])] == sorted(items[:4])
    market.table("lines", "basket integer, item integer", [(1, 7), (1, 8), (2, 7)]).mine(min_count=1)
    assert [offer.item for offer in sqlmine.recommend(market.path, 7)] == ["8"]
    sqlmine.recommend(market.path, **CARTS | {"table": "lines"})
    assert market.sql(STORED) == [("2", 1, "8")]


def test_baskets_from_a_query_a_wide_table_and_another_file(market, tmp_path):
    run = market.baskets(["ab", "cd"]).mine(min_count=1)
    run.recommend(query="select * from lines", where="item in ('a', 'd')", basket="basket", item="item")
    assert market.sql(STORED) == [("0", 1, "b"), ("1", 1, "c")]
    market.table("carts", "id text, items text", [("one", "a|c")])
    run.recommend(table="carts", basket="id", item="items", split="|")
    assert market.sql(STORED) == [("one", 1, "b"), ("one", 2, "d")]
    (tmp_path / "carts.csv").write_text("id,item\n007,b\n")
    run.recommend(source=tmp_path / "carts.csv", basket="id", item="item")
    assert market.sql(STORED) == [("007", 1, "a")]


def test_one_segments_rules_for_every_basket(market, cli):
    rows = [("north", 1, "a", None), ("north", 1, "b", None), ("south", 1, "a", None), ("south", 1, "c", None)]
    run = market.table("lines", COLUMNS, rows).baskets(["a"], "carts").mine(by="store", min_count=1)
    status, _, message = cli("recommend", market.path, "a")
    assert status == 2 and "--segment" in message
    with pytest.raises(sqlmine.UsageError, match="store"):
        run.recommend(**CARTS)
    run.recommend(segment="south", **CARTS)
    assert market.sql("select segment, item from sqlmine_recommendations") == [("south", "c")]


def test_recommendations_stay_with_their_run_until_scored_again(market):
    first = market.baskets(["ab"]).baskets(["a"], "carts").mine(min_count=1, keep=1)
    first.recommend(**CARTS)
    market.baskets(["ac"])
    market.mine(min_count=1, job="other").recommend(**CARTS)
    for _ in range(3):
        last = market.mine(min_count=1, keep=1)
    query = "select job, item, rule from sqlmine_recommendations join sqlmine_rule_history using (job, run_id, rule_id)"
    assert set(market.sql(query)) == {("lines", "b", "a => b"), ("other", "c", "a => c")}
    assert set(market.column("select run_id from sqlmine_runs where job = 'lines'")) == {first.run_id, last.run_id}
    last.recommend(**CARTS)
    assert sorted(market.sql(query)) == [("lines", "c", "a => c"), ("other", "c", "a => c")]
    assert first.run_id not in market.column("select run_id from sqlmine_runs")


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "a --table lines --basket basket --item item",
        "a --where true",
        "a --limit 0",
        "a --segment north",
        "a --job nobody",
        "--table lines --basket basket --item item --by basket",
        "--table lines --basket basket --item nothing",
        "--table nowhere --basket basket --item item",
    ],
)
def test_wrong_calls(shop, cli, arguments):
    shop.baskets(["ab"]).mine(min_count=1)
    status, printed, message = cli("recommend", shop.path, *arguments.split())
    assert (status, printed) == (2, "") and message.startswith("Error: ")
