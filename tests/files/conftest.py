import pytest

from tests.files.everything import everything


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the full kill, fuzz and limit tests")


@pytest.fixture
def long(request):
    return request.config.getoption("--long", default=False)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Keeps journals out of the real user's folder."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


@pytest.fixture
def saved(tmp_path):
    """The path of a world that uses every feature, with its art beside it."""
    path = tmp_path / "project" / "level.world"
    everything(path.parent).save(path)
    return path
