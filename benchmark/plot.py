"""Draws the table of `run.py --only sizes`, which it reads from its input, into the picture that it is given."""

import importlib
import sys


def main(picture: str) -> None:
    pyplot = importlib.import_module("matplotlib.pyplot")
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in sys.stdin if line.startswith("|"))
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    voxels = [int(row[0]) ** 3 for row in rows]
    for column, name in enumerate(names):
        if name.endswith(", ms"):
            style = "o-" if name.startswith("our") else "s--"
            axes.loglog(voxels, [float(row[column]) for row in rows], style, label=name.removesuffix(", ms"))
    axes.set_xticks(voxels, [f"{row[0]}³" for row in rows])
    axes.tick_params(axis="x", which="minor", bottom=False)
    axes.set(xlabel="voxels", ylabel="ms")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("usage: plot.py PICTURE < TABLE")
    main(sys.argv[1])
