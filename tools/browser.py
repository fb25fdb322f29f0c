"""Find the browsers for the tests and the benchmark. Run as a script, install the missing ones.

Debian has all three engines. Elsewhere, and without root, Playwright downloads its own builds.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from descente_site.toolchain import CACHE

ARGUMENTS = ["--disable-quic"]
# For each engine, its program on PATH and the Debian packages that bring them.
ENGINES = {
    # The whole browser draws its own address bar for each test, at a third of the test's cost.
    "chromium": ("chromium-headless-shell", ["chromium-headless-shell"]),
    "firefox": ("firefox-esr", ["firefox-esr"]),
    "webkit": ("WebKitWebDriver", ["webkit2gtk-driver", "xvfb"]),
}
GECKODRIVER = CACHE / "geckodriver"


def on_path(engine: str = "chromium") -> str | None:
    return shutil.which(ENGINES[engine][0])


def full_chromium(playwright: Playwright) -> str:
    """The whole browser, as users have it. It is installed on first use."""
    if not shutil.which("chromium") and _is_root_on_debian():
        _apt_install("chromium")
    return shutil.which("chromium") or playwright.chromium.executable_path


def geckodriver() -> str | None:
    """Debian does not package Firefox's driver. Without one, Selenium downloads it."""
    return shutil.which("geckodriver") or shutil.which(GECKODRIVER / "bin/geckodriver")


def launch(playwright: Playwright, *arguments: str) -> Browser:
    """The Chromium on PATH, else Playwright's own. Raises if there is neither."""
    return playwright.chromium.launch(executable_path=on_path(), args=[*ARGUMENTS, *arguments])


def launch_full(playwright: Playwright) -> Browser:
    """For the benchmark."""
    return playwright.chromium.launch(executable_path=full_chromium(playwright), args=ARGUMENTS)


def install() -> None:
    with sync_playwright() as playwright:
        missing = [
            engine
            for engine in ENGINES
            if not (on_path(engine) or Path(playwright[engine].executable_path).exists())
        ]
    if missing and _is_root_on_debian():
        _apt_install(*(package for engine in missing for package in ENGINES[engine][1]))
    elif missing:
        _run(sys.executable, "-m", "playwright", "install", "--with-deps", *missing)
    if on_path("firefox") and not geckodriver() and shutil.which("micromamba"):
        _run("micromamba", "create", "-qy", "-p", GECKODRIVER, "-c", "conda-forge", "geckodriver")


def _apt_install(*packages: str) -> None:
    _run("apt-get", "update", "-qq")
    _run("apt-get", "install", "-y", "-qq", *packages)


def _run(*command: str | Path) -> None:
    subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=True)


def _is_root_on_debian() -> bool:
    # Ubuntu has apt too, but its "chromium" and "firefox" only point to snaps.
    is_root = bool(shutil.which("apt-get")) and os.geteuid() == 0
    return is_root and platform.freedesktop_os_release()["ID"] == "debian"


if __name__ == "__main__":
    install()
