"""How soon the workbench answers an edit to One Earth, timed in a real browser.

Needs chromium on PATH, the extra `test`, and a quiet machine. Times run from the Enter key to the
page's showing the figures.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.workbench import BROWSER_FLAGS, Server, Tab

RULE, VALUES = "Prosperity target", (22, 18, 21, 19, 23)
FIRST_SECONDS, SHARP_SECONDS, POINTS, EDITS, GROWTH_MB = 0.5, 2.0, 1.0, 50, 30
# New figures are the first that are not stale after the edit has made the old ones so.
_TIMER = """(points) => {
    const times = window.times = {};
    addEventListener("keydown", () => times.edit = performance.now(), {once: true, capture: true});
    const watcher = new MutationObserver(() => {
        if (document.querySelector(".figures.stale")) return times.stale = true;
        if (!times.stale) return;
        const since = (performance.now() - times.edit) / 1000;
        times.first ??= since;
        const text = document.querySelector('[data-metric="win_rate"] .interval').textContent;
        const [low, high] = text.split(" to ").map(Number);
        if (high - low <= 2 * points) times.sharp ??= since;
        if (document.querySelector(".figures.final")) { times.final = since; watcher.disconnect(); }
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def timed_edit(tab: Tab, value: int) -> dict[str, float]:
    tab.rule(RULE).fill(str(value))
    tab.page.evaluate(_TIMER, POINTS)
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_function("window.times.final", polling=200)
    return tab.page.evaluate("window.times")


def burst(tab: Tab) -> tuple[int, float]:
    """The most jobs whose games were on disk at once, and the memory afterwards in MB."""
    jobs = 0
    for edit in range(EDITS - 1):
        tab.set(RULE, 24 + edit % 7)
        time.sleep(0.05)
        jobs = max(jobs, len(list(tab.server.folder.glob("workbench/*/.scratch/*/*/unfinished"))))
    tab.set(RULE, VALUES[0])
    tab.final(f"={VALUES[0]} ")
    processes = tab.server.process, *tab.server.workers
    return jobs, sum(each.memory_info().rss for each in processes) / 2**20


def measure(tab: Tab, repeats: int) -> list[tuple[str, str, str, bool]]:
    tab.open("one-earth")
    tab.final("run one-earth")
    timed_edit(tab, VALUES[0])
    answer = tab.page.inner_text(".headlines")
    times = [timed_edit(tab, VALUES[(edit + 1) % len(VALUES)]) for edit in range(repeats)]
    first, sharp, final = (
        statistics.median(each[key] for each in times) for key in ("first", "sharp", "final")
    )
    (jobs, memory), (more_jobs, later) = burst(tab), burst(tab)
    jobs, is_right = max(jobs, more_jobs), tab.page.inner_text(".headlines") == answer
    return [
        ("First new figures", f"{first:.2f} s", f"{FIRST_SECONDS} s", first <= FIRST_SECONDS),
        (
            "Change in wins to 1 point",
            f"{sharp:.2f} s",
            f"{SHARP_SECONDS} s",
            sharp <= SHARP_SECONDS,
        ),
        ("Final figures", f"{final:.2f} s", "", True),
        (f"Jobs at once in {EDITS} quick edits", str(jobs), "1", jobs <= 1),
        ("The answer after them", "right" if is_right else "wrong", "right", is_right),
        (
            f"Memory after {EDITS} edits, and {EDITS} more",
            f"{memory:.0f} MB, {later:.0f} MB",
            f"within {GROWTH_MB} MB",
            later - memory <= GROWTH_MB,
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="the edits that are timed")
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        (folder := Path(scratch, "designer")).mkdir()
        server = Server(folder)
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
            )
            context = browser.new_context(viewport={"width": 1400, "height": 900})
            rows = measure(Tab(context, server), repeats)
        finally:
            server.stop()
    print("| Measure | Result | Target | Verdict |\n|---|---:|---:|---|")
    for name, result, target, is_met in rows:
        print(f"| {name} | {result} | {target} | {target and ('met' if is_met else 'missed')} |")


if __name__ == "__main__":
    main()
