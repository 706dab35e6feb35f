import pytest

pytest.register_assert_rewrite("programs")

from programs import cuda_problem  # noqa: E402


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["cpu", "cuda"])
def backend(request):
    if request.param == "cuda" and cuda_problem():
        pytest.skip(cuda_problem())
    return request.param
