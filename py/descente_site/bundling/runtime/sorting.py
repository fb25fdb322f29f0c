"""Decide which pack holds each file, so that the deferred packs work in any order."""

from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from atelier.deferred import COMMON
from descente_site.toolchain import BROWSER_PACKAGES

Files = dict[str, bytes]
START = ("stdlib", "numpy")
"""The libraries whose first packs every start installs, in this order."""


def sort(
    libraries: Mapping[str, Files],
    first_modules: Mapping[str, Collection[str]],
    apart: Mapping[str, Files] | None = None,
) -> tuple[dict[str, Files], dict[str, str]]:
    """The packs, and the one to fetch for each module that a start does not have.

    A library's first pack has all that its first use imports and a start lacks, including copies
    of other libraries' modules. Its other files make its "-rest" pack. `apart` holds packs of data.
    """
    at_hand = {path: content for name in START for path, content in libraries[name].items()}
    started: Files = {}
    packs: dict[str, Files] = {}
    for name in sorted(libraries, key=[*START, COMMON, *libraries].index):
        own, modules = libraries[name], {*first_modules[name]}
        borrowed = {path: at_hand[path] for path in at_hand if module_of(path) in modules}
        needed = borrowed | {path: own[path] for path in own if _is_needed(path, own, modules)}
        first = {path: needed[path] for path in needed if path not in started}
        packs[name] = first
        if rest := {path: own[path] for path in own if path not in first}:
            packs[f"{name}-rest"] = rest
        if name in START:
            started |= first
    common = packs.get(COMMON, {})
    deferred = {
        name: {path: files[path] for path in files.keys() - started.keys() - common.keys()}
        for name, files in packs.items()
        if name not in START
    } | ({COMMON: common} if common else {})
    homes = _homes(deferred, started)
    everything = {path: content for files in deferred.values() for path, content in files.items()}
    for name, files in {**deferred, **(apart or {})}.items():
        # Alone, a package's folder would pass for an empty namespace package.
        around = {initialiser for path in files for initialiser in _initialisers(path)}
        packs[name] = files | {path: everything[path] for path in around & everything.keys()}
    return packs, homes


def _homes(deferred: Mapping[str, Files], started: Files) -> dict[str, str]:
    """Where several packs hold a module, the smallest is fetched."""
    homes: dict[str, str] = {}
    for name in sorted(deferred, key=lambda name: sum(map(len, deferred[name].values()))):
        homes = dict.fromkeys(filter(None, map(module_of, deferred[name])), name) | homes
    present = set(map(module_of, started))
    ours = {package.name for package in BROWSER_PACKAGES}
    # Namespace packages, which have no file of their own. Those around our additions are in `code`.
    for module in sorted(homes, key=lambda module: homes[module].endswith("-rest")):
        package = "" if module.partition(".")[0] in ours else module
        while (package := package.rpartition(".")[0]) and package not in present:
            homes.setdefault(package, homes[module])
    return dict(sorted(homes.items()))


def _is_needed(path: str, own: Files, modules: Collection[str]) -> bool:
    """A data file goes with the package that it lies in. One in none, such as metadata, is kept."""
    packages = (module_of(file) for file in _initialisers(path) if file in own)
    owner = module_of(path) or next(packages, None)
    return owner is None or owner in modules


def _initialisers(path: str) -> list[str]:
    """The files that would make packages of the folders around `path`, from the nearest."""
    return [str(folder / "__init__.pyc") for folder in PurePosixPath(path).parents]


def module_of(path: str) -> str | None:
    if not path.endswith((".pyc", ".so")):
        return None
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
