import pytest

from tests.browser.student import Cell
from tests.browser.waits import has_prepared, open_ready

PROGRAM = """\
import numpy as np
prix, surfaces = np.array([200000, 290000, 410000]), np.array([100, 150, 200])
print(np.mean((prix - (1200 * surfaces + 15000)) ** 2), repr(prix.argmax()))
np.random.seed(0)
print(np.random.randint(0, 500_000, 2) ** 2)"""


@pytest.mark.first_visit
def test_integers_have_64_bits_after_a_full_start_and_after_a_resume(new_page, host):
    page = new_page(snapshot=True)
    for resumed in (False, True):
        host.requests.clear()
        open_ready(page, "bac-a-sable.html")
        printed = Cell(page).run(PROGRAM)
        assert printed == "12425000000.0 np.int64(2)\n[212967482256  93459215521]\n"
        assert any("/wasm." in path for path in host.requests) != resumed
        has_prepared(page)
