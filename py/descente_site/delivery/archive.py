"""The site as a zip file that works from a folder, with no server."""

import base64
import json
import re
import zipfile
from pathlib import Path, PurePosixPath

from descente_site.bundling import packs
from descente_site.toolchain import files_under

NAME = "descente-hors-ligne.zip"
FOLDER = "descente-hors-ligne"
SEARCH_INDEX = "search/search_index.json"
PASSAGES = "search/passages.json"
LUNR = "assets/javascripts/lunr/"
FOR_HOSTS_ONLY = {NAME, "sw.js", "404.html", "sitemap.xml", "sitemap.xml.gz"}


def needed_files(site: Path) -> dict[str, bytes]:
    """What a reader can ask for: not source maps, nor the search's other languages."""
    files = {file.relative_to(site).as_posix(): file for file in files_under(site)}
    search = json.loads(files[SEARCH_INDEX].read_bytes()) if SEARCH_INDEX in files else None
    parts = ["stemmer.support", "multi", *search["config"]["lang"]] if search else []
    languages = {f"{LUNR}min/lunr.{part}.min.js" for part in parts}
    return {
        name: file.read_bytes()
        for name, file in files.items()
        if not (name in FOR_HOSTS_ONLY or name.endswith(".map") or file.name.startswith("."))
        and (name in languages or not name.startswith(LUNR))
    }


def write(site: Path) -> None:
    """A file:// page can fetch nothing and start no worker from a file, but it can load scripts."""
    files = needed_files(site)
    search_worker = _search_worker(files)
    if PASSAGES in files:
        index = json.loads(files[SEARCH_INDEX]) | {"docs": json.loads(files.pop(PASSAGES))}
        files[SEARCH_INDEX] = json.dumps(index).encode()
    if SEARCH_INDEX in files:
        files[SEARCH_INDEX.removesuffix("on")] = b"var __index = " + files[SEARCH_INDEX]
    with zipfile.ZipFile(site / NAME, "w") as archive:
        for name, content in files.items():
            if name.endswith(packs.SUFFIX):
                name, content = (
                    f"{name}.js",
                    b'document.currentScript.pack="%s"' % base64.b64encode(content),
                )
            elif name.endswith(".html"):
                content = _page(content.decode(), search_worker).encode()
            member = zipfile.ZipInfo(f"{FOLDER}/{name}")
            member.external_attr = 0o100644 << 16
            # Base64 of compressed bytes gains nothing from a higher level.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 1 if ".pack" in name else 6)


def _search_worker(files: dict[str, bytes]) -> str:
    """Material's search worker as a data: URL, with the languages that it would import."""
    workers = [files[name] for name in files if PurePosixPath(name).match("workers/search.*.js")]
    # The stemmers' support first, as the languages need it.
    names = sorted((name for name in files if name.startswith(LUNR)), key=lambda n: "stem" not in n)
    imports = b"self.importScripts=function(){%s};" % b";\n".join(files[name] for name in names)
    script = base64.b64encode(imports + b"".join(workers)).decode()
    return f"data:text/javascript;charset=utf-8;base64,{script}"


def _page(html: str, search_worker: str) -> str:
    html = html.replace('"delivery":"offline"', '"delivery":"archive"', 1)
    html = re.sub(r'<link rel="manifest"[^>]*>', "", html)
    html = re.sub(rf'<a [^>]*href="[^"]*{NAME}"[^>]*>(.*?)</a>', r"\1 (vous l’utilisez déjà)", html)
    html = re.sub(r'<a href="[^":]*\.whl"[^>]*>(.*?)</a>', r"\1 (sur le site en ligne)", html)
    return re.sub(r'"search": "[^"]*workers/search[^"]*"', f'"search": "{search_worker}"', html)
