"""The process behind `client`. It takes the data's folder, then a line of JSON for each job."""

import json
import os
import pkgutil
import sys
from pathlib import Path

from atelier.screen import to_json
from descente.tableaux import jeux

if __name__ == "__main__":
    jeux.DOSSIER = Path(sys.argv[1])
    # An example must neither read the next job nor write among the answers.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for job, *arguments in map(json.loads, questions):
        function = pkgutil.resolve_name(f"{__package__}.{job}")
        print(to_json(function(*arguments)), file=answers, flush=True)
