"""Writes good input for each fuzzer to start from, into the folders Arguments, Files and Segments."""

import zlib
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import tifffile
from PIL import Image

COMMANDS = [
    "distance|a|b|--signed|--boundary|between|--sampling|0.5,0.5,2|--max-distance|4|--empty-value|-inf",
    "distance|a|b|--label|1, 2|--background|1e2|--gpu-memory|1.5GiB|--threads|2|--device|0",
    "nearest|a|b|--output|index|--segment|liver, lung|--sampling|1 1 3|--level|0.5",
    "margin|a|b|--mm|1,2,3,4,5,6|--label=3|--shell",
    "nearest|a|b|--label|liver, 3,left lung",
    "margin|a|b|--mm|left=5um,right=0.5|--pad",
    "close|a|b|--mm|x=3um,y=3um|--label|1,liver",
    "thickness|a|b|--to|background|--together|--format|csv",
    "compare|a|b|--tolerance|2=0.5,liver=1.5|--pair|right lung=2,3=4|--label|1,spleen|--percentile|99.5",
]
SEGMENTS = "\n".join(
    f"Segment{number}_{key}:={text}"
    for number, (name, layer) in enumerate([("liver", 0), ("lung, left", 1)])
    for key, text in {"ID": name, "Name": name, "Layer": layer, "LabelValue": 1, "Extent": "0 1 0 1 0 0"}.items()
)
LABEL_TABLE = (
    b'<?xml version="1.0" encoding="UTF-8"?><CaretExtension><VolumeInformation Index="0"><LabelTable>'
    b'<Label Key="1" Red="1" Green="0.5" Blue="0" Alpha="1"><![CDATA[liver]]></Label><Label Key="2">a &amp; b</Label>'
    b"</LabelTable></VolumeInformation></CaretExtension>"
)


def write_files(folder):
    labels = (np.arange(60).reshape(3, 4, 5) % 3).astype("i2")
    for encoding in ("raw", "gzip", "ascii"):
        fields = {"encoding": encoding, "space": "LPS", "space directions": np.eye(3), "space units": ["mm"] * 3}
        nrrd.write(str(folder / f"{encoding}.nrrd"), labels, fields)
    for kind in (nibabel.Nifti1Image, nibabel.Nifti2Image):
        for ending in ("nii", "nii.gz"):
            nibabel.save(kind(labels, np.diag([1, 2, 3, 1])), folder / f"{kind.__name__}.{ending}")
    for name, order in (("named.nii", "<"), ("named.nii.gz", ">")):
        image = nibabel.Nifti1Image(labels, np.eye(4), nibabel.Nifti1Header(endianness=order))
        image.header.extensions += [nibabel.nifti1.Nifti1Extension(*pair) for pair in ((6, b"note"), (0, LABEL_TABLE))]
        nibabel.save(image, folder / name)
    nrrd.write(str(folder / "named.nrrd"), labels, {"Label1_Name": "liver", "Label1_Color": "1 0.5 0"})
    for zipped, voxels in ((False, labels.tobytes()), (True, zlib.compress(labels.tobytes()))):
        header = (
            f"ObjectType = Image\nNDims = 3\nDimSize = 5 4 3\nElementSpacing = 1 2 3\nBinaryData = True\n"
            f"TransformMatrix = 1 0 0 0 1 0 0 0 1\nCompressedData = {zipped}\nCompressedDataSize = {len(voxels)}\n"
            "HeaderSize = 0\nElementNumberOfChannels = 1\nElementType = MET_SHORT\nElementDataFile = LOCAL\n"
        )
        (folder / f"{zipped}.mha").write_bytes(header.encode() + voxels)
    forms = [
        {"imagej": True, "metadata": {"axes": "ZYX", "spacing": 2, "unit": "um"}},
        {"ome": True, "metadata": {"axes": "ZYX", "PhysicalSizeX": 0.5}},
        {"bigtiff": True, "byteorder": ">", "rowsperstrip": 2},
        {"tile": (16, 16), "compression": "zlib"},
    ]
    for number, form in enumerate(forms):
        tifffile.imwrite(folder / f"{number}.tif", labels.astype("u2"), photometric="minisblack", **form)
    tifffile.imwrite(folder / "planes.tif", labels.astype("u1"), photometric="rgb", planarconfig="separate")
    tifffile.imwrite(folder / "channels.tif", np.stack([labels] * 2), imagej=True, metadata={"axes": "ZCYX"})
    for mode in ("1", "L", "P", "LA", "RGB"):
        for ending in ("png", "tif"):
            Image.fromarray(labels[0].astype("u1")).convert(mode).save(folder / f"{mode}.{ending}")


for name in ("Arguments", "Files", "Segments"):
    Path(name).mkdir(exist_ok=True)
for number, command in enumerate(COMMANDS):
    Path(f"Arguments/{number}").write_text(command.replace("|", "\n"))
Path("Segments/0").write_text(SEGMENTS)
write_files(Path("Files"))
