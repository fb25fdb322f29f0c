"""From the names that a teacher gives to all the packages that they need."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from descente_site.bundling.packages.sources import Package
from descente_site.toolchain import BuildError

Get = Callable[[str, SpecifierSet], Package]
# pip would decide a dependency's conditions for the computer that builds the site.
BROWSER = {
    "implementation_name": "cpython",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_system": "Emscripten",
    "python_full_version": "3.14.0",
    "python_version": "3.14",
    "sys_platform": "emscripten",
}


@dataclass
class Resolution:
    packages: dict[str, Package] = field(default_factory=dict)
    dependencies: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Direct ones, including those that every site has."""

    def needed_by(self, name: str) -> set[str]:
        found, waiting = set[str](), [name]
        while waiting:
            waiting += self.dependencies[waiting.pop()] - found
            found.update(waiting)
        return found - {name}


def parse(line: str) -> Requirement:
    try:
        requirement = Requirement(line)
        if not requirement.url and not requirement.marker:
            return requirement
    except InvalidRequirement:
        pass
    raise BuildError(
        f"« {line} » n’est pas un nom de paquet. Écrivez par exemple « paquets: [sympy, "
        "pint==0.25] »."
    )


def resolve(wanted: Sequence[Requirement], get: Get, built_in: Mapping[str, str]) -> Resolution:
    """`built_in` has the versions of the packages that every site has.

    Each package is the newest that the requirements met so far allow. When a later one rules it
    out, the search starts again, knowing that.
    """
    allowed: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
    while not (resolution := _attempt(wanted, get, built_in, allowed)):
        pass
    return resolution


def _attempt(
    wanted: Sequence[Requirement],
    get: Get,
    built_in: Mapping[str, str],
    allowed: dict[str, SpecifierSet],
) -> Resolution | None:
    resolution, seen = Resolution(), set[tuple[str, str]]()
    waiting = [("le site", requirement) for requirement in wanted]
    while waiting:
        asker, requirement = waiting.pop(0)
        name = canonicalize_name(requirement.name)
        resolution.dependencies[asker].add(name)
        if name in built_in:
            if not requirement.specifier.contains(built_in[name]):
                raise BuildError(
                    f"{name} est ici en version {built_in[name]}, mais {asker} demande "
                    f"« {name}{requirement.specifier} »."
                )
            continue
        allowed[name] &= requirement.specifier
        if name not in resolution.packages:
            resolution.packages[name] = get(name, allowed[name])
        package = resolution.packages[name]
        if not allowed[name].contains(package.version, prereleases=True):
            return None
        for extra in sorted({"", *requirement.extras}):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(name, each) for each in package.requirements if _applies(each, extra)]
    return resolution


def _applies(requirement: Requirement, extra: str) -> bool:
    return not requirement.marker or requirement.marker.evaluate(BROWSER | {"extra": extra})
