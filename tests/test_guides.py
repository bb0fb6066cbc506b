"""The guides' examples run, and the cookbook's answers are right on both stores."""

import os
import re
import sched
import shlex
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil
from pathlib import Path
from types import SimpleNamespace

import oracle
import pytest
from markets import KINDS, Market, item_set
from processes import held
from shops import command

import sqlmine

DOCS = Path(__file__).parent.parent / "docs"
BIN = Path(sys.executable).parent


def examples(page, *languages):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(code, folder):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    line = ["bash", "-euo", "pipefail", "-c", code]
    done = subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, code + done.stderr
    assert not re.search("No stored row|No frequent item|No rule offers| 0 rules", done.stderr), code + done.stderr
    return done


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return sqlmine.demo(tmp_path_factory.mktemp("guides") / "demo.duckdb").database


@pytest.fixture
def demo(sample, tmp_path, monkeypatch):
    """The working directory has the sample shop, and the job files of the page on scheduling."""
    shutil.copy(sample, tmp_path)
    monkeypatch.chdir(tmp_path)
    for name, (_, text) in zip(("jobs.toml", "dashboard.toml"), examples("scheduling.md", "toml"), strict=True):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return Market(tmp_path, "duckdb", "demo")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["choosing-rules.md", "scheduling.md"])
def test_the_examples_run(demo, page):
    for language, code in examples(page, "sh", "sql", "python"):
        if language == "sh":
            shell(code, demo.path.parent)
        elif language == "sql":
            assert demo.sql(code), code
        else:
            exec(code, {"__name__": "example"})


def test_the_commands_for_cron_and_systemd_run(demo):
    ((_, crontab),), ((_, service), _) = examples("scheduling.md", "crontab"), examples("scheduling.md", "ini")
    lines = [crontab.split(maxsplit=5)[5], re.search("ExecStart=(.*)", service)[1]]
    places = {"/srv/shop/.venv/bin": BIN, "/srv/shop": demo.path.parent}
    lines = [re.sub("|".join(places), lambda found: shlex.quote(str(places[found[0]])), line) for line in lines]
    by_cron, by_systemd = (shell(line, "/") for line in lines)
    assert by_cron.stdout + by_cron.stderr == "" and by_systemd.stderr.count("skipped") == 2


def test_the_python_scheduler_goes_on_after_a_failure(demo, caplog):
    ((_, code),) = examples("scheduling.md", "python")
    exec(code, names := {"__name__": "example"})
    demo.sql("create table offer_rules (mine integer)")
    clock = SimpleNamespace(now=0)
    scheduler = sched.scheduler(lambda: clock.now)
    with caplog.at_level("INFO", "root"):
        names["every_hour"](scheduler)
        demo.sql("drop table offer_rules")
        clock.now = 3600
        assert scheduler.run(blocking=False) == 3600
    logged = [" ".join(record.getMessage().split()[:2]) for record in caplog.records if record.name == "root"]
    assert logged == ["daily succeeded", "offers failed", "daily skipped", "offers succeeded"]


def test_both_ways_round_the_lock_work(demo):
    sqlmine.run("dashboard.toml")
    dashboard = Market(demo.path.parent, "sqlite", "rules")
    dashboard.sql("pragma journal_mode = wal")
    with held(demo.path, read_only=True), dashboard.connect() as reader:
        reader.execute("begin")
        assert reader.execute("select max(run_id) from sqlmine_rules").fetchall() == [(1,)]
        assert command("run", "dashboard.toml", "--force").returncode == 0
    assert dashboard.value("select max(run_id) from sqlmine_rules") == 2
    with demo.connect() as own:
        assert [each.status for each in sqlmine.run("jobs.toml")] == ["succeeded", "succeeded"]
        assert own.execute("select count(*) > 0 from offer_rules").fetchall() == [(True,)]


def brute_force(baskets):
    """The itemsets and rules at the cookbook's thresholds. Each itemset's baskets are the bits of a number."""
    covers, least = defaultdict(int), ceil(len(baskets) * Fraction("0.002"))
    for number, basket in enumerate(baskets):
        for item in basket:
            covers[item] |= 1 << number
    counts, level = {}, {(): -1}
    while level:
        grown = {(*s, item): bits & covers[item] for s, bits in level.items() for item in covers if (item,) > s[-1:]}
        level = {items: bits for items, bits in grown.items() if bits.bit_count() >= least}
        counts |= {frozenset(items): bits.bit_count() for items, bits in level.items()}
    rules = [
        SimpleNamespace(left=left, item=min(right), count=facts[0], is_redundant=facts[3], **measures)
        for (left, right), facts in oracle.rules(counts, len(baskets), Fraction("0.5")).items()
        for measures in [oracle.measures(*facts[:3], len(baskets))]
    ]
    return counts, {f"{', '.join(sorted(rule.left))} => {rule.item}": rule for rule in rules}


@pytest.fixture(scope="module")
def answers(sample):
    """The rows of each recipe, worked out from the orders alone."""
    shop, orders, quarter_of = Market(sample.parent, "duckdb", "demo"), defaultdict(set), {}
    for order, product, quarter in shop.sql("select order_id, product, quarter(ordered_at) from order_lines"):
        orders[order].add(product)
        quarter_of[order] = quarter
    aisle = dict(shop.sql("select product, category from products"))
    price = dict(shop.sql("select product, price::double from products"))
    total, (counts, rules) = len(orders), brute_force(orders.values())
    *quarters, early, late = (
        brute_force([items for order, items in orders.items() if quarter_of[order] in span])[1]
        for span in ([1], [2], [3], [4], [1, 2], [3, 4])
    )
    pairs = [
        (x, y, n, n / counts[frozenset([x])], n * total / (counts[frozenset([x])] * counts[frozenset([y])]))
        for items, n in counts.items()
        if len(items) == 2
        for x, y in (sorted(items), sorted(items, reverse=True))
    ]
    lean = {text: rule for text, rule in rules.items() if not rule.is_redundant}
    short = [{text: rule.confidence for text, rule in each.items() if len(rule.left) == 1} for each in quarters]
    triples, offers = defaultdict(list), defaultdict(list)
    for rule in rules.values():
        if len(rule.left) == 2 and rule.lift > 5:
            triples[*sorted(rule.left | {rule.item}), rule.count].append(rule.lift)
    ranked = sorted(rules.values(), key=lambda rule: (-rule.confidence, -rule.lift, rule.item))
    for items in orders.values():
        if best := next((rule for rule in ranked if rule.left <= items and rule.item not in items), None):
            offers[best.item].append(best.confidence)
    revenues = [(text, rule.leverage * total * price[rule.item]) for text, rule in lean.items()]
    moves = [(rule, late[text].confidence if text in late else None) for text, rule in early.items()]
    return [
        [pair[1:] for pair in pairs if pair[0] == "gin" and pair[4] > 2],
        [(text, rule.count, rule.confidence) for text, rule in lean.items() if rule.item == "baking powder"],
        sorted(revenues, key=lambda row: -row[1])[:5],
        [(x, aisle[x], y, aisle[y], lift) for x, y, _, _, lift in pairs if aisle[x] < aisle[y] and lift > 3],
        [
            (order,)
            for order, items in orders.items()
            if items & {"eggs", "flour", "baking powder"} == {"eggs", "flour"}
        ],
        [(text, short[0][text], short[2][text]) for text in short[0].keys() & short[2]],
        [
            (text, min(each[text] for each in short), max(each[text] for each in short))
            for text in set(short[0]).intersection(*short)
        ],
        [(*triple, min(lifts)) for triple, lifts in triples.items() if len(lifts) == 3],
        [
            (rule.left, frozenset([rule.item]), "changed" if now else "gone", rule.confidence, now)
            for rule, now in moves
            if now is None or now < rule.confidence - 0.05
        ],
        [(item, len(each), sum(each) / len(each), price[item]) for item, each in offers.items()],
    ]


@pytest.fixture(scope="module", params=KINDS)
def kitchen(request, sample, tmp_path_factory):
    """The sample shop in one kind of database, after the cookbook's commands."""
    market = Market(tmp_path_factory.mktemp("cookbook"), request.param, "demo")
    ((_, commands),) = examples("cookbook.md", "sh")
    if market.kind == "sqlite":
        shop = Market(sample.parent, "duckdb", "demo")
        products = shop.sql("select product, category, price::double from products")
        lines = shop.sql("select order_id, product, ordered_at::varchar from order_lines")
        market.table("products", "product text, category text, price real", products)
        market.table("order_lines", "order_id integer, product text, ordered_at text", lines)
        market.mine("order_lines", basket="order_id", item="product", min_support="0.2%", min_confidence="50%")
        commands = commands.replace("sqlmine demo\n", "").replace("demo.duckdb", market.path.name)
        commands = commands.replace("quarter(ordered_at)", "((strftime('%m', ordered_at) + 2) / 3)")
    shell(commands, market.path.parent)
    return market


def comparable(rows):
    def cell(value):
        if isinstance(value, list) or str(value).startswith("["):
            return item_set(value)
        return value if isinstance(value, str | frozenset | None) else f"{float(value):.9g}"

    return Counter(tuple(map(cell, row)) for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 11))
def test_the_cookbooks_answers(kitchen, answers, number):
    queries = [query for _, query in examples("cookbook.md", "sql")]
    assert len(queries) == len(answers) and answers[number - 1]
    assert comparable(kitchen.sql(queries[number - 1])) == comparable(answers[number - 1])
