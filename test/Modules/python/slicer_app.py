"""3D Slicer without its windows, from the slicer-core package: its scene, its files and its runner of modules.

Arrays are indexed x, y, z, and a placement is a matrix from indices to LPS, as in images.py.
"""

import ctypes
import functools
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from images import LPS_TO_RAS
from programs import BUILD

slicer = pytest.importorskip("slicer", reason="slicer-core is not installed; PyPI has no wheel for some platforms")

from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy  # noqa: E402
from vtkmodules.vtkCommonDataModel import vtkImageData  # noqa: E402
from vtkmodules.vtkCommonMath import vtkMatrix4x4  # noqa: E402

MODULES = BUILD / "slicer-modules"
LIBRARIES = Path(slicer.MRMLCLI.__file__).parent
BINARY = "Binary labelmap"


@functools.cache
def _description_loader():
    """Slicer's parser of descriptions has no Python interface, so a few lines of C++ call it."""
    linked = [next(LIBRARIES.rglob(f"lib{name}.*")) for name in ("MRMLCLI", "ModuleDescriptionParser")]
    # The wheel's libraries may have either of the two layouts that GCC has for a string.
    abi = int(b"__cxx11" in linked[1].read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "describe.so"
        source = Path(__file__).with_name("DescribeModule.cxx")
        flags = ["-std=c++17", "-shared", "-fPIC", f"-D_GLIBCXX_USE_CXX11_ABI={abi}"]
        subprocess.run([os.environ.get("CXX", "c++"), *flags, source, *linked, "-o", library], check=True)
        loader = ctypes.CDLL(str(library)).DescribeModule
    loader.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p]
    return loader


def _to_ras(placement):
    matrix = vtkMatrix4x4()
    matrix.DeepCopy((LPS_TO_RAS @ placement).ravel())
    return matrix


def _placement(get_matrix):
    matrix = vtkMatrix4x4()
    get_matrix(matrix)
    return LPS_TO_RAS @ np.reshape(matrix.GetData(), (4, 4))


def fill(image, voxels):
    image.SetDimensions(voxels.shape)
    image.GetPointData().SetScalars(numpy_to_vtk(voxels.ravel("F"), deep=True))
    return image


def voxels_of(image):
    return vtk_to_numpy(image.GetPointData().GetScalars()).reshape(image.GetDimensions(), order="F").copy()


def _oriented(voxels, placement):
    image = fill(slicer.vtkOrientedImageData(), voxels)
    image.SetImageToWorldMatrix(_to_ras(placement))
    return image


def volume_of(node):
    """The voxels of a volume node, and their placement."""
    return voxels_of(node.GetImageData()), _placement(node.GetIJKToRASMatrix)


def segments_of(node):
    segmentation = node.GetSegmentation()
    return [segmentation.GetNthSegment(index) for index in range(segmentation.GetNumberOfSegments())]


def points_of(segment):
    """Where Slicer shows the segment's voxels, with a column (x, y, z, 1) in LPS for each."""
    image = segment.GetRepresentation(BINARY)
    if image.IsEmpty():
        return np.zeros((4, 0))
    indices = np.argwhere(voxels_of(image) == segment.GetLabelValue()) + image.GetExtent()[::2]
    return _placement(image.GetImageToWorldMatrix) @ np.vstack([indices.T, np.ones(len(indices))])


def mask_of(segment, shape, placement):
    """The voxels of this grid that Slicer shows the segment in. All of it must lie on the grid."""
    exact = np.linalg.solve(placement, points_of(segment))[:3]
    indices = exact.round().astype(int)
    np.testing.assert_allclose(exact, indices, atol=1e-3)
    mask = np.zeros(shape, bool)
    mask.flat[np.ravel_multi_index(indices, shape)] = True
    return mask


def masks_of(node, shape, placement):
    return {segment.GetName(): mask_of(segment, shape, placement) for segment in segments_of(node)}


def columns_of(node):
    """A table node's columns by their names: lists of texts, or of numbers."""
    table = node.GetTable()
    columns = [table.GetColumn(index) for index in range(table.GetNumberOfColumns())]
    return {each.GetName(): [each.GetValue(row) for row in range(each.GetNumberOfValues())] for each in columns}


class ModuleError(Exception):
    """What Slicer shows when a module has failed."""


class Slicer:
    def __init__(self):
        self.scene = slicer.vtkMRMLScene()
        self.scene.SetCacheManager(slicer.vtkCacheManager())
        self.scene.RegisterNodeClass(slicer.vtkMRMLCommandLineModuleNode())
        self.application = slicer.vtkSlicerApplicationLogic()
        self.application.SetMRMLScene(self.scene)
        self.application.CreateProcessingThread()
        self.segmentations = slicer.vtkSlicerSegmentationsModuleLogic()  # It registers the conversions.
        self.segmentations.SetMRMLScene(self.scene)
        self.runner = slicer.vtkSlicerCLIModuleLogic()
        self.runner.SetMRMLApplicationLogic(self.application)
        self.runner.SetMRMLScene(self.scene)

    def close(self):
        self.application.TerminateProcessingThread()

    def add(self, kind):
        return self.scene.AddNewNodeByClass(f"vtkMRML{kind}Node")

    def volume(self, voxels, placement, kind="LabelMapVolume"):
        node = self.add(kind)
        node.SetAndObserveImageData(fill(vtkImageData(), voxels))
        node.SetIJKToRASMatrix(_to_ras(placement))
        return node

    def segmentation(self, masks, placement, reference=None):
        """Has a segment for each mask, by its name. The reference geometry is a shape and a placement."""
        node = self.add("Segmentation")
        node.GetSegmentation().SetSourceRepresentationName(BINARY)
        shape, reference_placement = reference or (next(iter(masks.values())).shape, placement)
        node.SetReferenceImageGeometryParameterFromVolumeNode(self.volume(np.zeros(shape, "u1"), reference_placement))
        for index, (name, mask) in enumerate(masks.items()):
            segment = slicer.vtkSegment()
            segment.SetName(name)
            segment.SetColor(0.25, 0.5, index / 8)
            segment.AddRepresentation(BINARY, _oriented(mask.astype("u1"), placement))
            node.GetSegmentation().AddSegment(segment)
        return node

    def harden(self, node, matrix):
        """Moves a node for good, by a matrix from LPS to LPS."""
        transform = self.add("LinearTransform")
        transform.SetMatrixTransformToParent(_to_ras(matrix @ LPS_TO_RAS))
        node.SetAndObserveTransformNodeID(transform.GetID())
        assert node.HardenTransform()

    def save(self, node, name, cropped=False):
        if node.IsA("vtkMRMLSegmentationNode"):
            storage = self.add("SegmentationStorage")
            storage.SetCropToMinimumExtent(cropped)
        else:
            storage = self.add("VolumeArchetypeStorage")
        storage.SetFileName(str(Path(name).resolve()))
        assert storage.WriteData(node)
        return name

    def load(self, name, kind="Segmentation"):
        node = self.add(kind)
        storage = self.add("SegmentationStorage" if kind == "Segmentation" else "VolumeArchetypeStorage")
        storage.SetFileName(str(Path(name).resolve()))
        assert storage.ReadData(node)
        return node

    def module(self, name):
        """The node that holds a module's parameters, as Slicer reads them from its description."""
        node = self.add("CommandLineModule")
        address = int(node.GetAddressAsString("vtkMRMLCommandLineModuleNode").removeprefix("Addr="), 16)
        assert _description_loader()(address, (MODULES / f"{name}.xml").read_bytes(), bytes(MODULES / name)) == 0
        return node

    def run(self, name, **values):
        """Applies a module to these nodes and values. Returns a function that gives a parameter's text."""
        node = self.module(name)
        for key, value in values.items():
            text = value.GetID() if hasattr(value, "GetID") else "true" if value is True else str(value)
            assert node.SetParameterAsString(key, text) or node.GetParameterAsString(key) == text, key
        self.application.SetTemporaryPath(str(Path.cwd()))
        self.runner.ApplyAndWait(node, False)
        if node.GetStatus() & node.ErrorsMask:
            raise ModuleError(node.GetErrorText())
        return node.GetParameterAsString
