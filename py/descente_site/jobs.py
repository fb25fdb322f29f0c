"""The process behind `precompute`: `python -m descente_site.jobs JOB DATA`, JSON in and out."""

import asyncio
import json
import sys
from pathlib import Path

import numpy as np

from atelier import cell, scenes
from descente.modele import Tableau
from descente_site.figures import lesson_figures


def opening(name: str, data: Path) -> scenes.Drawing:
    scene = scenes.load(name)
    # Through JSON, so that the first frame gets its parameters as later ones will.
    setup: scenes.Drawing = json.loads(scenes.to_json(scene.setup(*_houses(data))))
    return setup | {"frame": scene.frame(**setup["params"])}


def output(code: str, data: Path) -> scenes.Drawing:
    chunks: list[tuple[str, str, int]] = []
    failure = asyncio.run(cell.run(code, data, lambda *chunk: chunks.append(chunk)))
    return {"chunks": chunks, "failure": failure}


def figures(_: str, data: Path) -> scenes.Drawing:
    return lesson_figures(*_houses(data))


def _houses(data: Path) -> tuple[Tableau, Tableau]:
    """One form only, because the example cells open the same file with np.loadtxt."""
    try:
        header, *rows = (data / "maisons.csv").read_text(encoding="utf-8-sig").splitlines()
        areas, prices = np.loadtxt(rows, delimiter=",", comments=None, unpack=True)
        if not np.isfinite([areas, prices]).all():
            raise ValueError("valeur manquante ou infinie")
        if header != "superficie,prix":
            raise ValueError(f"en-tête {header!r}")
    except (OSError, ValueError) as error:
        sys.exit(
            "donnees/maisons.csv doit contenir l’en-tête « superficie,prix », puis une maison "
            f"par ligne, sous la forme « 120.5,185000 » ({error})."
        )
    return areas, prices


if __name__ == "__main__":
    job = {"opening": opening, "output": output, "figures": figures}[sys.argv[1]]
    print(scenes.to_json(job(json.load(sys.stdin), Path(sys.argv[2]))))
