"""A teacher's computer: the wheel, installed far from the checkout and used without Node."""

import os
import re
import site as python_site
import subprocess
import sys
import venv

from descente_site.toolchain import ROOT

MANUAL = (ROOT / "docs/enseigner.md").read_text(encoding="utf-8")
HOOKE = """# La loi de Hooke

{{ applet droite donnees="ressort.csv" x="Masse" y="Allongement" }}

{{ applet taux donnees="ressort.csv" x="Masse" y="Allongement" }}

```cellule id="raideur"
from descente import *

x, y = lire_tableau("ressort.csv").values()

@experience(k=curseur(0, 0.08, depart=0.02))
def essai(k):
    tracer_points(x, y)
    tracer_droite(k, 0)
    print("k vaut", k)
```

!!! question "À vous"

    On double la masse. Que fait l'allongement ?

    - [x] Il double.
        - Il lui est proportionnel.
    - [ ] Il quadruple.
        - Regardez les points.

```exercice id="poids"
def poids(grammes):
    return ...

# --- solution
G = 9.81

def poids(grammes):
    return G * grammes / 1000

# --- essais
poids(entier(10, 500))

# --- erreur : La masse doit être en kg.
def poids(grammes):
    return G * grammes
```
"""


def examples(language):
    return [
        body for _, body in re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", MANUAL, re.M | re.S)
    ]


def environment(folder):
    """An empty one, except that it borrows this one's libraries instead of downloading them."""
    venv.create(folder, with_pip=True)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(python_site.getsitepackages()[0])

    def run(command, cwd, check=True, start=subprocess.run):
        variables = os.environ | {"PATH": str(folder / "bin"), "PIP_IGNORE_INSTALLED": "1"}
        variables |= {"PIP_NO_DEPS": "1", "BROWSER": "/bin/true"}
        options = {"shell": True, "cwd": cwd, "env": variables, "encoding": "utf-8"}
        if start is not subprocess.run:
            return start(f"exec {command}", **options)
        done = start(f"set -e\n{command}", capture_output=True, **options)
        assert (done.returncode == 0) == check, done.stderr
        return done

    return run


def set_up_desk(folder):
    """A folder where the manual's commands have been run, and the shell that ran them."""
    wheel = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(wheel, cwd=ROOT, check=True)
    run = environment(folder / "venv")
    run(f"pip install descente-*.whl\n{examples('sh')[0]}", folder)
    return folder, run


def write_hooke(folder):
    (folder / "docs/donnees/ressort.csv").write_text(
        "Masse (g);Allongement (cm)\n50;2,1\n100;3,9\n150;6,2\n200;7,8\n250;10,1\n", "utf-8"
    )
    (folder / "docs/hooke.md").write_text(HOOKE, "utf-8")
