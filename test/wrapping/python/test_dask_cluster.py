"""The Dask forms on worker processes, which listen on the loopback address alone."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from routes import ROOT
from scipy import ndimage

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")
lazy = pytest.importorskip("gpudistance.dask")

CHUNKS = (7, 0, 20, 13), (25, 5, 18), (0, 30, 26)


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(params=["tasks", "p2p"])
def rechunk(request):
    with dask.config.set({"array.rechunk.method": request.param, "array.chunk-size": "1B"}):
        yield


@pytest.fixture
def mask():
    return np.random.default_rng(0).random(tuple(map(sum, CHUNKS))) > 1e-4


@pytest.mark.usefixtures("rechunk")
def test_a_signed_map_crosses_between_processes(client, host, mask):
    result = lazy.signed_distance(da.from_array(mask, CHUNKS), boundary="between", **host.options)
    expected = ndimage.distance_transform_edt(~mask) - ndimage.distance_transform_edt(mask)
    assert_allclose(client.compute(result).result(120), expected, rtol=1e-6)


def test_a_margin_crosses_between_processes(client, host, mask):
    with dask.config.set({"array.chunk-size": "1B"}):
        result = lazy.margin(da.from_array(~mask, CHUNKS), 5, **host.options)
    assert_array_equal(client.compute(result).result(120), ndimage.distance_transform_edt(mask) <= 5)


class EndOneWorker(distributed.WorkerPlugin):
    """Ends the first worker that has finished a piece of a later stage, and with it all the results that it holds."""

    def __init__(self, note):
        self.note = note

    def transition(self, key, start, finish, **_):
        if (start, finish) == ("executing", "memory") and "later_stage" in str(key):
            try:
                with open(self.note, "x") as file:
                    file.write(str(os.getpid()))
            except FileExistsError:
                return
            os._exit(1)


@pytest.mark.usefixtures("rechunk")
def test_the_result_is_exact_after_a_worker_ends_midway(client, mask, tmp_path):
    client.wait_for_workers(2, timeout=120)
    before = set(client.run(os.getpid).values())
    client.register_plugin(EndOneWorker(tmp_path / "ended"))
    result = lazy.distance_transform_edt(da.from_array(mask, CHUNKS))
    # Unfused, the tasks keep their names.
    found = client.compute(result, optimize_graph=False).result(120)
    assert int((tmp_path / "ended").read_text()) in before - set(client.run(os.getpid).values())
    assert_array_equal(found, ndimage.distance_transform_edt(mask))


def test_the_example_goes_from_zarr_to_zarr(mask, tmp_path):
    zarr = pytest.importorskip("zarr")
    source, target = str(tmp_path / "mask.zarr"), str(tmp_path / "depth.zarr")
    zarr.open_array(source, mode="w", shape=mask.shape, chunks=(16, 20, 24), dtype="u1")[:] = mask
    options = ["--sampling", "2", "1", "0.5", "--workers", "3", "--piece", "64KiB"]
    subprocess.run(
        [sys.executable, ROOT / "examples/zarr_to_zarr.py", source, target, *options], check=True, timeout=300
    )
    depth = zarr.open_array(target, mode="r")
    assert (depth.dtype, depth.chunks) == (np.float32, (16, 20, 24))
    assert_allclose(depth[:], ndimage.distance_transform_edt(mask, (2, 1, 0.5)), rtol=1e-6)
