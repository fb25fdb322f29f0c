"""Everything that the site serves besides its pages, under names that change with the content."""

import json
from dataclasses import dataclass
from pathlib import Path

from descente_site.bundling import compiled, notices, packs
from descente_site.bundling.packages import Packages
from descente_site.toolchain import digest

FOLDER = "assets/descente"


@dataclass(frozen=True)
class Asset:
    path: str
    content: bytes


@dataclass(frozen=True)
class Assets:
    head: list[str]
    """The scripts that go in the page's head."""
    script: Asset
    editor: Asset
    sandbox: list[Asset]
    """Its script and its style."""
    style: Asset
    notices: Asset
    fonts: list[Asset]
    packs: dict[str, Asset]
    numpy_names: dict[str, list[str]]
    katex: str
    """Its script, which only the build runs."""
    service_worker: str

    def all(self) -> list[Asset]:
        return [
            self.script,
            self.editor,
            *self.sandbox,
            self.style,
            self.notices,
            *self.fonts,
            *self.packs.values(),
        ]


def build(data: Path, packages: Packages) -> Assets:
    """`data` is the folder whose files cells can open."""
    files = {**compiled.files(), **packages.files}
    content = {name: file.read_bytes() for name, file in files.items()}
    packed = {Path(name).stem: content[name] for name in files if name.endswith(packs.SUFFIX)}
    lesson = packs.contents(data, "site-packages/donnees/")
    lesson["site-packages/deferred.json"] = json.dumps(packages.homes).encode()
    lesson["site-packages/needs.json"] = json.dumps(packages.needs).encode()
    packed["lesson"] = packs.pack(packs.tar(lesson))
    return Assets(
        head=[content[name].decode() for name in ("gate.js", "start.js")],
        editor=versioned("editor", ".js", content["editor.js"]),
        sandbox=[versioned("sandbox", end, content[f"sandbox{end}"]) for end in (".js", ".css")],
        script=versioned("page", ".js", content["page.js"]),
        style=versioned("page", ".css", content["page.css"]),
        notices=Asset("licences.txt", notices.text(files).encode("utf-8-sig")),
        fonts=[Asset(f"{FOLDER}/{n}", content[n]) for n in files if n.endswith(".woff2")],
        packs={name: versioned(name, packs.SUFFIX, pack) for name, pack in packed.items()},
        numpy_names=json.loads(content["names.json"]),
        katex=content["katex.js"].decode(),
        service_worker=content["sw.js"].decode(),
    )


def versioned(name: str, suffix: str, content: bytes) -> Asset:
    return Asset(f"{FOLDER}/{name}.{digest(content)}{suffix}", content)
