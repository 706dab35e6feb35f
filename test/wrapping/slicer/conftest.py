import importlib.util

import pytest

pytest.register_assert_rewrite("slicer_app", "slicer_samples")

# PyPI has no wheel of slicer-core for some platforms.
NEED_SLICER = ["test_editing.py", "test_maps.py", "test_tables.py", "test_panels.py", "test_manual.py"]
collect_ignore = [] if importlib.util.find_spec("slicer") else NEED_SLICER


@pytest.fixture
def app():
    """3D Slicer, with an empty scene."""
    from slicer_app import Slicer

    running = Slicer()
    yield running
    running.close()
