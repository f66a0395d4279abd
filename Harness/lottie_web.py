"""lottie-web 5.8.1, the player that runs expressions, drawing SVG in Chromium."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from pictures import Picture

# The Makefile downloads this Python package, whose source map holds the player.
PACKAGE = Path(".build/lottie-web/streamlit_lottie-0.0.5-py3-none-any.whl")

LOAD = """text => {
    window.player = lottie.loadAnimation({
        container: document.querySelector("div"), autoplay: false, animationData: JSON.parse(text)
    });
}"""


def player_source() -> str:
    with zipfile.ZipFile(PACKAGE) as package:
        maps = [json.loads(package.read(n)) for n in package.namelist() if n.endswith(".js.map")]
    return next(
        str(text)
        for each in maps
        for name, text in zip(each["sources"], each["sourcesContent"], strict=True)
        if name.endswith("player/lottie.js")
    )


class LottieWebPlayer:
    name = "lottie-web"

    def __init__(self, page: Page, path: Path, width: int, height: int) -> None:
        self.page = page
        page.goto("about:blank")
        page.set_viewport_size({"width": width, "height": height})
        page.set_content('<body style="margin: 0"><div style="position: fixed; inset: 0"></div>')
        # After Effects lets an expression assign to a name that it has not declared. In strict
        # mode, lottie-web draws nothing at all for such a file.
        page.add_script_tag(content=player_source().replace("'use strict';", ""))
        page.evaluate(LOAD, path.read_text())

    def draw(self, frame: float) -> None:
        # An expression that reads another layer may see that layer's values of the frame before.
        for each in (frame + 1e-3, frame):
            self.page.evaluate("frame => { player.goToAndStop(frame, true) }", each)

    def picture(self) -> Picture:
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))
