"""Run every benchmark, or those named: `python -m bench [startup] [applets] [native] [serve]`."""

import sys

from bench import applets, native, serve, startup

BENCHMARKS = {"startup": startup, "applets": applets, "native": native, "serve": serve}

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}")
    BENCHMARKS[name].main()
