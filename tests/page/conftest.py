import shutil

import pytest
from markets import Market
from pages import SHOP, Page

import sqlmine


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on the PATH; on Debian: apt-get install chromium")
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright, of the extra dev, is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=path) as launched:
        yield launched


@pytest.fixture
def visit(chromium):
    """Opens a report. At the end, it must have logged no error and asked for nothing."""
    faults, tabs = [], []

    def opened(path, **context):
        tab = chromium.new_page(offline=True, **context)
        tabs.append(tab)
        own = (path.as_uri(), "data:", "blob:")
        tab.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("pageerror", lambda problem: faults.append(problem.stack))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.goto(path.as_uri())
        return Page(tab).drawn()

    yield opened
    for tab in tabs:
        tab.close()
    assert faults == []


@pytest.fixture
def market(tmp_path):
    return Market(tmp_path, "duckdb")


@pytest.fixture
def reported(visit):
    def opened(market, **options):
        return visit(sqlmine.report(market.path, output=market.path.with_suffix(".html"), **options).path)

    return opened


@pytest.fixture(scope="session")
def shop_report(tmp_path_factory):
    market = Market(tmp_path_factory.mktemp("page"), "duckdb").baskets(SHOP)
    market.mine(min_count=3)
    return sqlmine.report(market.path, output=market.path.with_suffix(".html")).path
