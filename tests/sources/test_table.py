"""Naming what to read: tables, views, columns, --query and --where."""

import pytest

import sqlmine

ALL = {"a": 3, "b": 2, "a,b": 2}


@pytest.fixture
def shop(shop):
    return shop.baskets(["ab", "ab", "a"])


def test_awkward_names(shop):
    shop.sql('create table "Order Details" as select basket as "group", item as "a""b" from lines')
    run = shop.mine("Order Details", basket="group", item='a"b', min_count=1)
    assert (run.job, shop.counts()) == ("Order Details", ALL)


def test_names_in_another_letter_case_are_the_same_job(shop):
    run = shop.mine("LINES", basket="Basket", item="ITEM", min_count=1)
    assert (run.job, shop.counts()) == ("lines", ALL)


@pytest.mark.parametrize("name", ["sales.lines", "SALES.Lines", '"sales"."lines"', "shop.sales.lines"])
def test_a_table_in_a_schema(shop, name):
    shop.sql("create schema sales; create table sales.lines as select 1 as basket, 'z' as item")
    assert (shop.mine(name, min_count=1).job, shop.counts()) == ("sales.lines", {"z": 1})


def test_a_view(shop):
    shop.sql("create view recent as from lines where basket > 0")
    shop.mine("recent", min_count=1)
    assert shop.counts() == {"a": 2, "b": 1, "a,b": 1}


@pytest.mark.parametrize(
    "query",
    [
        "select * from lines",
        "from lines;",
        "from lines -- all of them",
        "from shop.main.lines; -- é",
        "with items as (from lines) from items where item not in (':name', '{{ x }}', '%s', '?', ';')",
    ],
)
def test_a_query(shop, query):
    assert (shop.mine(None, query=query, min_count=1).job, shop.counts()) == ("query", ALL)


def test_where_sets_the_number_of_baskets(shop):
    run = shop.mine(where="basket = 0 or basket in (select max(basket) from lines) -- two", min_support="100%")
    assert (run.basket_count, shop.counts()) == (2, {"a": 2})


def test_where_filters_a_query(shop):
    shop.mine(None, query="select *, basket * 2 as twice from lines", where="twice = 4", min_count=1)
    assert shop.counts() == {"a": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"table": "line"}, 'Did you mean "lines"'),
        ({"table": None}, "Its tables and views: lines"),
        ({"item": "itme"}, 'Did you mean "item"'),
        ({"basket": "order"}, "Its columns: basket, item"),
        ({"item": "basket"}, "both --basket and --item"),
        ({"query": "from lines"}, "not both"),
        ({"table": None, "query": "selec 1"}, "--query"),
        ({"table": None, "query": "delete from lines"}, "--query"),
        ({"table": None, "query": "from lines; drop table lines"}, "--query"),
        ({"where": "price > 1"}, "--where"),
        ({"where": "true); drop table lines; select (1"}, "--where"),
    ],
)
def test_a_wrong_call_changes_nothing(shop, options, message):
    with pytest.raises(sqlmine.UsageError, match=message):
        shop.mine(min_count=1, **options)
    assert shop.sql("show tables") == [("lines",)]
    assert shop.value("select count(*) from lines") == 5


def test_a_value_that_the_query_cannot_convert_is_a_fault_of_the_data(shop, cli):
    status, _, err = cli(*shop.arguments("--min-count", 1, "--where", "item::integer > 0"))
    assert status == 1
    assert "Conversion" in err and "Traceback" not in err
