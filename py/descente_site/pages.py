"""Give a finished page the script that runs its cells and applets."""

from descente_site.assets import Assets
from descente_site.components import json_script


def with_python(html: str, url: str, source: str, assets: Assets) -> str:
    """`url` is relative to the site's root, and `source` is the page's Markdown file."""
    root = "../" * url.count("/") or "./"
    config = {
        "root": root,
        "page": source,
        "packs": {
            name: {"path": pack.path, "size": len(pack.content)}
            for name, pack in assets.packs.items()
        },
    }
    scripts = (
        json_script(config, 'id="descente-config"')
        + f'<script defer src="{root}{assets.script.path}"></script>'
    )
    return html.replace("</head>", f"{scripts}</head>", 1)
