"""What the tests of the Dask forms share."""

import gpudistance
import numpy as np
import oracles
import pytest

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
lazy = pytest.importorskip("gpudistance.dask")


def uneven(rng, array):
    """Chunks of any lengths, 0 among them."""
    most = (9, 5, 4, 3)[array.ndim - 1]
    cuts = [np.sort(rng.integers(0, side + 1, rng.integers(most))) for side in array.shape]
    chunks = tuple(tuple(np.diff([0, *at, side]).tolist()) for at, side in zip(cuts, array.shape, strict=True))
    return da.from_array(array, chunks)


def computed(host, function, image, *arguments, **options):
    result = function(image, *arguments, **options, **host.options)
    assert result.chunks == image.chunks
    blocks = dask.compute(*result.to_delayed().flat)
    assert [block.shape for block in blocks] == [block.shape for block in image.blocks.ravel()]
    assert {block.dtype for block in blocks} == {result.dtype}
    assert gpudistance.last_backend() == host.backend
    return result.compute()


def random_labels(rng):
    """Boxes, so that there are deep insides, and chunks and whole items of one value."""
    labels = np.full(oracles.random_shape(rng, voxels=900), rng.integers(4), rng.choice(["u1", "i8", "f2", ">f4"]))
    for _ in range(rng.integers(5)):
        box = tuple(slice(*np.add(sorted(rng.integers(0, side, 2)), (0, 1))) for side in labels.shape)
        labels[box] = rng.integers(4)
    return labels


def unreadable(dtype="u1"):
    """Whatever computes one of its chunks fails the test."""
    meta = np.empty((0, 0), dtype)
    return da.ones((6, 6), chunks=3).map_blocks(lambda _: pytest.fail("a chunk was computed"), meta=meta)
