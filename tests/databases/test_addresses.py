"""What is refused before any connection is tried, and so needs no server."""

import subprocess
import sys

import pytest

import sqlmine
from sqlmine.addresses import without_password


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("postgres://ann:s3:c?r#t@db:5433/shop", "postgresql://ann@db:5433/shop"),
        ("postgresql+psycopg2://:secret@[::1]:1,other/shop", "postgresql://[::1]:1,other/shop"),
        ("postgresql:///shop?pass%77ord=a@b&sslpassword=c&port=1", "postgresql:///shop?port=1"),
        ("postgresql://db?password=a@b", "postgresql://db"),
        ("shop:secret@home.duckdb", "shop:secret@home.duckdb"),
    ],
)
def test_an_address_is_shown_without_its_password(address, shown):
    assert without_password(address) == shown


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:sesame@127.0.0.1:1/sesame@127.0.0.1:1/shop",
        "postgresql://127.0.0.1:open/sesame@127.0.0.1:1/shop",
        "postgresql://127.0.0.1:1/sesame@127.0.0.1:1/shop",
        "postgresql://127.0.0.1:sesame/shop",
        "postgresql:/ann:sesame@127.0.0.1:1/shop",
        "jdbc:postgresql://127.0.0.1:1/shop?password=sesame",
        "host=127.0.0.1 port=1 password=sesame",
        pytest.param("postgresql://ann:100%sesame@127.0.0.1:1/shop", marks=pytest.mark.postgres),
    ],
)
def test_a_garbled_address_is_refused_and_not_repeated(shop, cli, address):
    for arguments in (["mine", address], ["rules", address], shop.baskets(["ab"]).arguments("--output", address)):
        status, _, message = cli(*arguments)
        assert status == 2 and "%40" in message and "sesame" not in message


def test_without_psycopg_the_message_says_what_to_install():
    code = "import sys; sys.modules['psycopg'] = None; from sqlmine.__main__ import main; main()"
    command = [sys.executable, "-c", code, "rules", "postgresql://127.0.0.1:1/shop"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and 'pip install "psycopg[binary]' in done.stderr


def test_schema_is_refused_for_a_file(shop, tmp_path):
    shop.baskets(["ab"]).sql(f"copy lines to '{tmp_path / 'lines.csv'}'")
    for call in (
        lambda: shop.mine(schema="main"),
        lambda: shop.mine(schema="main", output=tmp_path / "rules.sqlite"),
        lambda: sqlmine.mine(tmp_path / "lines.csv", basket="basket", item="item", schema="main"),
        lambda: sqlmine.rules(shop.path, schema="main"),
        lambda: sqlmine.drop(shop.path, all=True, schema="main"),
    ):
        with pytest.raises(sqlmine.UsageError, match="--schema is for results in PostgreSQL"):
            call()
