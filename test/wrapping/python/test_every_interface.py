"""The same random images and options give the same numbers in every interface, and those of brute force."""

import csv
import dataclasses
import subprocess

import gpudistance
import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from routes import BUILD, cases

sitk = pytest.importorskip("SimpleITK")
nibabel = pytest.importorskip("nibabel")
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PROGRAMS = BUILD / "bin"
FIGURES = ("dice", "hausdorff", "hausdorff{percentile}", "assd", "surface_dice")
CHOICES = {"to": ["foreground", "background"], "boundary": ["contour", "between"], "combine": ["max", "pooled", "mean"]}
FUNCTIONS = {
    "distance": gpudistance.distance,
    "signed": gpudistance.signed_distance,
    "depth": gpudistance.label_distance,
    "nearest": gpudistance.feature_transform,
    "margin": gpudistance.margin,
    "compare": gpudistance.surface_distances,
}
COMMANDS = {"signed": ["distance", "--signed"], "depth": ["distance", "--per-label"]}


@dataclasses.dataclass
class Image:
    """Everything is x first, in ITK's coordinates."""

    labels: np.ndarray
    spacing: np.ndarray
    directions: np.ndarray
    origin: np.ndarray

    def flipped(self, axis):
        """The same object, stored the other way along one axis."""
        step = self.directions[:, axis] * self.spacing[axis]
        signs = np.where(np.arange(3) == axis, -1, 1)
        origin = self.origin + step * (self.labels.shape[axis] - 1)
        return Image(np.flip(self.labels, axis).copy(), self.spacing, self.directions * signs, origin)

    def affine(self):
        return np.diag([-1, -1, 1, 1]) @ nibabel.affines.from_matvec(self.directions * self.spacing, self.origin)

    def simple_itk(self):
        image = sitk.GetImageFromArray(self.labels.T)
        image.SetSpacing(self.spacing.tolist())
        image.SetDirection(self.directions.ravel().tolist())
        image.SetOrigin(self.origin.tolist())
        return image

    def by_axis(self, mm):
        """The low and the high margins, for one number, one an axis, or the six sides."""
        if len(mm) < 6:
            return np.broadcast_to(mm, (2, 3))
        left, right, anterior, posterior, inferior, superior = mm
        ends = np.array([[right, anterior, inferior], [left, posterior, superior]])
        ends = ends[:, np.abs(self.directions).argmax(0)]
        return np.where(self.directions.sum(0) > 0, ends, ends[::-1])


def random_case(job, seed):
    """An image; for a comparison, a second one on its grid; and the options."""
    rng = np.random.default_rng([seed, list(FUNCTIONS).index(job)])
    shape = [1 if axis == seed % 4 else int(rng.integers(5, 10)) for axis in range(3)]

    def labels():
        boxes = np.zeros(shape, "u1")
        for label in (1, 2, 3):
            starts = rng.integers(0, shape)
            boxes[tuple(slice(start, start + rng.integers(1, 6)) for start in starts)] = label
        boxes.flat[rng.choice(boxes.size, 3, replace=False)] = 0, 1, 3
        return boxes

    spacing = rng.choice([0.5, 0.75, 1.25, 2.5], 3) if seed % 3 else np.full(3, 0.75)
    image = Image(
        labels(), spacing, np.eye(3)[rng.permutation(3)] * rng.choice([-1, 1], 3), rng.integers(20, 90, 3) / 1
    )
    options = {} if job == "compare" or rng.random() < 0.5 else {"labels": [1, 3]}
    switches = {"depth": ["squared", "black_border"], "margin": ["overwrite", "shell"], "compare": [], "nearest": []}
    options |= {name: bool(rng.integers(2)) for name in switches.get(job, ["squared"])}
    if name := {"distance": "to", "signed": "boundary", "compare": "combine"}.get(job):
        options[name] = str(rng.choice(CHOICES[name]))
    if job == "margin":
        options["mm"] = (rng.choice([-1, 1, 1]) * rng.choice([0.75, 1.5, 2.5, 3.2], (1, 3, 6)[seed // 2 % 3])).tolist()
    if job == "compare":
        options |= {"tolerance": float(rng.choice([0.75, 1.6])), "percentile": int(rng.choice([50, 95]))}
        return [image, dataclasses.replace(image, labels=labels())], options
    return [image], options


def check_against_brute_force(job, images, options, found):
    labels, spacing = images[0].labels, images[0].spacing
    present = [label for label in np.unique(labels) if label and label in options.get("labels", [label])]
    chosen = np.isin(labels, present)
    if job == "compare":
        other = images[1].labels
        rows = [
            [k, *oracles.figures(labels == k, other == k, spacing, **options)] for k in np.union1d(labels, other)[1:]
        ]
        assert_allclose(found, rows, rtol=1e-6)
    elif job == "nearest":
        costs = {label: oracles.nearest(labels == label, spacing)[0] for label in present}
        check_the_nearest_label_wins(found, costs, np.ones_like(chosen))
    elif job == "margin":
        check_a_margin(images[0], present, options, found)
    else:
        expected = {
            "distance": lambda: oracles.nearest(chosen == (options["to"] == "foreground"), spacing)[0],
            "signed": lambda: oracles.signed(chosen, spacing, options["boundary"]),
            "depth": lambda: np.where(chosen, oracles.depths(labels, spacing, options["black_border"]), 0),
        }[job]()
        assert_allclose(found, expected * abs(expected) if options["squared"] else expected, rtol=2e-6)


def check_the_nearest_label_wins(found, costs, where):
    own = np.select([found == label for label in costs], list(costs.values()), np.inf)
    assert_allclose(own[where], np.min(list(costs.values()), 0)[where], rtol=1e-6)


def check_a_margin(image, present, options, found):
    labels, (low, high) = image.labels, np.abs(image.by_axis(options["mm"]))
    chosen, reach = np.isin(labels, present), 1 + 1e-5
    if options["mm"][0] < 0:
        band = [(labels == k) & (oracles.margin_costs(labels != k, image.spacing, high, low) <= reach) for k in present]
        assert_array_equal(found, np.where(chosen & (np.any(band, 0) != options["shell"]), 0, labels))
        return
    costs = {label: oracles.margin_costs(labels == label, image.spacing, low, high) for label in present}
    gained = (np.min(list(costs.values()), 0) <= reach) & ~chosen & ((labels == 0) | options["overwrite"])
    assert_array_equal(found[~gained], np.where(chosen & options["shell"], 0, labels)[~gained])
    check_the_nearest_label_wins(found, costs, gained)


def stored_otherwise(images):
    """The prediction of a comparison is flipped along its longest axis."""
    return [images[0], *(image.flipped(np.argmax(image.labels.shape)) for image in images[1:])]


def in_python(job, inputs, options, pixels):
    result = FUNCTIONS[job](*inputs, **options)
    if job != "compare":
        return pixels(result)
    return [[label, *(row[name.format(**options)] for name in FIGURES)] for label, row in result.items()]


def through_arrays(job, images, options, _):
    options = options | {"sampling": images[0].spacing[::-1]}
    if "mm" in options:
        options["mm"] = images[0].by_axis(options["mm"]).T[::-1]
    return in_python(job, [image.labels.T for image in images], options, np.transpose)


def through_simple_itk(job, images, options, _):
    if len(options.get("mm", ())) == 3:
        options = options | {"mm": dict(zip("xyz", options["mm"], strict=True))}
    inputs = [image.simple_itk() for image in stored_otherwise(images)]
    return in_python(job, inputs, options, lambda result: sitk.GetArrayFromImage(result).T)


def through_nibabel(job, images, options, _):
    inputs = [nibabel.Nifti1Image(image.labels, image.affine()) for image in stored_otherwise(images)]
    return in_python(job, inputs, options, lambda result: np.asarray(result.dataobj))


def through_meta_tensors(job, images, options, _):
    """One whose first spatial axis has length 1 is refused, so such an image has x last."""
    monai = pytest.importorskip("monai")
    order = [0, 1, 2] if images[0].labels.shape[0] > 1 else [2, 1, 0]
    if len(options.get("mm", ())) == 3:
        options = options | {"mm": np.take(options["mm"], order)}
    inputs = [
        monai.data.MetaTensor(image.labels.transpose(order)[None].copy(), affine=image.affine()[:, [*order, 3]])
        for image in stored_otherwise(images)
    ]
    return in_python(job, inputs, options, lambda result: result[0].numpy().transpose(order))


def run_program(name, before, images, after, folder):
    """Returns the image that the program wrote or, for two inputs, the lines that it printed."""
    if not (PROGRAMS / name).exists():
        pytest.skip(f"{name} is not built; scripts/test.sh builds it")
    files = [folder / "first.nrrd", folder / "second.nrrd"]
    for image, file in zip(stored_otherwise(images), files, strict=False):
        sitk.WriteImage(image.simple_itk(), file)
    done = subprocess.run([PROGRAMS / name, *before, *files, *after], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines() if len(images) > 1 else sitk.GetArrayFromImage(sitk.ReadImage(files[1])).T


def as_list(value):
    return ",".join(map(str, np.ravel(value)))


def through_the_command_line(job, images, options, folder):
    flags = ["--format=csv"] if job == "compare" else []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-").replace("labels", "label")
        flags += [flag] * value if isinstance(value, bool) else [f"{flag}={as_list(value)}"]
    result = run_program("gpudistance", COMMANDS.get(job, [job]), images, flags, folder)
    if job != "compare":
        return result
    return [[float(row[name.format(**options)]) for name in ("label", *FIGURES)] for row in csv.DictReader(result)]


def in_cxx(way):
    def through(job, images, options, folder):
        numbers = {name: CHOICES[name].index(value) if name in CHOICES else value for name, value in options.items()}
        words = [f"{name}={as_list(np.array(value, float))}" for name, value in numbers.items()]
        result = run_program("gpudistance_run_job", [way, job], images, words, folder)
        return np.loadtxt(result, ndmin=2) if job == "compare" else result

    return through


INTERFACES = {
    "engine": in_cxx("engine"),
    "filters": in_cxx("filter"),
    "command line": through_the_command_line,
    "SimpleITK": through_simple_itk,
    "nibabel": through_nibabel,
    "MetaTensor": through_meta_tensors,
}


@pytest.mark.parametrize("job", FUNCTIONS)
@pytest.mark.parametrize("interface", INTERFACES)
def test_every_interface_gives_the_same_numbers(interface, job, tmp_path):
    for seed in cases(12):
        print(f"{seed=}")
        images, options = random_case(job, seed)
        found = INTERFACES[interface](job, images, options, tmp_path)
        check_against_brute_force(job, images, options, found)
        from_arrays = through_arrays(job, images, options, tmp_path)
        check_against_brute_force(job, images, options, from_arrays)
        # A tensor's ties go to the first site in C order, which is not the first in the file.
        if interface != "MetaTensor" or job not in ("nearest", "margin"):
            assert_allclose(found, from_arrays, rtol=1e-6)
