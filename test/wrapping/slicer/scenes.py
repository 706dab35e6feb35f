"""Segmentations under transforms, editors for them, and distances by brute force. Indices are x, y, z."""

import numpy as np
from images import LPS_TO_RAS, placement
from scipy import ndimage, spatial
from SegmentDistancesLib.boxes import to_vtk
from slicer_app import masks_of, slicer
from slicer_samples import SHAPE
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonTransforms import vtkThinPlateSplineTransform
from vtkmodules.vtkFiltersSources import vtkSphereSource

SLACK = 1 + 1e-5
SURFACE = "Closed surface"
#: From indices to LPS.
GRID = np.array([[0.7, 0, 0, -7], [0, 0.9, 0, 12], [0, 0, 1.3, 40], [0, 0, 0, 1]])
#: Parent transforms, from LPS to LPS.
PARENTS = {
    "none": np.eye(4),
    "turned": placement((1, 1, 1)),
    "scaled": np.diag([2, 0.5, 1.5, 1]),
    "mirrored": np.diag([-1.0, 1, 1, 1]),
    "sheared": np.array([[1, 0.3, 0, 5], [0, 1, 1.4, 0], [0, 0, 1, -3], [0, 0, 0, 1]]),
}


def blob(seed, corner=(10, 9, 8), shape=(10, 8, 6)):
    """A ragged object that fills about half of a box."""
    mask = np.zeros(SHAPE, bool)
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), 1.5)
    mask[tuple(map(slice, corner, np.add(corner, shape)))] = noise > np.median(noise)
    return mask


def put_under(app, node, matrix):
    transform = app.add("LinearTransform")
    transform.SetMatrixTransformToParent(to_vtk(LPS_TO_RAS @ matrix @ LPS_TO_RAS))
    node.SetAndObserveTransformNodeID(transform.GetID())
    return node


def put_under_warp(app, node, shift=(0, 0, 0), bend=1):
    """The spline moves its landmarks by a shift in RAS, and every other one further by the bend."""
    source, target = vtkPoints(), vtkPoints()
    for index, point in enumerate(np.random.default_rng(1).uniform(-50, 50, (8, 3))):
        source.InsertNextPoint(point)
        target.InsertNextPoint(point + shift + index % 2 * bend)
    warp = vtkThinPlateSplineTransform()
    warp.SetSourceLandmarks(source)
    warp.SetTargetLandmarks(target)
    transform = app.add("Transform")
    transform.SetAndObserveTransformToParent(warp)
    node.SetAndObserveTransformNodeID(transform.GetID())
    return node


def segmentation(app, masks, parent="none", grid=GRID):
    """Its segments share layers where they can, and these are cropped, as after editing."""
    node = app.segmentation(masks, grid)
    node.GetSegmentation().CollapseBinaryLabelmaps(False)
    node.CreateDefaultDisplayNodes()
    return node if parent == "none" else put_under(app, node, PARENTS[parent])


def spheres(app, **centres):
    """Closed surfaces of radius 5 about these points in RAS, on a grid of 0.5 mm about the origin."""
    node = app.add("Segmentation")
    node.GetSegmentation().SetSourceRepresentationName(SURFACE)
    grid = np.array([[0.5, 0, 0, -15], [0, 0.5, 0, -15], [0, 0, 0.5, -15], [0, 0, 0, 1]])
    node.SetReferenceImageGeometryParameterFromVolumeNode(app.volume(np.zeros((61,) * 3, "u1"), grid))
    for name, centre in centres.items():
        sphere = vtkSphereSource(center=centre, radius=5, theta_resolution=48, phi_resolution=48)
        sphere.Update()
        node.AddSegmentFromClosedSurfaceRepresentation(sphere.GetOutput(), name)
    return node


def id_of(node, name):
    return node.GetSegmentation().GetSegmentIdBySegmentName(name)


def editor_of(app, node, name):
    editor = slicer.vtkSlicerSegmentEditorLogic()
    editor.SetMRMLScene(app.scene)
    editor.SetSegmentEditorNode(app.add("SegmentEditor"))
    editor.SetSegmentationNode(node)
    editor.SetCurrentSegmentID(id_of(node, name))
    return editor


def masks(node, grid=GRID):
    return masks_of(node, SHAPE, grid)


def in_world(indices, matrix):
    return np.asarray(indices) @ matrix[:3, :3].T + matrix[:3, 3]


def crossings(mask):
    """The indices half-way between each voxel of the mask and each face neighbour outside it."""
    return np.vstack([np.argwhere(np.diff(mask, axis=axis)) + np.eye(3)[axis] / 2 for axis in range(3)])


def distance_to(indices, matrix, shape=SHAPE):
    """From each voxel to the nearest of these indices."""
    voxels = in_world(np.argwhere(np.ones(shape)), matrix)
    return spatial.KDTree(in_world(indices, matrix)).query(voxels)[0].reshape(shape)


def with_margin(mask, mm, matrix=GRID, boundary="between"):
    if mm < 0:
        return ~with_margin(~mask, -mm, matrix, boundary)
    sites = np.argwhere(mask) if boundary == "between" else crossings(mask)
    return mask | (distance_to(sites, matrix, mask.shape) <= mm * SLACK)
