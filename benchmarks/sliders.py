"""Key press to picture in Chromium, statistics included: `python -m benchmarks.sliders`.

Each time is a median. "Opening" moves every slider one step from where it opens, and back.
"Slow end" is the setting that takes the most CPU, with a new sample at each press so that no cache
helps. "After a drag" is the wait for the last picture once a fast drag from there is let go.
The book is timed as built, from its folder, on a freshly loaded page.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from cvkit.course import explorers
from cvkit.course.frames import Frames
from tools import ROOT, chromium
from tools.servers import WAIT_MS, notebook_in_lab, run_all_cells
from tools.static import every_state

from . import interact_peer
from .stopwatch import Stopwatch

WORKED_MS, TIMES_AS_FAST, LIVE_MS, BOOK_MS = 60, 10, 200, 50  # the targets
PRESSES = 7
VIEWPORT = {"width": 1280, "height": 1200}
OPPOSITE = {"ArrowLeft": "ArrowRight", "ArrowRight": "ArrowLeft"}
RERUN = """code => {
  jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel.setSource(code);
  return jupyterapp.commands.execute("notebook:run-all-cells").then(() => {});
}"""


def there_and_back(explorer, handles, rounds):
    """The presses that move each slider one step from its opening value, and back."""
    presses = []
    for number, control in enumerate(explorer.controls):
        key = "ArrowRight" if control.default == control.values[0] else "ArrowLeft"
        presses += [(handles.nth(number), key), (handles.nth(number), OPPOSITE[key])]
    return presses * rounds


def slowest(explorer):
    """The settings that take the most CPU to compute and draw."""
    frames = Frames(explorer)

    def cost(settings):
        start = time.process_time()
        frames.picture(explorer.result(**settings))
        return time.process_time() - start

    states = [state for state in every_state(explorer) if not state.get("sample")]
    suspects = sorted(states, key=cost)[-5:]  # One timing may be a first import, or bad luck.
    return max(suspects, key=lambda state: min(cost(state) for _ in range(2)))


def in_lab(page, code):
    """Run `code` as the notebook's one cell. Give a stopwatch on its picture, and its sliders."""
    page.evaluate(RERUN, code)
    page.locator(".jp-OutputArea img").wait_for(timeout=WAIT_MS)
    return Stopwatch(page, ".jp-OutputArea img"), page.locator(".jp-OutputArea .noUi-handle")


def explore(page, name):
    return in_lab(page, f"from cvkit.course import explore\nexplore({name!r})")


def race(page):
    """The worked example beside `interact`, on the same presses and with the same answers."""
    explorer = explorers.get("worked_example")
    settings = {control.name: control.default for control in explorer.controls}
    theirs = [held_out for _, held_out in interact_peer.scores(**settings)]
    np.testing.assert_allclose([model.repeats for model in explorer.result().values()], theirs)

    watch, handles = explore(page, "worked_example")
    ours = watch.median(there_and_back(explorer, handles, rounds=5))
    watch, handles = in_lab(page, "from benchmarks import interact_peer\ninteract_peer.show()")
    peer = watch.median(there_and_back(explorer, handles, rounds=2))
    missed = ", missed" * (peer / ours < TIMES_AS_FAST)
    print(f"| Job | cvkit (ms), target {WORKED_MS} | `interact` with scikit-learn (ms) | ", end="")
    print(f"Times as fast, target {TIMES_AS_FAST} |\n|---|--:|--:|--:|")
    times = f"{against(ours, WORKED_MS)} | {peer:,.0f} | {peer / ours:.1f}{missed}"
    print(f"| The worked example in JupyterLab | {times} |\n", flush=True)


def live(page, name):
    """Milliseconds in JupyterLab: at the opening, at the slow end, and after a drag."""
    explorer = explorers.get(name)
    slow = slowest(explorer)
    watch, handles = explore(page, name)
    opening = watch.median(there_and_back(explorer, handles, rounds=2))
    for number, control in enumerate(explorer.controls):
        steps = control.values.index(slow[control.name]) - control.values.index(control.default)
        for _ in range(abs(steps)):
            handles.nth(number).press("ArrowRight" if steps > 0 else "ArrowLeft")
            page.wait_for_timeout(100)
    watch.wait_for_rest()
    if explorer.resamples:
        slow_end = watch.median(
            [(page.get_by_role("button", name="New sample"), "Enter")] * PRESSES
        )
    else:
        first = explorer.controls[0]
        away = "ArrowRight" if slow[first.name] == first.values[0] else "ArrowLeft"
        times = [watch.press(handles.first, key) for key in [away, OPPOSITE[away]] * PRESSES]
        slow_end = statistics.median(times[1::2])
    return opening, slow_end, watch.after_drag(handles.first, page.locator(".noUi-base").first)


def in_book(browser, site, name):
    """Milliseconds to a picture that the browser has not seen, over four fresh visits."""
    [chapter] = (site / "notebooks").glob(f"{explorers.CHAPTERS[name]:02}-*.html")
    form, times = f".explorer[data-name={name}]", []
    for _ in range(4):
        with browser.new_page(viewport=VIEWPORT) as page:
            page.goto(chapter.as_uri())
            watch = Stopwatch(page, f"{form} .explorer-picture img")
            page.wait_for_timeout(500)  # until the page has finished scrolling and painting
            presses = there_and_back(explorers.get(name), page.locator(f"{form} input"), rounds=1)
            times += [watch.press(*press) for press in presses][::2]
    return statistics.median(times)


def against(milliseconds, target):
    return f"{milliseconds:,.0f}{', missed' * (milliseconds > target)}"


def run(names, site):
    os.environ["PYTHONPATH"] = str(ROOT)  # for the kernel, which imports the peer
    with (
        tempfile.TemporaryDirectory() as folder,
        notebook_in_lab("", Path(folder)) as address,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
        threadpool_limits(1),
    ):
        lab = browser.new_page(viewport=VIEWPORT)
        run_all_cells(lab, address)
        if "worked_example" in names:
            race(lab)
        print("| Explorer | Opening (ms) | Slow end (ms) | After a drag (ms) | Book (ms) |")
        print(f"|---|--:|--:|--:|--:|\n| Target | {LIVE_MS} | {LIVE_MS} | | {BOOK_MS} |")
        for name in names:
            opening, slow_end, drag = live(lab, name)
            cells = [against(opening, LIVE_MS), against(slow_end, LIVE_MS), f"{drag:,.0f}"]
            cells.append(against(in_book(browser, site, name), BOOK_MS))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="explorers; by default, all")
    parser.add_argument("--site", type=Path, default=ROOT / "book" / "_build" / "html")
    given = parser.parse_args()
    if unknown := set(given.names) - set(explorers.CHAPTERS):
        choices = ", ".join(explorers.names())
        parser.error(f"There is no explorer {min(unknown)!r}. Choose from {choices}.")
    if not (given.site / "notebooks").is_dir():
        parser.error("Build the book first: python run.py book")
    run(given.names or explorers.names(), given.site.resolve())


if __name__ == "__main__":
    main()
