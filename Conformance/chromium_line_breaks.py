"""Compares where lines break with where Chromium breaks them, at many widths.

Usage: chromium_line_breaks.py ANIMRENDER
"""

import sys
from dataclasses import dataclass

from chromium_peer import browser_page
from inspection import inspect_layers
from report import check, print_table

FONT_SIZE = 16
WIDTHS = [width + 0.37 for width in range(110, 410, 3)]
ZOOM = 16
"""Chromium rounds lengths, so it works larger."""


@dataclass(frozen=True)
class Sample:
    locale: str
    font: str
    text: str


SAMPLES = [
    Sample(
        "en",
        "Inter",
        "A well-timed spring (about 0.5 s) feels quick, yet calm; it isn't a fixed curve. "
        "Order 12 for $1,299.50 — or wait… “Later” is fine too, and 20% cheaper!",
    ),
    Sample(
        "de",
        "Inter",
        "Die Daten\xadschutz\xadgrund\xadver\xadord\xadnung verlangt, dass die E-Mail-Adresse "
        "z.\xa0B. beim Ver\xadtrags\xadab\xadschluss „aus\xaddrück\xadlich“ bestätigt wird.",
    ),
    Sample(
        "th",
        "Noto Sans Thai",
        "วันนี้อากาศดีมากเราจึงออกไปเดินเล่นที่สวนสาธารณะใกล้บ้าน แล้วแวะซื้อผลไม้ที่ตลาดก่อนกลับมาทำอาหารเย็นด้วยกัน",
    ),
    Sample(
        "ja",
        "Noto Sans CJK JP",
        "今日は天気がいいので、「ちょっと散歩しよう」と友だちを誘いました。"
        "駅前のカフェでコーヒーとチーズケーキ（650円）を注文し、ゆっくり話しました。",
    ),
    Sample(
        "ar",
        "Noto Sans Arabic",
        "كان الطقس جميلاً اليوم، فخرجنا في نزهة إلى الحديقة القريبة من البيت، "
        "ثم اشترينا الفاكهة من السوق قبل أن نعود لإعداد العشاء معاً",
    ),
]

LINES = """() => [...document.querySelectorAll('p')].map(paragraph => {
  const text = paragraph.firstChild, range = new Range(), lines = []
  const top = paragraph.getBoundingClientRect().top
  const height = parseFloat(getComputedStyle(paragraph).lineHeight)
  for (const {segment, index} of new Intl.Segmenter().segment(text.data)) {
    if (!segment.trim() || segment === '\\xad') continue
    range.setStart(text, index)
    range.setEnd(text, index + segment.length)
    // After a soft hyphen, the first rectangle is the hyphen's.
    const box = [...range.getClientRects()].pop()
    const line = Math.floor(((box.top + box.bottom) / 2 - top) / height)
    lines[line] = (lines[line] ?? '') + segment
  }
  return lines
})"""
"""The lines of each paragraph, without spaces and soft hyphens."""


def letters(line: str) -> str:
    """Without spaces, soft hyphens, and the hyphens that those have become."""
    return "".join(letter for letter in line if not letter.isspace() and letter not in "\xad\u2010")


def main(binary: str) -> int:
    rows, differences = [], 0
    with browser_page() as page:
        for sample in SAMPLES:
            style = (
                f"font: {FONT_SIZE * ZOOM}px/2 '{sample.font}'; overflow-wrap: break-word; "
                "text-spacing-trim: space-all"
            )
            page.set_content(
                "".join(
                    f'<p lang="{sample.locale}" dir="auto" '
                    f'style="{style}; width: {width * ZOOM}px">{sample.text}</p>'
                    for width in WIDTHS
                )
            )
            look = {"type": "text", "font": sample.font, "fontSize": FONT_SIZE, "wrapped": True}
            layers = [look | {"string": sample.text, "size": [width, "fit"]} for width in WIDTHS]
            scene = {"size": [500, 500], "locale": sample.locale, "layers": layers}
            lines, same = 0, 0
            results = zip(WIDTHS, inspect_layers(binary, scene), page.evaluate(LINES), strict=True)
            for width, ours, theirs in results:
                lines += len(theirs)
                if list(map(letters, ours["lines"])) == list(map(letters, theirs)):
                    same += 1
                else:
                    print(f"{sample.locale} at {width}: {ours['lines']}, not {theirs}")
            differences += len(WIDTHS) - same
            rows.append([sample.locale, str(len(WIDTHS)), str(lines), str(same)])
    print_table("Line breaks", ["language", "widths", "lines", "widths that agree"], rows)
    return 0 if check("lines break where Chromium breaks them", differences == 0) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
