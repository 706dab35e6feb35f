"""The rows of surface_distances for many labels, which the binding makes from each other."""

import math
import pickle

import numpy as np
import pytest
from gpudistance import surface_distances


def test_each_of_many_rows_equals_its_label_scored_alone():
    random = np.random.default_rng(19)
    labels = np.arange(1, 201)[:, None]
    reference, prediction = (labels * (random.random((200, 9)) < 0.4) for _ in range(2))
    reference[:, 0] = labels[:, 0]
    rows = surface_distances(reference, prediction)
    assert list(rows) == list(range(1, 201))
    for label, row in rows.items():
        alone = surface_distances(reference, prediction, labels=[label])[label]
        assert type(row) is dict
        assert list(row.items()) == list(alone.items())
        ours, theirs = (np.flatnonzero(image[label - 1]) for image in (reference, prediction))
        expected = abs(ours[:, None] - theirs).min(1).max() if len(theirs) else math.inf
        assert row["reference_to_prediction"]["maximum"] == expected


def test_changing_a_row_leaves_the_others_alone():
    image = np.arange(1, 201)
    rows = surface_distances(image, image)
    before = pickle.loads(pickle.dumps(rows))
    for label in (1, 65, 66, 150):
        row = rows.pop(label)
        row["case"] = row["reference_to_prediction"]["mean"] = "changed"
        del row["dice"], before[label]
    assert rows == before


def test_a_percentile_that_looks_like_a_share_gets_a_warning():
    with pytest.warns(RuntimeWarning, match="0.95 is nearly the least distance; 95 may be meant"):
        row = surface_distances([0, 4, 4, 4, 0], [0, 4, 0, 0, 0], percentile=0.95)[4]
    assert row["reference_to_prediction"]["percentile"] == pytest.approx(np.percentile([0, 2], 0.95))
