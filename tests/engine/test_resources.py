import re

import pytest
from processes import metered

import sqlmine


def test_threads_and_memory_limit_reach_duckdb(shop):
    query = "select 1 as basket, unnest([current_setting('threads')::varchar, current_setting('memory_limit')]) as item"
    shop.baskets([]).mine(None, query=query, min_count=1, max_length=1, threads=3, memory_limit="256MiB")
    assert shop.counts() == {"3": 1, "256.0 MiB": 1}


def test_results_and_their_order_do_not_depend_on_resources(shop):
    shop.select("select range // 6 as basket, hash(range) % 20 as item from range(60000)")
    results = []
    for resources in ({"threads": 1}, {"threads": 4}, {"memory_limit": "200MB"}):
        shop.mine(min_count=30, **resources)
        results.append([rule._replace(run_id=None) for rule in sqlmine.rules(shop.path)])
    assert results[0] and results[0] == results[1] == results[2]


@pytest.mark.slow
def test_a_table_larger_than_the_memory_limit(shop):
    # Each basket has one of 1,000 pairs, and one of 997 other items: every item is frequent, and only those pairs.
    shop.select(
        "select md5(range::varchar) as basket, unnest([range % 1000, 1000 + range % 1000, 2000 + range % 997]) as item "
        "from range(2000000)"
    )
    done = metered(*shop.arguments("--min-count", 100, "--memory-limit", "250MB"))
    assert done.status == 0, done.stderr
    assert done.bytes < 750e6  # the limit is DuckDB's; Python and the libraries come on top
    assert shop.sql("select itemset_count, rule_count from sqlmine_runs") == [(3997, 2000)]


def test_running_out_of_memory_names_the_way_out(shop, cli):
    query = "select 1 as basket, len(list(md5(range::varchar))) as item from range(20000000)"
    options = ["--basket", "basket", "--item", "item", "--min-count", 1, "--memory-limit", "50MB"]
    status, _, err = cli("mine", shop.baskets([]).path, "--query", query, *options)
    assert status == 1
    assert "--memory-limit" in err


def test_show_sql_prints_each_pass_with_rows_and_time(shop, cli):
    status, out, err = cli(*shop.baskets(["abc", "ab", "ac", "bc"]).arguments("--min-count", 1, "--show-sql"))
    assert status == 0
    assert err.index("Pass 1") < err.index("Pass 2") < err.index("Pass 3")
    assert "not exists" in err and "group by" in err
    assert re.search(r";\n-- 3 rows, [\d,]+ ms\n", err)
    assert "{{" not in err and "Pass 1" not in out
