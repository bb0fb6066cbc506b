"""What the commands print."""

import csv
import io
import json

import pytest

import sqlmine

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)"]


def test_mine_ends_with_a_summary_the_best_rules_and_a_query(shop, cli):
    status, out, err = cli(*shop.baskets(["ab"] * 3 + ["a", "c"]).arguments("--min-count", 2, "--job", "Jo's"))
    assert status == 0
    for fact in ("5 baskets", "3 items", "0 rows", "3 itemsets", "at least 2 baskets (40.0%)", "2 rules"):
        assert fact in err
    header, *rules = (line.split() for line in out.splitlines())
    assert header == ["count", "support", "confidence", "lift", "rule"]
    assert rules == [["3", "60.0%", "100%", "1.25", "b", "=>", "a"]]  # and not its less confident mirror image
    (query,) = [line for line in err.splitlines() if line.strip().startswith("select")]
    assert len(shop.sql(query)) == 2


def test_quiet_prints_nothing(shop, cli):
    assert cli(*shop.baskets(["ab"]).arguments("--min-count", 1, "--quiet")) == (0, "", "")


def test_only_a_table_has_a_default_limit(shop, cli):
    shop.baskets(["abcde"]).mine(min_count=1)  # 5 * 16 - 5 rules
    _, out, err = cli("rules", shop.path)
    assert len(out.splitlines()) == 1 + 20 and "--limit" in err
    assert len(cli("rules", shop.path, "--limit", 30)[1].splitlines()) == 1 + 30
    assert len(cli("rules", shop.path, "--format", "csv")[1].splitlines()) == 1 + 75
    assert len(cli("rules", shop.path, "--format", "jsonl")[1].splitlines()) == 75


def test_a_table_shows_the_measure_that_it_is_sorted_by(shop, cli):
    shop.baskets(["ab", "ab", "a", "c"]).mine(min_count=2)
    header, first, last = map(str.split, cli("rules", shop.path, "--sort", "conviction")[1].splitlines())
    assert (header[4], first[4], last[4]) == ("conviction", "1.50", "-")


@pytest.mark.parametrize("read", ["rules", "itemsets"])
def test_every_format_has_every_row_and_column(shop, cli, read):
    shop.baskets([["salt, coarse", '"x"', "牛奶", "two\nlines"], ["牛奶"]]).mine(min_count=1)
    expected = [row._asdict() for row in getattr(sqlmine, read)(shop.path)]
    printed = {format: cli(read, shop.path, "--format", format)[1] for format in ("json", "jsonl", "csv")}
    assert json.loads(printed["json"]) == expected
    assert [json.loads(line) for line in printed["jsonl"].splitlines()] == expected
    for cells, row in zip(csv.DictReader(io.StringIO(printed["csv"])), expected, strict=True):
        values = {name: cell if name in ("job", "rule") else json.loads(cell or "null") for name, cell in cells.items()}
        assert values == row


def test_no_rows_are_still_well_formed(shop, cli):
    shop.baskets(["a"]).mine(min_count=1)
    assert json.loads(cli("rules", shop.path, "--format", "json")[1]) == []
    assert cli("rules", shop.path, "--format", "jsonl")[:2] == (0, "")
    assert cli("rules", shop.path, "--format", "csv")[1].startswith("job,run_id,")


def test_a_formula_stays_text_in_csv_and_exact_elsewhere(shop, cli):
    shop.baskets([formula, "z"] for formula in FORMULAS).mine(min_count=1)
    exact = {f"{formula} => z" for formula in FORMULAS}
    rows = list(csv.DictReader(io.StringIO(cli("rules", shop.path, "--consequent", "z", "--format", "csv")[1])))
    assert {row["rule"] for row in rows} == {f"'{text}" for text in exact}
    assert {json.loads(row["antecedent"])[0] for row in rows} == set(FORMULAS)
    as_json = json.loads(cli("rules", shop.path, "--consequent", "z", "--format", "json")[1])
    assert {row["rule"] for row in as_json} == set(shop.rule_texts("consequent = ['z']")) == exact


def test_a_negative_measure_stays_a_number_in_csv(shop, cli):
    shop.baskets(["ab", "a", "b", "b"]).mine(min_count=1)
    rows = csv.DictReader(io.StringIO(cli("rules", shop.path, "--format", "csv")[1]))
    assert [float(row["leverage"]) for row in rows] == [1 / 4 - 2 / 4 * 3 / 4] * 2


def test_a_table_spells_out_control_characters(shop, cli):
    shop.baskets([["a\x1b[2Jb"], ["two\nlines"]]).mine(min_count=1)
    out = cli("itemsets", shop.path)[1]
    assert "a\\x1b[2Jb" in out and "two\\nlines" in out


@pytest.mark.parametrize("arguments", [["mien"], ["mine"], ["rules", "x", "--format", "xml"], ["mine", "x", "--nope"]])
def test_a_call_that_cannot_be_parsed_gives_status_2(cli, arguments):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert "--help" in err


def test_an_option_without_its_value_is_refused(shop, cli):
    status, _, err = cli(*shop.baskets(["ab"]).arguments("--min-count", 1, "--into"))
    assert status == 2 and "--into" in err


def test_version(cli):
    status, out, _ = cli("--version")
    assert status == 0 and sqlmine.__version__ in out
