"""Compares the frames of random stacks with those of Chromium's flexbox.

Usage: chromium_flexbox.py ANIMRENDER
"""

import json
import sys
from collections.abc import Iterator

from chromium_peer import browser_page
from inspection import InspectedLayer, inspect_layers
from random_stacks import ZOOM, Node, TreeMaker
from report import check

TREES = 400
TOLERANCE = 0.05
"""In points."""

PAGE_START = """<!doctype html><meta charset="utf-8"><style>
div { display: flex; flex: none; min-width: 0; min-height: 0; direction: ltr }
section { flex: auto; min-width: 0; min-height: 0 }
</style>"""
FRAMES = """() => [...document.querySelectorAll('body > div')].map(root =>
  [root, ...root.querySelectorAll('div')].filter(box => box.getClientRects().length).map(box => {
    const own = box.getBoundingClientRect()
    const parent = box === root ? own : box.parentNode.parentNode.getBoundingClientRect()
    return [own.x - parent.x, own.y - parent.y, own.width, own.height]
  }))"""
"""For each tree, the frame of each layer that is shown, in its parent."""


def our_frames(node: Node, layer: InspectedLayer) -> Iterator[list[float]]:
    if not node.keys.get("hidden"):
        yield layer["frame"]
        for child, sublayer in zip(node.children, layer["sublayers"], strict=True):
            yield from our_frames(child, sublayer)


def main(binary: str) -> int:
    trees = [TreeMaker(seed).tree() for seed in range(TREES)]
    layers = [tree.layer() | {"frame.origin": [0, 0]} for tree in trees]
    ours = inspect_layers(binary, {"size": [16000, 16000], "layers": layers})
    with browser_page() as page:
        page.set_content(PAGE_START + "".join(tree.html() for tree in trees))
        theirs = page.evaluate(FRAMES)

    count, worst, failures = 0, 0.0, 0
    for seed, (tree, layer, expected) in enumerate(zip(trees, ours, theirs, strict=True)):
        pairs = list(zip(our_frames(tree, layer), expected, strict=True))
        errors = [max(abs(a - b / ZOOM) for a, b in zip(*pair, strict=True)) for pair in pairs]
        count, worst = count + len(pairs), max(worst, *errors)
        if max(errors) > TOLERANCE:
            failures += 1
            index = next(index for index, error in enumerate(errors) if error > TOLERANCE)
            frame, wanted = pairs[index][0], [length / ZOOM for length in pairs[index][1]]
            print(
                f"seed {seed}, layer {index}: {frame}, not {wanted}, in {json.dumps(tree.layer())}"
            )
    claim = (
        f"the {count} frames of {TREES} random trees are within {TOLERANCE} points of Chromium's "
        f"flexbox; the worst is off by {worst:.3f}"
    )
    return 0 if check(claim, failures == 0) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
