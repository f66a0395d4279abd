"""From saving a showcase scene to its new frame on the preview's canvas, in Chromium."""

import shutil
import statistics
import time
from pathlib import Path

from chromium_peer import browser_page, preview
from report import check, print_table

SCENES = Path(__file__).parent.parent / "scenes"
SAVES = 7
WATCH = """const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...values) {
  put.apply(this, values);
  window.painted?.(Date.now());
};"""
AWAIT_FRAME = "() => { window.next = new Promise((resume) => (window.painted = resume)); }"


def run(binary: str, folder: Path) -> bool:
    """The page is paused, so a frame is painted only when the scene has been read again."""
    copies = shutil.copytree(SCENES, folder / "edited")
    delays: dict[str, list[float]] = {}
    with browser_page() as page:
        page.add_init_script(WATCH)
        for file in sorted(copies.glob("*.json")):
            with preview(binary, file) as address:
                page.goto(address)
                page.locator("#clock:not(:empty)").wait_for()
                page.fill("#scrub", "30")
                for _ in range(SAVES):
                    page.wait_for_timeout(200)
                    page.evaluate(AWAIT_FRAME)
                    text, began = file.read_text(), time.time()
                    file.write_text(text + "\n")
                    delays.setdefault(file.stem, []).append(
                        page.evaluate("window.next") - began * 1000
                    )
    medians = {name: statistics.median(times) for name, times in delays.items()}
    rows = [[name, f"{medians[name]:.0f}", f"{max(times):.0f}"] for name, times in delays.items()]
    print_table("From a save to its frame", ["scene", "median, ms", "worst, ms"], rows)
    return check("each scene's median is under 100 ms", max(medians.values()) < 100)
