import pytest

from descente import lire_tableau


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("tables") / "table"

    def read(content, **options):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return lire_tableau(file, **options)

    return read
