"""Times the report on 3.5 million stored rules: writing it, opening it in Chromium, and filtering it there."""

import argparse
import shutil
import sys
from functools import partial
from statistics import median

from timing import header, medians, row, timed
from workloads import COPY, DATA, LONG, PUBLIC, WORK, mine, stored

PAGE = WORK / "report.html"
# Each field, and what is typed into it. The last lets every rule through, which leaves the most to draw.
FILTERS = (("search", "2"), ("min-lift", "2"), ("min-support", "15"), ("min-confidence", "50"))

# Both give milliseconds until the table is on the screen, and until the charts are.
WATCH_OPENING = """
const painted = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
const when = (selector) => new Promise((then) => {
    const watcher = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        watcher.disconnect();
        painted(then);
    });
    watcher.observe(document, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
});
window.drawn = () => Promise.all([new Promise(painted), when("#charts[aria-busy=false]")]);
window.opened = Promise.all([when("#rules td"), when("#charts[aria-busy=false]")]);
"""
TYPE = """async ([id, text]) => {
    const [field, start] = [document.getElementById(id), performance.now()];
    field.value = text;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    return (await drawn()).map((time) => time - start);
}"""


def in_browser(chromium: str, repeats: int) -> tuple[list[float], list[float]]:
    """The median times of opening, and those of the slowest filter."""
    from playwright.sync_api import sync_playwright  # only now, or the processes timed before would inherit its memory

    openings, answers = [], {each: [] for each in FILTERS}
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        for _ in range(repeats):
            with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
                page.add_init_script(WATCH_OPENING)
                page.goto(PAGE.resolve().as_uri())
                openings.append(page.evaluate("opened"))
                page.check("#redundant")
                page.wait_for_selector("#charts[aria-busy=false]")
                for field, text in FILTERS:
                    answers[field, text].append(page.evaluate(TYPE, [field, text]))
                    page.evaluate(TYPE, [field, ""])
    return middle(openings), [max(each) for each in zip(*map(middle, answers.values()), strict=True)]


def middle(rounds: list[list[float]]) -> list[float]:
    return [median(each) for each in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    chromium = shutil.which("chromium")
    if not DATA or not chromium:
        sys.exit("This needs `chromium` on the PATH, and SQLMINE_DATA set to the folder of public data.")
    workload = next(each for each in PUBLIC if each.data == "mushroom")
    mine(workload, "--min-count", workload.min_count)
    rules = stored("select rule_count from sqlmine_runs")
    write = partial(timed, "-m", "sqlmine", "report", COPY, "--output")
    (alone,) = medians([partial(write, PAGE)], repeats)
    # Without a few of the baskets, nearly every rule has changed.
    thresholds = ("--min-count", workload.min_count, "--min-confidence", workload.min_confidence)
    timed("-m", "sqlmine", "mine", COPY, "lines", *LONG, *thresholds, "--where", "basket > 20", "--quiet")
    (compared,) = medians([partial(write, WORK / "changes.html")], repeats)
    opening, filtering = in_browser(chromium, repeats)

    header(f"Report on {rules:,} rules", "Measured", "Goal")
    row("writing it", alone, "5 s")
    row("writing it, with the changes since a run as large", compared, "5 s")
    row("its size", f"{PAGE.stat().st_size / 1e6:.1f} MB", "8 MB")
    for part, milliseconds in zip(("table", "charts"), opening, strict=True):
        row(f"from opening to the {part}", f"{milliseconds / 1000:.2f} s", "2 s")
    for part, milliseconds in zip(("table", "charts"), filtering, strict=True):
        row(f"from the slowest filter to the {part}", f"{milliseconds:.0f} ms", "200 ms")


if __name__ == "__main__":
    main()
