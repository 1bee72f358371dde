import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real captures, saves or settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SANDBOX_HOME", str(folder))
    return folder


@pytest.fixture
def shared_kernels(home, tmp_path_factory):
    """For tests whose work is done in other processes, so that only the first has the engine to compile."""
    (folder := tmp_path_factory.getbasetemp() / "kernels").mkdir(exist_ok=True)
    home.mkdir()
    with suppress(OSError):  # Windows allows links only to some users
        (home / "cache").symlink_to(folder, target_is_directory=True)
