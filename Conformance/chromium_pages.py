"""Uses the preview and the gallery in Chromium, and saves pictures of both.

Usage: chromium_pages.py ANIMRENDER FOLDER
"""

import json
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Page, expect

from chromium_peer import browser_page, preview

SCENES = Path(__file__).parent.parent / "scenes"
MARKUP = "<img src=x onerror=\"document.title='hacked'\"> & <b>"
RED, BLUE, WHITE, BLACK = [255, 0, 0, 255], [0, 0, 255, 255], [255] * 4, [0, 0, 0, 255]
PIXEL = "([x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"


def scene(tint: str) -> str:
    """A box whose left side is at 100 times the time, and an image in the far corner."""
    slide = {"keyPath": "position.x", "by": 1000, "duration": 10}
    box = {"frame": [0, 0, 10, 10], "backgroundColor": "${tint}", "hidden": "${gone}"}
    return json.dumps(
        {
            "title": MARKUP,
            "description": MARKUP,
            "size": [200, 100],
            "fps": 10,
            "duration": 10,
            "params": {"tint": tint, "gone": False, "logo": "logo.png", "words": MARKUP},
            "layers": [
                {"name": MARKUP, **box, "animations": [slide]},
                {"type": "image", "frame": [190, 90, 10, 10], "contents": "${logo}"},
                {"type": "text", "size": "fit", "position": [100, 50], "string": "${words}"},
            ],
        }
    )


def expect_pixel(page: Page, x: int, y: int, color: list[int]) -> None:
    deadline = time.monotonic() + 20
    while (found := page.evaluate(PIXEL, [x, y])) != color:
        assert time.monotonic() < deadline, f"({x}, {y}) is {found} instead of {color}"
        page.wait_for_timeout(20)


def expect_text_alone(page: Page) -> None:
    assert page.locator("b, img[src=x]").count() == 0 and page.title() != "hacked"


def use_controls(page: Page) -> None:
    expect(page.locator("#clock")).to_contain_text("frame")
    expect(page.locator("#clock")).not_to_have_text("0.000 s · frame 0")
    page.click("#play")
    page.fill("#scrub", "5")
    expect_pixel(page, 55, 5, RED)
    page.click("#forward")
    expect_pixel(page, 65, 5, RED)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#clock")).to_have_text("0.400 s · frame 4")

    # At a tenth of the speed, a frame lasts a second.
    page.select_option("#speed", "0.1")
    began = time.monotonic()
    page.click("#play")
    expect(page.locator("#clock")).not_to_contain_text("frame 4")
    assert time.monotonic() - began > 0.9
    page.fill("#scrub", "4")

    page.select_option("#appearance", "dark")
    expect_pixel(page, 100, 20, BLACK)
    page.select_option("#appearance", "light")
    page.fill("[name=tint]", "rgb(0, 0, 255)")
    expect_pixel(page, 45, 5, BLUE)
    page.check("[name=gone]")
    expect_pixel(page, 45, 5, WHITE)
    page.fill("[name=logo]", "../private.png")
    expect(page.locator("#problems")).to_contain_text("outside the folder")
    page.click("#reset")
    expect_pixel(page, 45, 5, RED)
    for part in ["#name", "#layers", "#timeline"]:
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("[name=words]")).to_have_value(MARKUP)


def edit(page: Page, file: Path, pictures: Path) -> None:
    for index in range(8):
        file.write_text(scene("red").replace('"fps"', json.dumps(f"<b>{index}")))
        expect(page.locator("#problems")).to_contain_text(f'unknown key "<b>{index}"')
    page.click("#forward")
    expect_pixel(page, 55, 5, RED)
    expect_text_alone(page)
    page.screenshot(path=pictures / "preview-error.png")

    # Many editors save under another name first.
    file.with_name("draft").write_text(scene("blue"))
    file.with_name("draft").replace(file)
    expect_pixel(page, 55, 5, BLUE)
    expect(page.locator("#problems")).to_be_hidden()
    (file.parent / "logo.png").unlink()
    expect(page.locator("#problems")).to_contain_text("there is no file")
    Image.new("RGB", (4, 4), "red").save(file.parent / "logo.png")
    expect_pixel(page, 195, 95, RED)


def ask_for_more(address: str) -> None:
    place = urlsplit(address)
    assert place.hostname == "127.0.0.1" and place.port
    listeners = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    bound = [
        row[1] for row in listeners if row[3] == "0A" and row[1].endswith(f":{place.port:04X}")
    ]
    assert bound == [f"0100007F:{place.port:04X}"]
    for method, path, headers, status in [
        ("GET", "/scene", {}, 200),
        ("GET", "/logo.png", {}, 404),
        ("GET", "/../private.png", {}, 404),
        ("GET", "/scene", {"Host": "another.example"}, 403),
        ("GET", "/scene", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("GET", "/frame?snapshot=none&time=nan", {}, 400),
        ("GET", "/frame?snapshot=none&time=0", {}, 410),
        ("POST", "/scene", {}, 405),
    ]:
        connection = HTTPConnection(place.hostname, place.port)
        connection.request(method, path, headers=headers)
        assert connection.getresponse().status == status, (method, path, headers)


def browse_gallery(binary: str, page: Page, folder: Path, site: Path) -> None:
    (folder / "bad #1?.json").write_text(json.dumps({"size": [9, 9], MARKUP: 1}))
    (folder / "100%20 #2?.json").write_text(scene("lime"))
    command = [binary, "gallery", str(folder), "--out-dir", str(site), "--format", "gif,webm"]
    assert subprocess.run(command, capture_output=True).returncode == 1
    page.goto((site / "index.html").as_uri())
    expect_text_alone(page)
    expect(page.locator("h2")).to_have_text([MARKUP, MARKUP, "bad #1?"])
    expect(page.locator(".problems")).to_contain_text("unknown key")
    assert page.locator("code").first.text_content() == scene("lime")
    widths = "[...document.querySelectorAll('img, video')].map(e => e.naturalWidth ?? e.videoWidth)"
    page.wait_for_function(f"{widths}.join() === '200,200,200,200'")


def main() -> None:
    binary, pictures = sys.argv[1], Path(sys.argv[2])
    pictures.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=20_000)
    with tempfile.TemporaryDirectory() as scratch, browser_page() as page:
        errors: list[object] = []
        page.on("pageerror", lambda error: errors.append(error))
        file = Path(scratch) / "scenes" / f"{MARKUP}.json"
        file.parent.mkdir()
        file.write_text(scene("red"))
        for name in ["logo.png", "../private.png"]:
            Image.new("RGB", (4, 4), "blue").save(file.parent / name)
        with preview(binary, file) as address:
            page.goto(address)
            use_controls(page)
            edit(page, file, pictures)
            ask_for_more(address)
        expect(page.locator("#problems")).to_contain_text("not answering")
        browse_gallery(binary, page, file.parent, Path(scratch) / "site")

        with preview(binary, SCENES / "switch.json") as address:
            page.goto(address)
            expect(page.locator("#clock")).to_contain_text("frame")
            page.fill("#scrub", "100")
            expect(page.locator("#clock")).to_contain_text("frame 100")
            page.screenshot(path=pictures / "preview.png")
        site = Path(scratch) / "showcase"
        shown = [SCENES / "card-flip.json", SCENES / "pulse.json"]
        subprocess.run([binary, "gallery", *shown, "--out-dir", site, "-q"], check=True)
        page.goto((site / "index.html").as_uri())
        page.screenshot(path=pictures / "gallery.png")
        assert not errors, errors
    print("\nmet: the preview and the gallery work in Chromium")


if __name__ == "__main__":
    main()
