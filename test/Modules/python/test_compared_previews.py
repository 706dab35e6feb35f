"""Which row `compare --preview` draws."""

from pathlib import Path

import numpy as np
import pytest
from peer_scores import save
from PIL import Image
from programs import refuse, succeed
from scores import block, make_folders

SHAPE = (30, 20, 12)
NEAR, FAR = block(SHAPE, 2, 4), block(SHAPE, (14, 8, 3), 6, 2)
TRUTH, GUESS = NEAR + FAR, np.roll(NEAR, 1, 0) + np.roll(FAR, 5, 0)
BLUE, ORANGE = (70, 170, 255), (255, 160, 30)


def drawn(*arguments):
    succeed("compare", *arguments, "--preview", "look.png")
    return np.array(Image.open("look.png").convert("RGB"))


def slices(picture):
    """The picture without the title and the key below it."""
    return picture[: len(picture) * 2 // 3]


def test_the_row_with_the_greatest_finite_distance_is_drawn():
    files = save("a.nii", TRUTH + block(SHAPE, (25, 1, 1), 2, 3)), save("b.nii", GUESS)
    picture = drawn(*files)
    assert np.array_equal(picture, drawn(*files, "--label", 2))
    assert not np.array_equal(picture, drawn(*files, "--label", 1))
    assert all((slices(picture) == colour).all(-1).sum() > 100 for colour in (BLUE, ORANGE))


def test_a_missed_label_is_drawn_if_all_else_is_perfect():
    files = save("a.nii", TRUTH), save("b.nii", NEAR)
    assert np.array_equal(drawn(*files), drawn(*files, "--label", 2))


@pytest.mark.parametrize("as_masks", [False, True])
def test_of_folders_the_worst_case_is_drawn(as_masks):
    folders = make_folders()
    for case, guess in (("a", TRUTH), ("b", GUESS), ("c", np.roll(TRUTH, 1, 0))):
        for folder, labels in zip(folders, (TRUTH, guess), strict=True):
            if as_masks:
                Path(folder, case).mkdir()
                save(f"{folder}/{case}/near.nii", labels == 1)
                save(f"{folder}/{case}/far.nii", labels == 2)
            else:
                save(f"{folder}/{case}.nii", labels)
    assert np.array_equal(slices(drawn(*folders)), slices(drawn(save("a.nii", TRUTH), save("b.nii", GUESS))))


def test_a_region_is_drawn_as_its_union():
    union = drawn(save("a.nii", TRUTH), save("b.nii", GUESS), "--region", "both=1,2", "--points", "points.csv")
    assert np.array_equal(slices(union), slices(drawn(save("a.nii", TRUTH > 0), save("b.nii", GUESS > 0))))
    assert Path("points.csv").exists()


def test_a_preview_spares_the_inputs():
    folders = make_folders()
    for folder in folders:
        Image.fromarray(TRUTH[..., 4]).save(f"{folder}/a.png")
    Path("link.png").symlink_to("guess/a.png")
    refuse("compare", "truth/a.png", "guess/a.png", "--preview", "guess/a.png", error=["destroy an input"])
    refuse("compare", *folders, "--preview", "link.png", error=["destroy an input"])
    refuse("compare", *folders, "--preview", "guess/look.png", error=["taken for a case"], status=2)
    refuse("compare", *folders, "--preview", "absent/look.png", error=["absent"])


def test_without_a_row_nothing_is_drawn():
    name = save("a.nii", 0 * TRUTH)
    succeed("compare", name, name, "--preview", "look.png", warning=["look.png", "not written"])
    assert not Path("look.png").exists()
