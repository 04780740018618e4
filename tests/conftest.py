import pytest
from click.testing import CliRunner

from fuzzbench.cli import main


@pytest.fixture(autouse=True)
def own_store(tmp_path_factory, monkeypatch):
    """No test may reuse another's runs, or write in the user's store."""
    from fuzzbench.kernels import jit

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(jit._CACHE.parent))
    monkeypatch.setenv("FUZZBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0, **options):
        arguments = list(map(str, arguments))
        result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def config(tmp_path):
    """Write a config and return its path."""

    def write(text, name="study.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, silence_logs=50, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client
