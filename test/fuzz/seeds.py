"""Writes good input for each fuzzer to start from, into a folder that has the fuzzer's name.

The files that those inputs refer to go into the working folder.
"""

import struct
import zlib
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import SimpleITK as sitk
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
    "distance|a|b|--signed|--boundary|surface|--level|-300|--max-distance|2.5|--preview|c.png",
    "margin|a|b|--mm|liver=5mm,2=0.3 cm|--boundary|surface|--overwrite",
    "margin|a|b|--mm|(\N{MINUS SIGN}1.5µm -2µm 0)",
    "open|a|b|--mm|1nm|2nm|0.5Å|--segment|liver",
    "compare|a|b|--region|whole=1,2,3|--region|core=liver, 2|--tolerance|1.0um,2um,5um|--tolerance|whole=2mm",
    "compare|a|b|--ignore|4|--dataset|none|--missed|skip|--weighting|area|--points|c.csv|--channels|--format|json",
    "clearance|a|b|--label|tumour|--to|2,liver|--inside|--margin|5mm|--quantiles|0.05,0.5|--format|csv",
]
SEGMENTS = "\n".join(
    f"Segment{number}_{key}:={text}"
    for number, (name, layer) in enumerate([("liver", 0), ("lung, left", 1)])
    for key, text in {"ID": name, "Name": name, "Layer": layer, "LabelValue": 1, "Extent": "0 1 0 1 0 0"}.items()
)
PLACE = "space: left-posterior-superior\nspace directions: none (1,0,0) (0,2,0) (0,0,3)\nspace origin: (2,4,6)\n"
GRIDS = [
    "Segmentation_ReferenceImageExtentOffset:=2 2 2\nSegmentation_ConversionParameters:=Smoothing factor|0.5|&"
    "Reference image geometry|-1;0;0;0;0;-2;0;0;0;0;3;0;0;0;0;1;0;5;0;4;0;3;|Description&",
    "Segmentation_Extent:=3 4 5 6 7 7\nSegmentation_MasterRepresentation:=Binary labelmap",
]
LABEL_TABLE = (
    b'<?xml version="1.0" encoding="UTF-8"?><CaretExtension><VolumeInformation Index="0"><LabelTable>'
    b'<Label Key="1" Red="1" Green="0.5" Blue="0" Alpha="1"><![CDATA[liver]]></Label><Label Key="2">a &amp; b</Label>'
    b"</LabelTable></VolumeInformation></CaretExtension>"
)


LABELS = (np.arange(60).reshape(3, 4, 5) % 3).astype("i2")
OME = (
    '<?xml version="1.0" encoding="UTF-8"?><OME><Image><Pixels DimensionOrder="XYCZT" SizeC="2" SizeZ="3" SizeT="1" '
    'PhysicalSizeX="0.5" PhysicalSizeXUnit="nm" PhysicalSizeY="2" PhysicalSizeZ="3" PhysicalSizeZUnit="µm">'
    '<Channel Name="a"/>{}</Pixels></Image></OME>'
)
DESCRIPTIONS = [
    "ImageJ=1.54f\nimages=6\nchannels=2\nslices=3\nframes=1\nmode=composite\nunit=\\u00B5m\nzunit=nm\nspacing=2.5\n",
    "ImageJ=1.11a\nimages=2\nunit=micron\nyunit=cm\n",
    OME.format("<TiffData/>"),
    OME.format('<TiffData IFD="2" FirstZ="0" FirstC="0" PlaneCount="4"/><TiffData IFD="0" FirstZ="2" NumPlanes="2"/>'),
    '{"shape": [3, 2, 4, 5], "axes": "ZCYX", "mean": NaN}',
    '{"shape": [3, 4, 5], "axes": "ZYX"}',
]
# Texts.cxx says what each first letter stands for.
TEXTS = [
    'D{"name": "a", "labels": {"background": 0, "whole": [1, 2, 3], "core": [2, "3"], "ring": 3.0, "ignore": 4}}',
    'D{"labels": {"0": "background", "1": "liver", "2": "tumour"}, "training": [{"image": "a", "label": "b"}]}',
    'J{"spacing": [2.5, 0.5, 1e-3]}',
    'J{"spacing": [0.5, 2], "other": Infinity}',
    "L" + LABEL_TABLE.decode(),
    *("M" + text for text in ("2mm", "1 2 3", "1,2,3,4,5,6", "left=5um,superior=1cm", "x=-1,z=-2", "liver=2,3=1")),
    *(letter + text for letter in "PRS" for text in DESCRIPTIONS),
]


def write_text_holders():
    """Writes the images that Texts.cxx puts its texts into, or beside."""
    room = "@" * 2048
    pages = LABELS.astype("u1")
    form = {"description": room, "metadata": None, "resolution": (2, 4), "resolutionunit": "CENTIMETER"}
    tifffile.imwrite("stack.tif", np.concatenate([pages] * 2), photometric="minisblack", **form)
    tifffile.imwrite("page.tif", pages[0], **form)
    with Path("page.tif").open("ab") as file:  # ImageJ appends the further slices of a large stack.
        file.write(pages.tobytes() * 2)
    tifffile.imwrite("planes.tif", pages, photometric="rgb", planarconfig="separate", **form)
    tifffile.imwrite("beside.tif", pages, photometric="rgb", planarconfig="separate")
    image = nibabel.Nifti1Image(LABELS, np.eye(4))
    image.header.extensions.append(nibabel.nifti1.Nifti1Extension(0, room.encode()))
    nibabel.save(image, "extended.nii")
    nrrd.write("named.nrrd", LABELS, {"space": "LPS", "space directions": np.diag([1, 2, 3]), "Label1_Name": "liver"})


def write_headers(folder):
    """Writes headers that the libraries for Python do not write, and the data files that they name."""
    Path("data.raw").write_bytes(LABELS.tobytes())
    for number, voxels in enumerate(LABELS):
        Path(f"slice{number}.raw").write_bytes(voxels.tobytes())
    names = "slice0.raw\nslice1.raw\nslice2.raw\n"
    for number, fields in enumerate(
        [
            'spacings: 1 -2 3\nunits: "um" "nm" "mm"\nkinds: ??? space list\nbyte skip: -1\ndata file: data.raw \r\n',
            'space: RAS\nspace directions: (1,0,0) (0,2,0.5) none\nspace units: "cm" "cm" "m"\ndatafile: LIST\n'
            + names,
            "axis mins: 1 2 3\naxis maxs: 4 5 6\ndata file: slice%d.raw 0 2 1\n\nspacings: 1 1 1\n",
        ]
    ):
        start = "NRRD0005\ntype: short\ndimension: 3\nsizes: 5 4 3\nendian: little\nencoding: raw\n"
        (folder / f"{number}.nhdr").write_bytes((start + fields).encode())
    for number, fields in enumerate(
        [
            "DistanceUnits = um\nAnatomicalOrientation = RAI\nHeaderSize = -1\nElementDataFile = data.raw\nName = a\n",
            "Name = a\nOffset = 1 2 3\nBinaryDataByteOrderMSB = True\nElementDataFile = LIST 2D\n" + names,
            "ElementSize = 1 2 3\nElementDataFile = slice%d.raw 0 2 1\n",
            "BinaryData = False\nElementDataFile = LOCAL\n" + "1 0 2 " * 20 + "\n",
        ]
    ):
        start = "ObjectType = Image\nNDims = 3\nDimSize = 5 4 3\nElementType = MET_SHORT\n"
        (folder / f"{number}.mhd").write_text(start + fields)


def write_itk_files(folder):
    """Writes each file after the byte by which ItkFiles.cxx picks its format."""
    endings = ["bmp", "gipl", "mgh", "mrc", "vtk"]

    def keep(name):
        path = folder / name
        path.write_bytes(struct.pack("B", endings.index(path.suffix[1:])) + path.read_bytes())

    for mode in ("L", "P", "RGB", "RGBA"):
        Image.fromarray(LABELS[0].astype("u1")).convert(mode).save(folder / f"{mode}.bmp")
        keep(f"{mode}.bmp")
    for name, voxels in (("one.mgh", LABELS), ("frames.mgh", np.stack([LABELS] * 2, -1))):
        nibabel.MGHImage(voxels, np.diag([1, 2, 3, 1])).to_filename(folder / name)
        keep(name)
    for name in ("a.gipl", "a.mrc", "a.vtk"):
        sitk.WriteImage(sitk.GetImageFromArray(LABELS), folder / name)
        keep(name)
    (folder / "text.vtk").write_text(
        "# vtk DataFile Version 3.0\nmask\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 1\nSPACING 1 2 3\n"
        "ORIGIN 0 0 0\nPOINT_DATA 6\nSCALARS labels short 1\nLOOKUP_TABLE default\n0 1 2 0 1 2\n"
    )
    keep("text.vtk")


def write_files(folder):
    for encoding in ("raw", "gzip", "ascii"):
        fields = {"encoding": encoding, "space": "LPS", "space directions": np.eye(3), "space units": ["mm"] * 3}
        nrrd.write(str(folder / f"{encoding}.nrrd"), LABELS, fields)
    for kind in (nibabel.Nifti1Image, nibabel.Nifti2Image):
        for ending in ("nii", "nii.gz"):
            nibabel.save(kind(LABELS, np.diag([1, 2, 3, 1])), folder / f"{kind.__name__}.{ending}")
    for name, order in (("named.nii", "<"), ("named.nii.gz", ">")):
        image = nibabel.Nifti1Image(LABELS, np.eye(4), nibabel.Nifti1Header(endianness=order))
        image.header.extensions += [nibabel.nifti1.Nifti1Extension(*pair) for pair in ((6, b"note"), (0, LABEL_TABLE))]
        nibabel.save(image, folder / name)
    tilted = nibabel.Nifti1Image(np.stack([LABELS] * 2, -1), np.eye(4) + np.diag([0, 0.3, 0], 1))
    tilted.set_qform(np.diag([-1, 2, 3, 1]), 1)
    tilted.header.set_xyzt_units("micron")
    tilted.header.set_slope_inter(0.5, 1)
    nibabel.save(tilted, folder / "tilted.nii")
    nrrd.write(str(folder / "named.nrrd"), LABELS, {"Label1_Name": "liver", "Label1_Color": "1 0.5 0"})
    for zipped, voxels in ((False, LABELS.tobytes()), (True, zlib.compress(LABELS.tobytes()))):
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
        {"resolution": (300, 300), "resolutionunit": "INCH", "metadata": None},
    ]
    for number, form in enumerate(forms):
        tifffile.imwrite(folder / f"{number}.tif", LABELS.astype("u2"), photometric="minisblack", **form)
    tifffile.imwrite(folder / "planes.tif", LABELS.astype("u1"), photometric="rgb", planarconfig="separate")
    tifffile.imwrite(folder / "pairs.tif", np.stack([LABELS[0]] * 2, -1), planarconfig="contig", metadata=None)
    tifffile.imwrite(folder / "channels.tif", np.stack([LABELS] * 2), imagej=True, metadata={"axes": "ZCYX"})
    for mode in ("1", "L", "P", "LA", "RGB"):
        for ending in ("png", "tif"):
            Image.fromarray(LABELS[0].astype("u1")).convert(mode).save(folder / f"{mode}.{ending}")
    coloured = Image.fromarray(LABELS[0].astype("u1")).convert("P")
    coloured.putpalette([255, 255, 255, 0, 0, 0, 128, 0, 0])
    coloured.save(folder / "palette.png", bits=2, transparency=b"\xff\x00\x80", dpi=(254, 127))
    Image.fromarray(LABELS[0].astype("u2")).save(folder / "deep.png", transparency=1)


for name in ("Arguments", "Files", "ItkFiles", "Segments", "Texts"):
    Path(name).mkdir(exist_ok=True)
for number, command in enumerate(COMMANDS):
    Path(f"Arguments/{number}").write_bytes(command.replace("|a|b|", "|a.nii|b.nrrd|").replace("|", "\n").encode())
for number, text in enumerate(TEXTS):
    Path(f"Texts/{number}").write_bytes(text.encode())
for number, text in enumerate([SEGMENTS, *(f"{PLACE}{grid}\n{SEGMENTS}" for grid in GRIDS)]):
    Path(f"Segments/{number}").write_text(text)
write_text_holders()
write_headers(Path("Files"))
write_itk_files(Path("ItkFiles"))
write_files(Path("Files"))
