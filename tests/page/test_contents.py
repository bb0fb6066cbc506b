"""What the page says, for each kind of run and of store."""

from itertools import combinations

import pytest
from markets import KINDS, Market
from pages import SHOP, expected, sides, worth

import sqlmine
from sqlmine.page import contents


def test_one_rule_in_words(market, reported):
    """Sugar is in 4 of 20 baskets, and in 3 of the 4 with flour."""
    market.baskets([["flour", "sugar"]] * 3 + [["flour"], ["sugar"]] + [["tea"]] * 15)
    market.mine(min_count=3, consequent="sugar")
    page = reported(market)
    assert page.text("#about").startswith("20 baskets of 3 items from lines gave 1 rule. Mined on ")
    assert page.texts("#headlines li") == ["Of 4 baskets with flour, 3 also had sugar (75%): 3.8 times the usual rate."]
    assert page.texts("#rules td") == ["flour", "sugar", "3", "15.0%", "75.0%", "3.75", "11.0%", "3.20"]
    assert page.tab.locator("#scatter .point").count() == 1
    assert not any(map(page.tab.is_visible, ("#left-out", "#segment", "#changes")))


def test_headlines_are_not_variations_on_one_rule(market, reported):
    """The six best rules would be among a, b and c. With ten other pairs, only the best of each pair is told."""
    others = [[f"left {number}", f"right {number}"] for number in range(10)]
    market.baskets([*["abc"] * 20, *["ab", "ac", "bc"] * 4, *others * 3]).mine(min_count=3)
    told = [
        set(line.locator(".item").all_text_contents()) for line in reported(market).tab.locator("#headlines li").all()
    ]
    assert len(told) == 10 and told[0] <= set("abc")
    assert all(len(one & other) < 2 for one, other in combinations(told, 2))


@pytest.mark.parametrize(
    ("baskets", "options", "why"),
    [(["a", "b"], {}, "lower --min-support"), (["ab"], {"maximal": True}, "--maximal"), ([], {}, "no baskets")],
)
def test_a_run_without_rules_says_why(market, reported, baskets, options, why):
    market.baskets(baskets).mine(min_count=1, **options)
    page = reported(market)
    assert why in page.text("#no-headlines")
    assert not any(map(page.tab.is_visible, ("#rules", "#filters", "#basket", "#scatter")))


@pytest.mark.parametrize("redundant", [-20, 20])
def test_the_limit_keeps_the_best_and_says_what_is_left_out(market, reported, redundant):
    rules = expected(SHOP)
    limit = sum(not rule["is_redundant"] for rule in rules.values()) + redundant
    market.baskets(SHOP).mine(min_count=3)
    page = reported(market, limit=limit)
    page.tab.check("#redundant")

    def ranked(rules):
        return sorted((rule["is_redundant"], round(-worth(rule), 9)) for rule in rules)

    assert ranked(rules[key] for key in page.rows()) == ranked(rules.values())[:limit]
    assert f"best {limit} rules and leaves out {len(rules) - limit}." in page.text("#left-out")
    assert "sqlmine rules shop.duckdb --job lines --format csv" in page.text("#left-out")


def test_the_basket_offers_what_the_oracle_and_recommend_do(market, reported):
    """The one pot of honey is in no rule, but its category is."""
    aisles = {"flour": "baking", "sugar": "baking", "jam": "spreads", "honey": "spreads"}
    baskets = [*SHOP, {"honey"}]
    lines = [(key, item, aisles.get(item)) for key, basket in enumerate(baskets) for item in basket]
    market.table("lines", "basket integer, item text, aisle text", lines)
    market.mine(min_count=3, category="aisle", max_consequent=2)

    def with_aisles(items):
        return {*items, *(f"aisle={aisles[item]}" for item in items if item in aisles)}

    rules = {
        (left, right): rule
        for (left, right), rule in expected(list(map(with_aisles, baskets)), max_consequent=2).items()
        if not any(f"aisle={aisles.get(item)}" in left | right for item in left | right)
    }
    page, items = reported(market), []
    for item in ("honey", "flour", "tea"):
        items.append(item)
        page.pick("#add", item)
        if page.tab.is_visible("#more-offers"):
            page.tab.click("#more-offers")
        held = with_aisles(items)
        offers = sorted(
            (-rule["confidence"], -rule["lift"], offer)
            for (left, right), rule in rules.items()
            for offer in right - held
            if left <= held
        )
        wanted = list(dict.fromkeys(offer for *_, offer in offers))
        assert page.texts("#offers strong") == wanted == [each.item for each in sqlmine.recommend(market.path, items)]
        assert wanted and f"({-offers[0][0]:.0%})" in page.texts("#offers p")[0]


@pytest.mark.parametrize("kind", KINDS)
def test_segments_and_what_changed_in_them(tmp_path, reported, kind):
    market = Market(tmp_path, kind)
    before = {"north": SHOP[:40], None: SHOP[40:60], "shut": ["ab"] * 3}
    now = {"north": SHOP[5:45], None: SHOP[40:60]}
    for shops in (before, now):
        lines = [(key, item, shop) for shop in shops for key, basket in enumerate(shops[shop]) for item in basket]
        market.table("lines", "basket integer, item text, shop text", lines).mine(min_count=3, by="shop")
    page = reported(market)
    page.tab.check("#redundant")
    assert [text.partition(" (")[0] for text in page.texts("#segment option")] == ["north", "(no value)", "shut"]
    for place, shop in enumerate(before):
        page.tab.select_option("#segment", index=place)
        old, new = expected(before[shop]), expected(now.get(shop, []))
        assert set(page.rows()) == new.keys()
        assert page.text("#scope").startswith(f"{len(now.get(shop, []))} baskets.")
        moved = {
            key for key in old.keys() & new if any(old[key][name] != new[key][name] for name in ("confidence", "lift"))
        }
        assert ("No rule has changed" in page.text("#changes")) == (shop is None)
        for change, wanted in {"new": new.keys() - old, "gone": old.keys() - new, "changed": moved}.items():
            if wanted:
                page.tab.get_by_role("button", name=f"{len(wanted)} {change}", exact=True).click()
                rows = page.rows("#moves", "#more-changes")
                assert set(rows) == wanted
                moves = [
                    abs(new.get(key, {}).get("confidence", 0) - old.get(key, {}).get("confidence", 0)) for key in rows
                ]
                assert moves == pytest.approx(sorted(moves, reverse=True))


def test_segments_share_the_limit_and_each_cut_is_told(market, reported, monkeypatch):
    monkeypatch.setattr(contents, "MOST_SEGMENTS", 2)
    monkeypatch.setattr(contents, "MOST_PAIRS", 3)
    shops = {"large": SHOP, "middle": SHOP[:30], "small": SHOP[:20]}
    lines = [(key, item, shop) for shop in shops for key, basket in enumerate(shops[shop]) for item in basket]
    market.table("lines", "basket integer, item text, shop text", lines).mine(min_count=3, by="shop")
    page = reported(market, limit=8)
    assert f"leaves out {sum(len(expected(each)) for each in shops.values()) - 8}." in page.text("#left-out")
    assert "leaves out 1 segment" in page.text("#scope") and "did not fit" in page.text("#heatmap-note")
    for place, shop in enumerate(("large", "middle")):
        page.tab.select_option("#segment", index=place)
        assert [line["segment"] for line in page.saved()] == [shop] * 4
    written = sqlmine.report(market.path, output=market.path.with_name("small.html"), segment="small")
    assert (written.rule_count, written.left_out) == (len(expected(shops["small"])), 0)


def test_fuzzy_ratios_are_not_made_from_rounded_counts(market, reported):
    """A value's memberships add up to 1, so the confidences of `tag => each term` do. Six rows have the tag a."""
    market.table("lines", "age integer, tag text", [(age, "ab"[age % 7 > 0]) for age in range(41)])
    market.mine(basket=None, item=None, attributes="tag", fuzzy="age", min_count=1, min_confidence=0)
    page = reported(market)
    lines = [line for line in page.saved() if sides(line)[0] == {"tag=a"}]
    assert sum(float(line["confidence"]) for line in lines) == pytest.approx(1, abs=0.02)
    assert any(abs(float(line["confidence"]) - int(line["count"]) / 6) > 0.02 for line in lines)
    assert "counts are rounded" in page.text("#about")


def test_a_basket_with_one_term_of_a_column_is_offered_no_other(market, reported):
    market.table("people", "age integer, item text", [(20, "skates")] * 5 + [(70, "cane")] * 5)
    sqlmine.mine(market.path, "people", item="item", bins="age=2", min_count=2)
    page = reported(market)
    page.pick("#add", "skates")
    assert page.texts("#offers strong") == ["age=(-inf, 70)"]
    page.pick("#add", "age=[70, inf)")
    assert page.texts("#offers strong") == ["cane"]
