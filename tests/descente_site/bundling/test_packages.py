import pytest
from packaging.requirements import Requirement

from descente_site.bundling.packages.resolution import parse, resolve
from descente_site.bundling.packages.sources import Package
from descente_site.toolchain import BuildError

INDEX = {
    "a": {"2": ["B", "numpy>=2"], "1": []},
    "b": {"3": ["c"], "2": ["d"]},
    "c": {"1": ["a"]},
    "d": {"1": []},
    "old": {"1": ["b<3"]},
    "picky": {"1": ["numpy<2"]},
    "marked": {
        "1": [
            "a==1; sys_platform == 'emscripten'",
            "b; sys_platform == 'linux' or python_version < '3.14'",
            "d; extra == 'more'",
        ]
    },
}


def resolved(*names):
    def get(name, versions):
        for version in versions.filter(INDEX[name]):
            return Package(name, version, None, [*map(Requirement, INDEX[name][version])])
        raise BuildError(f"no {name}{versions}")

    return resolve([parse(name) for name in names], get, {"numpy": "2.6.0"})


@pytest.mark.parametrize(
    ("names", "versions"),
    [
        (["A"], "a2 b3 c1"),
        (["a==1", "numpy"], "a1"),
        (["b", "old"], "b2 d1 old1"),
        (["marked"], "a1 marked1"),
        (["marked", "marked[more]"], "a1 d1 marked1"),
    ],
)
def test_dependencies_are_those_of_the_browser(names, versions):
    found = resolved(*names).packages.values()
    assert sorted(each.name + each.version for each in found) == versions.split()


def test_a_package_needs_its_dependencies_own_dependencies_even_in_a_cycle():
    assert resolved("a").needed_by("c") == {"a", "b", "numpy"}


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["picky"], "numpy est ici en version 2.6.0, mais picky demande « numpy<2 »"),
        (["b==3", "old"], "no b<3,==3"),
        *[([name], "pas un nom de paquet") for name in ("", "-e .", "a, b", "a @ file:///a.whl")],
    ],
)
def test_what_cannot_be_had_is_named(names, message):
    with pytest.raises(BuildError, match=message):
        resolved(*names)
