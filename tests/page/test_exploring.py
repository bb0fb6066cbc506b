"""A reader filters, sorts, clicks and saves. Every page is also checked for errors and requests, in conftest.py."""

import re
from collections import Counter

import pytest
from pages import HOSTILE, SHOP, expected, sides, worth

import sqlmine

RULES = expected(SHOP)
USEFUL = {key: rule for key, rule in RULES.items() if not rule["is_redundant"]}


def holding(*items):
    return {(left, right) for left, right in USEFUL if {*items} <= left | right}


def test_each_filter_narrows_the_table_and_the_charts(visit, shop_report):
    page = visit(shop_report)
    tab = page.tab
    assert set(page.rows()) == USEFUL.keys() < RULES.keys()
    tab.check("#redundant")
    assert set(page.rows()) == RULES.keys()

    def check(passes):
        wanted = {key for key, rule in RULES.items() if passes(*key, rule)}
        assert 0 < len(wanted) < len(RULES)
        assert set(page.rows()) == wanted
        assert page.drawn().tab.locator("#scatter .point").count() == len(wanted)
        drawn = {*page.texts("#network .textpoint"), *page.texts("#heatmap .ytick")}
        assert drawn and drawn <= {item for left, right in wanted for item in left | right}
        tab.click("#clear")

    tab.fill("#search", "SÜG ou")
    check(lambda left, right, _: {"sugar", "flour"} <= left | right)
    for side, place in (("antecedent", 0), ("consequent", 1)):
        page.pick("#item", "tea")
        tab.select_option("#side", side)
        check(lambda *rule, place=place: "tea" in rule[place])
    tab.select_option("#size", label="3 items")
    check(lambda *rule: rule[2]["size"] == 3)
    tab.fill("#min-support", "7")  # 0.07 * 100 is above 7
    check(lambda *rule: rule[2]["count"] >= 7)
    tab.fill("#min-confidence", "62.5")
    check(lambda *rule: rule[2]["confidence"] >= 0.625)
    tab.fill("#min-lift", "2.5")
    check(lambda *rule: rule[2]["lift"] >= 2.5)

    tab.fill("#search", "caviar")
    assert page.drawn().rows() == []
    assert page.text("#no-rules") == page.text("#scatter-empty") == "No rule passes these filters."


def test_sorting_and_saving(visit, shop_report):
    page = visit(shop_report)
    page.tab.fill("#min-lift", "1")
    passing = {key: rule for key, rule in USEFUL.items() if rule["lift"] >= 1}
    for is_descending in (True, False):
        page.tab.click("[data-sort=confidence] button")
        saved = page.saved()  # the first time, most rows are not on show
        assert list(map(sides, saved)) == page.rows()
        confidences = sorted((rule["confidence"] for rule in passing.values()), reverse=is_descending)
        assert [passing[key]["confidence"] for key in page.rows()] == confidences
    for line in saved:
        for name in ("count", "support", "confidence", "lift", "leverage", "conviction"):
            assert (float(line[name]) if line[name] else None) == pytest.approx(passing[sides(line)][name])
    page.tab.click("[data-sort=confidence] button")
    merits = [worth(passing[key]) for key in page.rows()]
    assert merits == pytest.approx(sorted(map(worth, passing.values()), reverse=True))


def test_a_click_on_any_chart_filters_the_page(visit, shop_report):
    page = visit(shop_report)
    tab = page.tab

    def check(*items):
        page.click()
        tab.wait_for_selector("#chosen li")
        assert set(page.texts("#chosen li")) == {*items}
        assert set(page.rows()) == holding(*items)
        tab.click("#clear")
        page.drawn()

    assert page.hover_text(tab.locator("#network .textpoint", has_text="sugar")) == "sugar: in 25 baskets"
    check("sugar")
    for axis in "xy":
        page.point_at(tab.locator(f"#heatmap .{axis}tick text", has_text="jam"))
        check("jam")
    said = page.hover_text(tab.locator("#scatter .point").last)
    check(*{item for basket in SHOP for item in basket if item in said})

    row, column = (tab.locator(f"#heatmap .{axis}tick text").nth(place) for axis, place in (("y", 0), ("x", 3)))
    page.point_at(row)
    counts = Counter(item for basket in SHOP for item in basket)
    order = sorted(counts, key=lambda item: (-counts[item], item))
    assert page.texts("#heatmap .ytick") == order and column.text_content() == order[3]
    box = tab.locator("#heatmap .nsewdrag").bounding_box()
    tab.mouse.move(box["x"] + box["width"] * 3.5 / len(order), box["y"] + box["height"] * 0.5 / len(order))
    together = sum({order[0], order[3]} <= basket for basket in SHOP)
    assert f"in {together} baskets" in tab.locator("#heatmap .hovertext").text_content()
    check(order[0], order[3])


def test_it_works_by_keyboard_and_measures_explain_themselves(visit, shop_report):
    page = visit(shop_report)
    tab, keys = page.tab, page.tab.keyboard
    tab.focus("nav a:last-child")
    keys.press("Tab")
    keys.press("Enter")
    assert page.texts("#chosen li") == page.texts("#headlines .item")[:1]
    keys.press("Tab")
    keys.press("Enter")
    assert page.texts("#chosen li") == []
    tab.focus("#item")
    for key in ("j", "ArrowDown", "Enter"):
        keys.press(key)
    assert page.texts("#chosen li") == ["jam"]

    tab.focus("[data-sort=confidence] button")
    keys.press("Tab")
    assert "usual rate" in page.text("#tip") and tab.is_visible("#tip")
    keys.press("Escape")
    assert not tab.is_visible("#tip")
    keys.press("Enter")
    assert tab.get_attribute("[data-sort=lift]", "aria-sort") == "descending"
    tab.hover("[data-sort=support]")
    assert "share of all baskets" in page.text("#tip") and tab.is_visible("#tip")


def test_items_are_text_everywhere(market, reported):
    """Each name is in three baskets with the next, so all are in the network."""
    pairs = list(zip(HOSTILE, [*HOSTILE[1:], HOSTILE[0]], strict=True))
    market.baskets(pairs * 3).mine(min_count=3, job="</title><i>")
    page = reported(market)
    assert page.tab.title().endswith("</title><i>") and page.text("h1").endswith("</title><i>")
    assert set(page.rows()) == expected(pairs * 3).keys() == set(map(sides, page.saved()))
    assert set(page.texts("#headlines .item")) == set(page.texts("#heatmap .ytick")) == set(HOSTILE)
    assert set(page.texts("#network .textpoint")) == set(HOSTILE)
    for name in HOSTILE[:4]:
        label = page.tab.locator("#network .textpoint", has_text=name)
        assert page.hover_text(label) == f"{name}: in 6 baskets"
        page.tab.mouse.move(0, 0)
        page.tab.wait_for_selector(".hovertext", state="detached")
    page.pick("#add", "$x$")
    assert set(page.texts("#offers strong")) == {"<b>bold</b>", "&amp; %{x}"}
    assert {line["rule"] for line in page.saved() if line["antecedent"] == '["=1+1"]'} == {
        "'=1+1 => 007",
        '\'=1+1 => a, "b"',
    }


def test_long_names_fit_a_phone_and_dark_prints_light(market, visit):
    names = ["x" * 300, "a long name " * 20 + "indeed"]
    market.baskets([names, names, ["tea"]]).mine(min_count=2)
    written = sqlmine.report(market.path, output=market.path.with_suffix(".html"))
    page = visit(written.path, viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert set(page.texts("#rules .item")) == set(names)
    page.pick("#item", names[0])
    page.pick("#add", names[0])
    assert page.drawn().tab.evaluate("document.documentElement.scrollWidth") == 340

    def lightness(selector, name):
        colour = page.tab.eval_on_selector(selector, f"each => getComputedStyle(each).{name}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    assert lightness("h1", "color") > 200 and lightness("#network text", "fill") > 200
    page.tab.emulate_media(media="print")
    page.tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert lightness("h1", "color") < 60 and lightness("#network text", "fill") < 60
    assert not page.tab.is_visible("#filters")
