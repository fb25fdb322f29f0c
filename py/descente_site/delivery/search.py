"""Puts our search behind Material's search box.

Material's own misses a word typed without its accents or in the plural, and only leads to headings.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from descente_site.bundling import compiled
from descente_site.delivery.archive import PASSAGES, SEARCH_INDEX
from descente_site.markdown.passages import Passage


def install(site: Path, passages: Iterable[Passage]) -> None:
    index = site / SEARCH_INDEX
    if not index.exists():
        return
    for worker in site.glob("assets/javascripts/workers/search.*.js"):
        worker.write_bytes(compiled.files()["search-worker.js"].read_bytes())
        settings = json.loads(index.read_bytes())["config"] | {"lang": []}
        index.write_text(json.dumps({"config": settings, "docs": []}), encoding="utf-8")
        content = json.dumps(list(passages), ensure_ascii=False)
        (site / PASSAGES).write_text(content, encoding="utf-8")
