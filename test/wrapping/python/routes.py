"""The ways that an array can take into the package: a library, a device and a back end."""

import functools
import os
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import gpudistance
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("GPUDISTANCE_TEST_BUILD", ROOT / "build")).absolute()


def real_file(name):
    path = Path(os.environ.get("GPUDISTANCE_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        pytest.skip(f"{path} is absent")
    return path


def run_python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", "import gpudistance, numpy as np\n" + textwrap.dedent(code)],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, **environment},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def cases(count):
    return range(max(1, round(count * float(os.environ.get("GPUDISTANCE_TEST_EFFORT", "1")))))


@functools.cache
def _cuda():
    return gpudistance.backends()["cuda"]


def need_gpu():
    if not _cuda()["usable"]:
        pytest.skip(_cuda()["problem"])


def need_command(monkeypatch):
    """A package without its own command gets the one that CMake has built."""
    if not hasattr(gpudistance._engine, "run_program"):
        if not (BUILD / "bin" / "gpudistance").exists():
            pytest.skip("the command line has not been built")
        for folder in (str(BUILD / "bin"), sysconfig.get_path("scripts")):
            monkeypatch.setenv("PATH", folder, prepend=os.pathsep)


class Route:
    """Makes a library's arrays from NumPy's, and checks that each result is of the same kind and place."""

    def __init__(self, name):
        self.library, place = name.split("-")
        self.backend = place
        if place == "cuda":
            need_gpu()
        self.module = pytest.importorskip(self.library)
        self.options = {"backend": place} if self.library == "numpy" or place == "cpu" else {}
        if self.library == "torch" and place == "cuda" and not self.module.cuda.is_available():
            pytest.skip("this PyTorch has no CUDA")
        if self.library == "jax":
            self.module.config.update("jax_enable_x64", True)
            try:
                self.device = self.module.devices(place)[0]
            except RuntimeError as error:
                pytest.skip(str(error))

    def put(self, array):
        array = np.array(array)
        if self.library == "torch":
            return self.module.from_numpy(array).to(self.backend)
        if self.library == "jax":
            return self.module.device_put(array, self.device)
        return self.module.asarray(array)

    def get(self, array):
        if isinstance(array, tuple):
            return tuple(map(self.get, array))
        if self.library == "torch":
            assert array.device.type == self.backend
            return array.cpu().numpy()
        if self.library == "jax":
            assert array.devices() == {self.device}
            return np.asarray(array)
        assert type(array) is self.module.ndarray
        return array.get() if self.library == "cupy" else array

    def call(self, function, array, *arguments, **options):
        """For an array that is already the library's."""
        result = function(array, *arguments, **options, **self.options)
        assert gpudistance.last_backend() == self.backend
        return result

    def __call__(self, function, array, *arguments, **options):
        return self.get(self.call(function, self.put(array), *arguments, **options))
