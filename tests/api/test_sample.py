import pytest
from shops import Shop

import sqlmine

# The habits of sql/demo/order_lines.sql whose chance is above the demo's least confidence.
PLANTED = {
    "spaghetti => tomato sauce": 0.65,
    "gin => tonic water": 0.8,
    "tortilla chips => salsa": 0.6,
    "nappies => baby wipes": 0.7,
    "cereal => milk": 0.6,
    "flour => sugar": 0.55,
    "eggs, flour => baking powder": 0.75,
    "mozzarella, tomatoes => basil": 0.8,
    "charcoal => burger buns": 0.65,
}
WEAKLY_PLANTED = {"parmesan", "limes", "bread", "butter"}


def test_the_demo_finds_its_planted_rules_and_invents_none(shop):
    sqlmine.demo(shop.path)
    found = {rule.rule: rule for rule in sqlmine.rules(shop.path)}
    for text, chance in PLANTED.items():
        assert found[text].confidence == pytest.approx(chance, abs=0.15)
        assert not found[text].is_redundant
    habitual = {item for text in PLANTED for item in text.replace(" =>", ",").split(", ")}
    assert {rule.consequent[0] for rule in found.values() if rule.lift > 3} <= habitual | WEAKLY_PLANTED


def test_the_shop_is_the_same_each_time(shop, tmp_path):
    other = Shop(tmp_path / "other.duckdb")
    sqlmine.demo(shop.path)
    sqlmine.demo(other.path)
    assert shop.sql("from order_lines") == other.sql("from order_lines")


def test_the_command_can_be_repeated_and_its_query_runs(shop, cli):
    first, (status, out, err) = cli("demo", shop.path), cli("demo", shop.path)
    assert (status, out) == first[:2]
    assert status == 0 and "=>" in out
    (query,) = [line for line in err.splitlines() if line.strip().startswith("select")]
    assert len(shop.sql(query)) == 10


def test_the_demo_leaves_the_users_file_alone(shop):
    before = shop.baskets(["ab"]).path.read_bytes()
    with pytest.raises(sqlmine.UsageError, match="not the sample shop"):
        sqlmine.demo(shop.path)
    assert shop.path.read_bytes() == before


def test_the_demo_asks_for_a_new_file_in_place_of_one_of_another_kind(tmp_path):
    (file := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(sqlmine.UsageError, match="Name a new file"):
        sqlmine.demo(file)
    assert file.read_text() == "mine"
