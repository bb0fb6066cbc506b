"""A report in a real Chromium, and the baskets that its tests share."""

import csv
import json
import random
from fractions import Fraction
from math import log

import oracle

_random = random.Random(8)
SHOP = [
    {*_random.sample(["bread", "eggs", "jam", "milk", "tea"], _random.randint(1, 3))}
    | ({"flour", "sugar"} if number % 4 == 0 else {"flour"} if number % 5 == 0 else set())
    for number in range(100)
]
HOSTILE = ["</script><script>alert(1)", "<b>bold</b>", "$x$", "&amp; %{x}", "007", "=1+1", 'a, "b"', "<!--", "牛奶"]


def expected(baskets, min_count=3, **options):
    """(antecedent, consequent) -> its count, size, measures and is_redundant, by the oracle."""
    total = len(baskets)
    found = oracle.rules(oracle.frequent(baskets, min_count), total, Fraction(1, 10), **options)
    return {
        (left, right): oracle.measures(count, *sides, total)
        | {"count": count, "left_count": sides[0], "size": len(left | right), "is_redundant": is_redundant}
        for (left, right), (count, *sides, is_redundant) in found.items()
    }


def worth(rule):
    return rule["count"] * log(rule["lift"])


class Page:
    """What a reader can do and see."""

    def __init__(self, tab):
        self.tab = tab

    def drawn(self):
        self.tab.wait_for_selector("#charts[aria-busy=false]", state="attached")
        return self

    def text(self, selector):
        return " ".join(self.tab.inner_text(selector).split())

    def texts(self, selector):
        return self.tab.locator(selector).all_text_contents()

    def pick(self, field, item):
        self.tab.fill(field, item)
        self.tab.press(field, "Enter")

    def rows(self, table="#rules", more="#more"):
        """Each row's two sides, in order, once all are on show."""
        while self.tab.is_visible(more):
            self.tab.click(more)
        names = "side => [...side.querySelectorAll('.item')].map(item => item.textContent)"
        script = f"rows => rows.map(row => [...row.querySelectorAll('.side')].map({names}))"
        return [tuple(map(frozenset, row)) for row in self.tab.eval_on_selector_all(f"{table} tbody tr", script)]

    def saved(self):
        with self.tab.expect_download() as download:
            self.tab.click("#save")
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def point_at(self, target):
        """Plotly lays a pane over its marks, so the mouse goes to where one is."""
        self.drawn()
        target.evaluate("mark => mark.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        self.tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def hover_text(self, target):
        self.point_at(target)
        label = self.tab.locator(".hovertext")
        label.wait_for()
        return " ".join(label.locator("tspan.line").all_text_contents() or label.all_text_contents())

    def click(self):
        self.tab.mouse.down()
        self.tab.mouse.up()


def sides(line):
    """Of a line of the saved CSV."""
    return frozenset(json.loads(line["antecedent"])), frozenset(json.loads(line["consequent"]))
