"""The images, descriptions and folders that the tests of whole data sets give to `compare`."""

import json
from pathlib import Path

import numpy as np
from peer_scores import NAMES, assert_row, blobs, by_voxels, save
from programs import call
from scores import make_folders, rows

A, B = blobs(2)
UPPER = np.indices(A.shape)[2] >= 8
NNUNET = {"background": 0} | {name: label for label, name in NAMES.items()}
DECATHLON = {str(label): name for name, label in NNUNET.items()}
BRATS = {"background": 0, "whole": [1, 2, 3], "inner": [2, 3], "rim": 3}


def describe(labels, file="dataset.json"):
    Path(file).write_text(json.dumps({"training": [{"image": ["a"], "labels": 1}], "labels": labels}))


def one_case(reference=A, prediction=B):
    folders = make_folders()
    save("truth/a.nii.gz", reference)
    save("guess/a.nii.gz", prediction)
    return folders


def save_masks(folder, masks):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, mask in masks.items():
        save(f"{folder}/{name}.nii.gz", mask)


def organs(labels):
    return {name: labels == label for label, name in NAMES.items()}


def by_name(*arguments, warning=()):
    return {row["name"]: row for row in rows(*arguments, warning=warning)}


def assert_organs(scored, ignored=None):
    assert set(scored) == set(NAMES.values())
    for label, name in NAMES.items():
        assert_row(scored[name], by_voxels(label == A, label == B, ignored))


def failing(*arguments):
    """The report and the errors of a run that scores only some of what it is given."""
    outcome = call("compare", *arguments, "--format", "json")
    assert outcome.returncode == 1
    return json.loads(outcome.stdout), outcome.stderr
