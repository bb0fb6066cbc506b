"""What is refused before Spark starts, and Spark's way of counting as DuckDB runs it."""

import random
import subprocess
import sys

import pytest
from algorithms import test_options_against_oracle as segmented
from clusters import free_port, needs_spark
from tables import LINES

from sqlmine.counting import tuning


@pytest.mark.parametrize(
    "option", ["--algorithm dic", "--algorithm fp-growth", "--maximal", "--border", "--bins=age", "--fuzzy=age"]
)
def test_an_option_that_spark_lacks_is_refused_by_name(cli, option):
    status, _, message = cli("mine", "spark:local[1]", "lines", "--min-count", 2, *option.split())
    assert status == 2
    assert f"does not run {option.partition('=')[0]} on Spark" in message


@pytest.mark.spark
@needs_spark
@pytest.mark.parametrize("address", ["sc://127.0.0.1:{}/;token=s3cret;use_ssl=true", "sc://me:s3cret@127.0.0.1:{}"])
def test_a_token_stays_out_of_messages(cli, address):
    port = free_port()
    status, _, message = cli("mine", address.format(port), "lines")
    assert status == 1
    assert f"Nothing answers at sc://127.0.0.1:{port}." in message
    assert "s3cret" not in message


@pytest.mark.spark
@needs_spark
def test_a_token_is_taken_out_of_what_spark_says():
    from sqlmine.engine.spark_session import Address

    address = Address("sc://127.0.0.1/;token=a%2Bb")
    assert address.scrubbed(f"{address.text} refused a+b as a%2Bb") == "sc://127.0.0.1 refused *** as ***"


def test_mining_a_file_imports_nothing_of_spark(shop):
    call = f"sqlmine.mine({str(shop.lines(LINES).path)!r}, 'lines', basket='basket', item='item')"
    code = f"import sys, sqlmine; {call}; assert not [name for name in sys.modules if 'spark' in name]"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("seed", range(12))
def test_sharded_counting_gives_the_oracles_rules(shop, force, monkeypatch, seed):
    dice = random.Random(seed)
    options = {name: dice.choice(values) for name, values in segmented.CHOICES.items() if dice.random() < 0.4}
    options.pop("top_itemsets" if seed % 2 else "min_support", None)
    force(part_lines=dice.choice([30, 1000]))
    monkeypatch.setattr(tuning, "tuning_for", lambda *_: tuning.SPARK_TUNING)
    segmented.assert_as_oracle(shop, segmented.rows_of(dice), options)
