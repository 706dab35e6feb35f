"""3D Slicer's segmentation files, as pynrrd reads and writes them."""

import nrrd
import numpy as np
from images import load_nrrd, nrrd_fields, phantom


def read(path):
    """Each segment's mask by its name, the spacing, and the placement."""
    voxels, matrix = load_nrrd(path)
    header = nrrd.read_header(str(path))
    layers = voxels if voxels.ndim == 4 else voxels[None]
    prefixes = [f"Segment{index}_" for index in range(sum(key.endswith("_ID") for key in header))]
    masks = {
        header[prefix + "Name"]: layers[int(header[prefix + "Layer"])] == int(header[prefix + "LabelValue"])
        for prefix in prefixes
    }
    return masks, np.linalg.norm(matrix[:3, :3], axis=0), matrix


def save(name, *layers, shape=None, matrix=None):
    """Each layer is a list of (name, value, mask)."""
    voxels = np.zeros((len(layers), *(shape or phantom().shape)), "u1")
    header = nrrd_fields(matrix) | {"kinds": ["list"] + ["domain"] * 3}
    header["space directions"] = np.vstack([np.full(3, np.nan), header["space directions"]])
    parts = [(layer, *part) for layer, some in enumerate(layers) for part in some]
    for index, (layer, label, value, mask) in enumerate(parts):
        voxels[layer][mask] = value
        fields = {"ID": index, "Name": label, "Layer": layer, "LabelValue": value, "Color": "1 0.5 0"}
        header |= {f"Segment{index}_{key}": str(text) for key, text in fields.items()}
    nrrd.write(name, voxels, header)
    return name
