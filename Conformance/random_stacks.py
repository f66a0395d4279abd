"""Random trees of stacks, texts and boxes, each as a layer and as the same in CSS's flexbox.

Only what both can say is made. So a stack shares out room only if it does not fit its children, and
text wraps only in a width that it is given.
"""

from dataclasses import dataclass, field
from random import Random

ZOOM = 32
"""Chromium rounds to a 64th of a pixel, and a font's ascent to a whole one, so it works larger."""

SIDES = ("width", "height")
ALIGNMENTS = {
    "center": "center",
    "leading": "flex-start",
    "top": "flex-start",
    "trailing": "flex-end",
    "bottom": "flex-end",
    "fill": "stretch",
    "firstBaseline": "baseline",
}
DISTRIBUTIONS = {
    "start": "flex-start",
    "center": "center",
    "end": "flex-end",
    "equalSpacing": "space-between",
    "fillEqually": "flex-start",
}
WORDS = ["a", "list", "of", "rows", "that", "make", "room", "for", "one", "more", "Type", "wavy"]


def pixels(points: float) -> str:
    return f"{points * ZOOM}px"


@dataclass
class Node:
    """In CSS it is two elements. The padding is the inner one's margin, and sets no least size."""

    keys: dict[str, object] = field(default_factory=dict)
    outer: dict[str, str] = field(default_factory=dict)
    inner: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""

    def layer(self) -> dict[str, object]:
        return self.keys | {"sublayers": [child.layer() for child in self.children]}

    def html(self) -> str:
        outer, inner = (
            ";".join(f"{key}:{value}" for key, value in style.items())
            for style in (self.outer, self.inner)
        )
        contents = self.text + "".join(child.html() for child in self.children)
        return f'<div style="{outer}"><section style="{inner}">{contents}</section></div>'


@dataclass(frozen=True)
class Stack:
    """What a child has to know of its parent. Axis 0 is x."""

    axis: int
    alignment: str
    distribution: str
    has_length: tuple[bool, bool]
    """For each axis, whether its length is known without its children."""


class TreeMaker:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.is_right_to_left = self.chance(0.2)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def length(self, low: int, high: int) -> float:
        return self.random.randint(4 * low, 4 * high) / 4

    def tree(self) -> Node:
        root = Node({"locale": "he" if self.is_right_to_left else "en"})
        has_length = (self.chance(0.7), self.chance(0.6))
        for axis, side in enumerate(SIDES):
            root.outer[side] = "max-content"
            if has_length[axis]:
                self.fix(root, side, self.length(200, 700))
        self.make_stack(root, has_length, depth=0)
        return root

    def fix(self, node: Node, side: str, points: float) -> None:
        node.keys[f"size.{side}"] = points
        node.outer[side] = pixels(points)

    def pad(self, node: Node) -> None:
        top, left, bottom, right = padding = [self.length(0, 14) for _ in range(4)]
        node.keys["padding"] = padding
        node.inner["margin"] = " ".join(map(pixels, (top, right, bottom, left)))

    def make_stack(self, node: Node, has_length: tuple[bool, bool], depth: int) -> None:
        axis = self.random.randrange(2)
        alignments = [name for name in ALIGNMENTS if axis == 0 or name != "firstBaseline"]
        distributions = [d for d in DISTRIBUTIONS if has_length[axis] or d != "fillEqually"]
        stack = Stack(
            axis, self.random.choice(alignments), self.random.choice(distributions), has_length
        )
        spacing = self.length(0, 12)
        node.keys |= {
            "type": "stack",
            "axis": ["horizontal", "vertical"][axis],
            "spacing": spacing,
            "alignment": stack.alignment,
            "distribution": stack.distribution,
        }
        node.inner |= {
            "display": "flex",
            "flex-direction": ["row", "column"][axis],
            "direction": "rtl" if self.is_right_to_left else "ltr",
            "gap": pixels(spacing),
            "align-items": ALIGNMENTS[stack.alignment],
            "justify-content": DISTRIBUTIONS[stack.distribution],
        }
        if self.chance(0.6):
            self.pad(node)
        node.children = [self.child(stack, depth + 1) for _ in range(self.random.randint(1, 4))]

    def child(self, stack: Stack, depth: int) -> Node:
        node = Node()
        alignment = stack.alignment
        if self.chance(0.2):
            alignment = self.random.choice(["center", "leading", "trailing", "fill"])
            node.keys["alignSelf"] = alignment
            node.outer["align-self"] = ALIGNMENTS[alignment]
        if self.chance(0.08):
            node.keys["hidden"] = True
            node.outer["display"] = "none"
        kinds = ["box", "text"] + ["stack"] * (
            0 if depth > 3 or alignment == "firstBaseline" else 2
        )
        kind = self.random.choice(kinds)
        has_width, has_height = (self.size(node, kind, stack, alignment, axis) for axis in (0, 1))
        if kind == "stack":
            self.make_stack(node, (has_width, has_height), depth)
        elif kind == "text":
            self.make_text(node, can_wrap=has_width)
        return node

    def size(self, node: Node, kind: str, stack: Stack, alignment: str, axis: int) -> bool:
        """Chooses a rule for one side, and says if its length is known without its contents."""
        side, is_along = SIDES[axis], axis == stack.axis
        if is_along and (
            stack.distribution == "fillEqually" or (stack.has_length[axis] and self.chance(0.3))
        ):
            node.outer["flex"] = "1 1 0"
            if stack.distribution != "fillEqually":
                node.keys[f"size.{side}"] = "fill"
        elif not is_along and alignment == "fill" and self.chance(0.8):
            self.bound(node, side)
            return stack.has_length[axis]
        elif not is_along and alignment != "firstBaseline" and self.chance(0.15):
            node.keys[f"size.{side}"] = "fill"
            node.outer["align-self"] = "stretch"
            return stack.has_length[axis]
        elif kind == "box" or self.chance(0.25):
            self.fix(node, side, self.length(10, 80) * (3 if kind == "stack" else 1))
            return True
        else:
            node.outer[side] = "max-content"
            if alignment == "fill" or self.chance(0.3):
                node.keys[f"size.{side}"] = "fit"
        self.bound(node, side)
        return "flex" in node.outer and is_along

    def bound(self, node: Node, side: str) -> None:
        for limit, points in (("min", self.length(10, 70)), ("max", self.length(40, 160))):
            if self.chance(0.12):
                node.keys[limit + side.title()] = points
                node.outer[f"{limit}-{side}"] = pixels(points)

    def make_text(self, node: Node, can_wrap: bool) -> None:
        wraps = can_wrap and self.chance(0.7)
        node.text = " ".join(
            self.random.choices(WORDS, k=self.random.randint(1, 9 if wraps else 3))
        )
        size, line = self.random.randint(10, 24), self.random.randint(24, 32)
        node.keys |= {"type": "text", "string": node.text, "fontSize": size, "lineHeight": line}
        node.inner |= {"font": f"{pixels(size)}/{pixels(line)} Inter", "white-space": "pre"}
        if wraps:
            node.keys["wrapped"] = True
            node.inner |= {"white-space": "normal", "overflow-wrap": "break-word"}
        if self.chance(0.4):
            self.pad(node)
