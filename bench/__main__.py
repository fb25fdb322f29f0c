"""Run every benchmark, or those named: `python -m bench NAME…`."""

import sys

from bench import (
    applets,
    archive,
    budgets,
    build,
    classroom,
    experiment,
    memory,
    native,
    pyplot,
    serve,
    startup,
    tables,
)

BENCHMARKS = {
    "startup": startup,
    "archive": archive,
    "applets": applets,
    "experiment": experiment,
    "budgets": budgets,
    "memory": memory,
    "native": native,
    "build": build,
    "serve": serve,
    "tables": tables,
    "pyplot": pyplot,
    "classroom": classroom,
}

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}")
    BENCHMARKS[name].main()
