"""Printing results as Markdown, and whether each target was met."""

from collections.abc import Sequence


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n## {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)


def check(claim: str, holds: bool) -> bool:
    print(f"\n{'met' if holds else 'MISSED'}: {claim}", flush=True)
    return holds
