"""The identification page for LIAS: its size, and its speed in headless Chromium.

python -m benchmarks.page [PAGE.html]
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import sddtools

from .jobs import LIAS

LOADS, ANSWERS = 10, 20
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Each time runs until the frame that shows the result has been painted.
_WATCH = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.settled = async () => {
  while (!document.querySelector("#characters[aria-busy=false]")) await painted();
  await painted();
};
window.ready = settled().then(() => performance.now());
"""
_ANSWER = """async () => {
  const input = document.querySelector(
    ".character[open]:not(.answered) :is([type=text], [type=checkbox])");
  if (!input) return null;
  const start = performance.now(), ranked = painted().then(() => performance.now() - start);
  if (input.type === "checkbox") input.click();
  else {
    input.value = "5";
    input.dispatchEvent(new Event("input"));
  }
  await settled();
  return [await ranked, performance.now() - start];
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH."""
    if not (program := shutil.which("chromium")):
        raise FileNotFoundError("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@contextmanager
def firefox() -> Iterator[Browser]:
    """An ordinary Firefox on PATH, driven through WebDriver BiDi."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        raise FileNotFoundError("There is no firefox on PATH.")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)


def measure(path: Path) -> None:
    print(f"size: {path.stat().st_size / 1e6:.1f} MB (target 5)")
    loads, answers = [], []
    with chromium() as browser:
        for _ in range(LOADS):
            page = browser.new_page()
            page.add_init_script(_WATCH)
            page.goto(path.resolve().as_uri())
            loads.append(page.evaluate("ready"))
            answers += [times for _ in range(ANSWERS) if (times := page.evaluate(_ANSWER))]
            page.close()
    ranked, advised = zip(*answers, strict=True)
    for name, times, target in (
        ("ready", loads, " (target 1000)"),
        ("re-ranked", ranked, " (target 50)"),
        ("re-ranked and advised", advised, ""),
    ):
        usual = statistics.median(times)
        print(f"{name}: median {usual:.0f} ms, worst {max(times):.0f} ms of {len(times)}{target}")


def main() -> None:
    if len(sys.argv) > 1:
        measure(Path(sys.argv[1]))
        return
    with tempfile.TemporaryDirectory() as folder:
        path, start = Path(folder, "lias.html"), time.process_time()
        path.write_text(sddtools.build_page(sddtools.read(LIAS)).html, encoding="utf-8")
        print(f"made in {time.process_time() - start:.0f} s of processor time")
        measure(path)


if __name__ == "__main__":
    main()
