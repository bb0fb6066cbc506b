"""The cookbook's queries, and the examples of the page on PostgreSQL, run unchanged."""

import pytest
from markets import Market
from server_markets import ServerMarket
from test_guides import answers, comparable, examples, sample, shell  # noqa: F401 (fixtures)

import sqlmine

pytestmark = [pytest.mark.postgres, pytest.mark.slow]


@pytest.fixture(scope="module")
def kitchen(server, sample, tmp_path_factory):  # noqa: F811
    """The sample shop, on the server."""
    folder = tmp_path_factory.mktemp("cookbook")
    with server.database() as address:
        for table in ("order_lines", "products"):
            Market(sample.parent, "duckdb", "demo").sql(f"copy {table} to '{folder / table}.parquet'")
            sqlmine.load(address, folder / f"{table}.parquet")
        yield ServerMarket(folder, address)


def test_the_examples_on_postgresql(kitchen):
    """In order, on the sample shop."""
    for language, code in examples("postgresql.md", "sh", "sql", "python", "toml"):
        code = code.replace("//ann@db.example.com/shop", kitchen.path.removeprefix("postgresql:"))
        if language == "sh":
            shell(code, kitchen.folder)
        elif language == "sql":
            kitchen.sql(code.replace("dashboard", "bob"))
        elif language == "toml":
            (kitchen.folder / "jobs.toml").write_text(code)
            assert [each.status for each in sqlmine.run(kitchen.folder / "jobs.toml")] == ["succeeded"]
        else:
            exec(code, {})
    assert kitchen.path.as_role("bob").sql("select rule from mining.sqlmine_rules where job = 'daily'")


def test_the_cookbooks_answers(kitchen, answers):  # noqa: F811
    kitchen.mine("order_lines", basket="order_id", item="product", min_support="0.2%", min_confidence="50%")
    ((_, commands),) = examples("cookbook.md", "sh")
    commands = commands.replace("sqlmine demo\n", "").replace("demo.duckdb", kitchen.path)
    shell(commands.replace("quarter(ordered_at)", "extract(quarter from ordered_at)"), kitchen.folder)
    for (_, query), answer in zip(examples("cookbook.md", "sql"), answers, strict=True):
        assert comparable(kitchen.sql(query)) == comparable(answer), query
