import numpy as np
import pytest
from hypothesis import settings
from mkdocs.commands.build import build
from mkdocs.config import load_config

from descente_site.toolchain import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def houses():
    return np.loadtxt(ROOT / "docs/donnees/maisons.csv", delimiter=",", skiprows=1, unpack=True)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(load_config(str(ROOT / "mkdocs.yml"), site_dir=str(folder), strict=True))
    return folder
