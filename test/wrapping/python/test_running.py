"""Threads, signals, forks and imports."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gpudistance
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import with_a_zero
from routes import Route, run_python
from scipy import ndimage

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and fork")


def test_no_other_library_is_imported():
    code = """
        import sys
        gpudistance.distance_transform_edt([1, 0], return_indices=True)
        gpudistance.signed_distance(np.eye(3))
        print(set(sys.modules) & {"cupy", "torch", "jax", "itk", "SimpleITK", "scipy", "dask"})
    """
    assert run_python(code) == "set()"


def test_without_dask_its_module_names_the_extra():
    code = """
        import sys
        sys.modules["dask"] = None
        try:
            import gpudistance.dask
        except ImportError as error:
            print(error)
    """
    assert 'pip install "gpudistance[dask]"' in run_python(code)


def test_a_library_may_be_imported_after_the_first_call():
    pytest.importorskip("SimpleITK")
    code = """
        gpudistance.distance([1, 0])
        import SimpleITK
        print(gpudistance.distance(SimpleITK.Image(2, 3, SimpleITK.sitkUInt8)).GetSize())
    """
    assert run_python(code) == "(2, 3)"


def test_the_environment_names_the_default_back_end():
    code = """
        try:
            gpudistance.distance([1, 0])
        except ValueError as error:
            print(error)
        print(gpudistance.last_backend(), gpudistance.distance([1, 0], backend="CPU"), gpudistance.last_backend())
    """
    lines = run_python(code, GPUDISTANCE_BACKEND="fast").splitlines()
    assert lines == ["GPUDISTANCE_BACKEND: 'fast' is not a back end; use auto, cuda or cpu", "None [0. 1.] cpu"]


def test_calls_from_several_threads(writable):
    arrays = [with_a_zero(np.random.default_rng(seed), (30, 40, 50 + seed)) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda array: writable(gpudistance.distance_transform_edt, array), arrays))
    for array, result in zip(arrays, results, strict=True):
        assert_array_equal(result, ndimage.distance_transform_edt(array))


def watch_a_call(look, **options):
    """What another thread sees after the call has written its first voxel, and before it has written its last."""
    image, out, seen, done = np.zeros((200, 300, 300), "u1"), np.full((200, 300, 300), -1, "f4"), [], threading.Event()

    def watch():
        while not done.wait(0.001):
            if out.flat[0] != -1 and (sight := look(), out.flat[-1] == -1)[1]:
                seen.append(sight)

    watcher = threading.Thread(target=watch)
    watcher.start()
    for _ in range(20):
        out[...] = -1
        gpudistance.distance(image, out=out, backend="cpu", **options)
        if seen:
            break
    done.set()
    watcher.join()
    return seen


def test_the_gil_is_released():
    assert watch_a_call(lambda: True, threads=1)


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
@pytest.mark.parametrize("threads", [1, 3])
def test_threads_limits_the_cpu_back_end(threads):
    before = set(os.listdir("/proc/self/task"))
    # The watcher is new too, and the caller is not.
    assert max(watch_a_call(lambda: len(set(os.listdir("/proc/self/task")) - before), threads=threads)) == threads


@posix
def test_ctrl_c_stops_a_call_before_its_end():
    code = """
        import os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        image = np.broadcast_to(np.eye(600, dtype="u1"), (400, 600, 600))
        out = np.zeros(image.shape, "f4")
        out[0, 0, 0] = out[-1, -1, -1] = -1

        def interrupt():
            while out[0, 0, 0] == -1:
                time.sleep(0.001)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt).start()
        try:
            gpudistance.distance(image, out=out, backend="cpu", threads=1)
        except KeyboardInterrupt:
            print(out[-1, -1, -1], gpudistance.distance([1, 0]))
    """
    assert run_python(code) == "-1.0 [0. 1.]"


def test_python_can_end_while_daemon_threads_are_calling():
    code = """
        import threading, time
        def work(image):
            while True:
                gpudistance.distance(image, backend="cpu")
        for side in (8, 64, 300):
            threading.Thread(target=work, args=[np.eye(side)], daemon=True).start()
        time.sleep(0.1)
        print("ending")
    """
    for _ in range(5):
        assert run_python(code) == "ending"


@posix
def test_forked_workers_after_the_parent_has_called(host):
    code = f"""
        import multiprocessing
        image = np.zeros((150, 200, 200), "u1")
        image[0, 0, 0] = 1
        def work(_):
            far = gpudistance.distance(image, squared=True, threads=2)[-1, -1, -1]
            return int(far), gpudistance.last_backend()
        gpudistance.distance(image, backend={host.backend!r})
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(set(pool.map(work, range(4))))
    """
    assert run_python(code) == str({(149**2 + 2 * 199**2, "cpu")})


@posix
@pytest.mark.parametrize("name", ["torch-cpu", "torch-cuda"])
def test_a_dataloaders_forked_workers(name):
    code = f"""
        import torch
        from torch.utils.data import DataLoader
        gpudistance.distance(torch.eye(300, device={Route(name).backend!r}))
        def collate(items):
            return gpudistance.signed_distance(torch.stack(items), axes=-1, backend="cpu", threads=2)
        loader = DataLoader(list(torch.eye(3)), 2, collate_fn=collate, num_workers=2, multiprocessing_context="fork")
        print(torch.cat(list(loader)).int().tolist())
    """
    assert run_python(code) == "[[0, 1, 2], [1, 0, 1], [2, 1, 0]]"


def test_calls_keep_no_reference_to_their_arrays(writable):
    image, out = writable.put([1, 0]), writable.put([0.0, 0.0])
    before = sys.getrefcount(image), sys.getrefcount(out)
    for _ in range(10):
        writable.call(gpudistance.distance, image, out=out)
    assert (sys.getrefcount(image), sys.getrefcount(out)) == before
