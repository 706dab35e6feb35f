"""Draws the first table of docs/performance.md as that page's chart. It needs Matplotlib."""

import importlib
from itertools import takewhile
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLOURS = {"GPU": "#2166ac", "CPU": "#e08214"}


def first_table(page: str) -> list[dict[str, str]]:
    lines = takewhile(bool, page[page.index("\n|") + 1 :].splitlines())
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(names, row, strict=True)) for row in rows]


def plain(markdown: str) -> str:
    return markdown.replace("`", "")


def main() -> None:
    rows = first_table((DOCS / "performance.md").read_text("utf-8"))
    figure, axes = importlib.import_module("matplotlib.pyplot").subplots(figsize=(9, 5), layout="constrained")
    for where, colour in COLOURS.items():
        chosen = {at: row for at, row in enumerate(rows) if where in row["on"]}
        ratios = [float(row["ratio"].removesuffix("x")) for row in chosen.values()]
        bars = axes.barh(list(chosen), ratios, color=colour)
        axes.bar_label(bars, [f"{row['ratio']}  {plain(row['peer'])}" for row in chosen.values()], padding=4)
    axes.set_yticks(range(len(rows)), [plain(row["job"]) + ", " + row["on"] for row in rows])
    axes.invert_yaxis()
    axes.set_xlabel("times as fast as the peer")
    axes.margins(x=0.5)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images" / "speed.png", dpi=110)


if __name__ == "__main__":
    main()
