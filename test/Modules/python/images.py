"""A small label image, SciPy's maps of it, and files of it as other libraries write and read them."""

import nibabel
import nrrd
import numpy as np
from programs import succeed
from scipy import ndimage

SPACING = (0.5, 0.75, 2.0)
NAMES = {1: "spleen", 2: "liver", 3: "lymph node, left", 9: "brain"}
LPS_TO_RAS = np.diag([-1.0, -1, 1, 1])


def phantom():
    """Indexed x, y, z, as nibabel and pynrrd have it. No mirror or turn leaves it as it is."""
    labels = np.zeros((13, 10, 6), "u1")
    labels[1:4, 2:4, 1:3] = 1
    labels[8:12, 5:9, 2:5] = 2
    labels[6, 0, 2] = 3
    return labels


def placement(spacing=SPACING):
    """From indices to LPS, turned about two axes."""
    c, s = np.cos(0.3), np.sin(0.3)
    turn = np.array([[c, -s, 0], [s, c, 0], [0, 0, 1]]) @ np.array([[1, 0, 0], [0, c, -s], [0, s, c]])
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([turn * spacing, (10, -20, 30)])
    return matrix


def nrrd_fields(matrix=None):
    matrix = placement() if matrix is None else matrix
    return {"space": "left-posterior-superior", "space directions": matrix[:3, :3].T, "space origin": matrix[:3, 3]}


def save_nrrd(name, labels, **fields):
    nrrd.write(str(name), labels, nrrd_fields() | {key.replace("_", " "): value for key, value in fields.items()})
    return name


def save_on(matrix, voxels, name="in.nrrd"):
    nrrd.write(name, voxels, nrrd_fields(matrix))
    return name


def of_row(command, values, *options, dtype="u1", warning=()):
    """What a command makes of an image of one row."""
    nrrd.write("in.nrrd", np.array(values, dtype)[:, None])
    succeed(command, "in.nrrd", "out.nrrd", *options, warning=warning)
    return nrrd.read("out.nrrd")[0].ravel().tolist()


def nifti(labels, kind=nibabel.Nifti1Image):
    return kind(labels, LPS_TO_RAS @ placement(), dtype=labels.dtype)


def label_table(names):
    """The XML in which TotalSegmentator names labels."""
    labels = "".join(
        f'<Label Key="{key}" Red="1.0" Green="0.5" Blue="0.25" Alpha="1"><![CDATA[{name}]]></Label>\n'
        for key, name in names.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?> <CaretExtension><VolumeInformation Index="0">'
        f"<LabelTable>{labels}</LabelTable></VolumeInformation></CaretExtension>"
    ).encode()


def save_named(name, *extensions, labels=None, kind=nibabel.Nifti1Image, order="<"):
    """Each extension is a code and its bytes. Without any, the file gets NAMES."""
    image = nifti(phantom() if labels is None else labels, kind)
    image = kind(image.dataobj, image.affine, image.header.as_byteswapped(order))
    for code, content in extensions or [(0, label_table(NAMES))]:
        image.header.extensions.append(nibabel.nifti1.Nifti1Extension(code, content))
    image.to_filename(name)
    return name


def load_nrrd(name):
    """The voxels, and their placement in LPS."""
    voxels, header = nrrd.read(str(name))
    assert header["space"] == "left-posterior-superior"
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([header["space directions"][-3:].T, header["space origin"]])
    return voxels, matrix


def distance_to(mask, spacing):
    return ndimage.distance_transform_edt(~mask, spacing)


def assert_close(actual, expected):
    assert actual.shape == expected.shape
    np.testing.assert_allclose(actual, expected, rtol=1e-6, atol=1e-6)


def assert_reads_as(name, labels, spacing=SPACING, options=(), warning=()):
    """The file has these labels and this spacing: the map to all of them is right, and so is that to the highest."""
    top = int(labels.max())
    for mask, choice in ((labels != 0, ()), (labels == top, ("--label", top))):
        succeed("distance", name, "read.nrrd", *choice, *options, warning=warning)
        assert_close(nrrd.read("read.nrrd")[0], distance_to(mask, spacing))


def unit_of(name):
    """The one unit that a NRRD states."""
    (unit,) = set(nrrd.read_header(str(name))["space units"])
    return unit
