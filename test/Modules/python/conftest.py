import pytest

pytest.register_assert_rewrite("programs", "slicer_app")

from programs import cuda_problem  # noqa: E402


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def _running_slicer():
    from slicer_app import Slicer  # It skips the test where there is no slicer-core.

    running = Slicer()
    yield running
    running.close()


@pytest.fixture
def app(_running_slicer):
    """3D Slicer, with an empty scene."""
    _running_slicer.scene.Clear(0)
    return _running_slicer


@pytest.fixture(params=["cpu", "cuda"])
def backend(request):
    if request.param == "cuda" and cuda_problem():
        pytest.skip(cuda_problem())
    return request.param
