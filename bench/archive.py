"""The first result from the unzipped archive, against the hosted site on loopback."""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.startup import RUNS, measure, visit_ours
from descente_site.delivery import archive
from descente_site.toolchain import ROOT
from tools.host import Host


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(ROOT / "site").running() as host,
        sync_playwright() as playwright,
    ):
        shutil.unpack_archive(ROOT / "site" / archive.NAME, folder)
        urls = f"{Path(folder, archive.FOLDER).as_uri()}/", host.url
        rounds = [[measure(playwright, host, visit_ours, url) for url in urls] for _ in range(RUNS)]
    for label, rank in (("cold", 0), ("return", 2)):
        local, hosted = (
            statistics.median(run[rank] for run in runs) for runs in zip(*rounds, strict=True)
        )
        print(f"{label:6} archive {local:.2f} s, hosted {hosted:.2f} s, {local / hosted:.2f}×")
