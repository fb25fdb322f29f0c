"""Save each program of the gallery as a PNG: `python draw_gallery.py FOLDER [stand-ins]`.

It knows nothing of our back end. With a second argument, no compiled module of matplotlib is used.
"""

import importlib
import importlib.machinery
import runpy
import sys
import tomllib
import warnings
from pathlib import Path

PROGRAMS = sorted(Path(__file__).with_name("gallery").glob("*.py"))
ROOT = Path(__file__).parents[2]
DECLARATION = ROOT / "py/descente_site/bundling/runtime/libraries/matplotlib.toml"


class StandIns:
    names = tomllib.loads(DECLARATION.read_text(encoding="utf-8"))["stand_ins"]

    def find_spec(self, name, *_):
        return importlib.machinery.ModuleSpec(name, self) if name in self.names else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        sys.modules[module.__name__] = importlib.import_module(self.names[module.__name__])


def use_stand_ins():
    sys.meta_path.insert(0, StandIns())
    from matplotlib.backends import backend_agg

    # Python only calls __buffer__ by itself from 3.12 on.
    backend_agg.memoryview = lambda renderer: renderer.__buffer__(0)


def draw(folder):
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    for program in PROGRAMS:
        plt.rcdefaults()
        plt.rcParams["text.hinting"] = "none"
        runpy.run_path(str(program))
        plt.savefig(folder / f"{program.stem}.png", bbox_inches="tight", pad_inches=0.08)
        plt.close("all")


if __name__ == "__main__":
    if sys.argv[2:]:
        use_stand_ins()
    draw(Path(sys.argv[1]))
