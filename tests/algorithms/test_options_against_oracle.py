"""Automatic support, significance, constraints, segments and categories, alone and together."""

import json
import random
from collections import defaultdict
from itertools import combinations

import oracle
import pytest

ITEMS = ["ale", "apple", "a*", "bread", "bun", "cheese", "cream"]
AISLES = {"ale": "drink", "apple": "fruit", "bread": "bakery", "bun": "bakery", "cheese": "dairy", "cream": "dairy"}
FLOORS = {"drink": "up", "fruit": "down", "bakery": "down", "dairy": "up"}
METHODS = [
    {},
    {"dense_items": 0, "most_giants": 0},
    {"dense_items": 0, "most_giants": 9, "giant_load": 0, "trusted_growth": 100},
    {"dense_items": 0, "exact_slots": 0, "most_slots": 7, "giant_length": 4, "trusted_growth": 0},
    {"part_lines": 60, "batch_pairs": 150, "batch_joins": 30, "look_ahead_work": 0},
    {"dense_items": 0, "part_lines": 90, "batch_joins": 30, "look_ahead_work": 0},
]
CHOICES = {
    "top_itemsets": [1, 3, 8, 20, 60],
    "min_support": ["0.1", "0.25"],
    "significance": ["0.05", "1"],
    "antecedent": [["bread"], ["b*", "ale"], ["a*"]],
    "consequent": [["cheese"], ["c*", "bun"], ["bread"]],
    "exclude": [["apple"], ["cr*"]],
    "by": ["shop"],
    "category": [["aisle"], ["aisle", "floor"]],
    "min_lift": ["1.1"],
    "max_length": [1, 2, 3],
    "max_consequent": [2, "all"],
}


def rows_of(dice):
    """Baskets with a few habits in them, so that some rules are significant. Keys restart in each shop."""
    rows = [{"basket": 0, "shop": "north", "item": item} for item in ITEMS]
    for shop, size in (("north", 70), ("south", 25), (None, 6)):
        habits = [dice.sample(ITEMS, dice.randint(2, 3)) for _ in range(3)]
        for basket in range(1, size):
            items = dice.choice(habits) + dice.sample(ITEMS, dice.choice([0, 0, 0, 1, 2]))
            rows += [{"basket": basket, "shop": shop, "item": item} for item in items]
    return [row | {"aisle": AISLES.get(row["item"]), "floor": FLOORS.get(AISLES.get(row["item"]))} for row in rows]


def expected(rows, by=None, algorithm=None, category=(), exclude=(), antecedent=None, consequent=None, **options):
    segments, kin = defaultdict(lambda: defaultdict(set)), set()
    for row in rows:
        chain = [row["item"], *(f"{column}={row[column]}" for column in category if row[column])]
        kin |= set(map(frozenset, combinations(chain, 2)))
        segments[row[by] if by else None][row["basket"]] |= set(chain)
    items = set(ITEMS).union(*kin)
    absent = oracle.meant(exclude, items)
    named = [names and oracle.meant(names, items) for names in (antecedent, consequent)]
    return {
        name: (len(baskets), *oracle.mined([basket - absent for basket in baskets.values()], kin, *named, **options))
        for name, baskets in segments.items()
    }


def assert_as_oracle(shop, rows, options):
    shape = json.dumps([dict.fromkeys(rows[0], "varchar")])
    shop.sql(f"create table lines as select unnest(from_json(?, '{shape}'), recursive := true)", json.dumps(rows))
    run = shop.mine(**options)
    segments = shop.sql("select segment, basket_count, min_count from sqlmine_segments")
    itemsets = shop.sql("select segment, items, count, is_closed, is_maximal, is_generator from sqlmine_itemsets")
    counts = "count, antecedent_count, consequent_count"
    rules = shop.sql(f"select segment, antecedent, consequent, {counts}, is_redundant, p_value from sqlmine_rules")
    right = expected(rows, **options)
    assert {row[0]: row[1:] for row in segments} == {name: each[:2] for name, each in right.items()}
    for name, (_, _, right_itemsets, right_rules) in right.items():
        assert {frozenset(row[1]): row[2:] for row in itemsets if row[0] == name} == right_itemsets
        found = {(frozenset(row[1]), frozenset(row[2])): row[3:] for row in rules if row[0] == name}
        assert {rule: facts[:-1] for rule, facts in found.items()} == {r: f[:-1] for r, f in right_rules.items()}
        for rule, (*_, p_value) in right_rules.items():
            assert found[rule][-1] == (p_value and pytest.approx(float(p_value), rel=1e-9, abs=0))
    assert len(itemsets) == run.itemset_count == sum(len(each[2]) for each in right.values())
    assert len(rules) == run.rule_count == sum(len(each[3]) for each in right.values())


@pytest.mark.parametrize(("option", "value"), [(name, value) for name in CHOICES for value in CHOICES[name]], ids=str)
def test_each_option_alone(shop, option, value):
    threshold = {} if option == "top_itemsets" else {"min_count": 3}
    assert_as_oracle(shop, rows_of(random.Random(option)), threshold | {option: value})


@pytest.mark.parametrize("seed", range(120))
def test_options_together(shop, force, seed):
    dice = random.Random(seed)
    options = {name: dice.choice(values) for name, values in CHOICES.items() if dice.random() < 0.4}
    if "top_itemsets" in options:
        options.pop("min_support", None)
    elif dice.random() < 0.7:
        options["min_count"] = dice.randint(2, 6)
    force(**METHODS[seed % len(METHODS)])
    assert_as_oracle(shop, rows_of(dice), options)


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("algorithm", ["pincer", "partition", "dic", "fp-growth"])
def test_options_together_in_each_algorithm(shop, force, algorithm, seed):
    dice = random.Random(f"{algorithm}{seed}")
    options = {name: dice.choice(values) for name, values in CHOICES.items() if dice.random() < 0.3}
    options.pop("top_itemsets", None)
    force(least_sample_count=1 + seed % 2, batch_paths=[10**6, 100][seed % 5 == 0], **METHODS[seed % len(METHODS)])
    assert_as_oracle(shop, rows_of(dice), options | {"min_count": dice.randint(2, 6), "algorithm": algorithm})


def test_automatic_support_where_the_probes_take_fewer_parts_than_the_run(shop, force):
    rows = rows_of(random.Random(1))
    force(dense_items=5, part_lines=len(rows) - 1)
    assert_as_oracle(shop, rows, {"top_itemsets": 8})
