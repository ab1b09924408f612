import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    # Shrinking a whole data set takes many minutes; --hypothesis-profile=default turns it on.
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data beside the checkout."""
    if not SHARED.is_dir():
        reason = "needs the real data sets in ../shared"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture
def data(tmp_path):
    """A data set from its characters and each taxon's cells, all in YAML."""
    import sddtools

    def read(characters, more="", **taxa):
        rows = "".join(f"  {name}: {cells}\n" for name, cells in taxa.items())
        (tmp_path / "d.yaml").write_text(
            f"sddtools: 1\n{more}\ncharacters: {characters}\ntaxa:\n{rows}", encoding="utf-8"
        )
        return sddtools.read(tmp_path / "d.yaml")

    return read


@pytest.fixture
def cli():
    """Runs a command and checks its exit status."""
    from typer.testing import CliRunner

    from sddtools.cli import app

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
