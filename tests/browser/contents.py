"""The site's pages and applets, found in docs/."""

import re

from descente_site.toolchain import ROOT


def _unfenced(block):
    experiment = re.match(r'(?s)```cellule id="([\w-]+)" replie.*@experience', block[0])
    return f"{{{{ applet {experiment[1]} }}}}" if experiment else ""


# Each page's Markdown, without its fenced blocks, where the teacher's page quotes our syntax.
# A folded experiment stays, as the applet that it is.
PAGES = {
    f"{file.stem}.html": re.sub(
        r"(?ms)^ *(`{3,}).*?^ *\1$", _unfenced, file.read_text(encoding="utf-8")
    )
    for file in sorted((ROOT / "docs").glob("*.md"), key=lambda f: (f.stem != "index", f))
}
# Each applet, with the first page that shows it.
APPLET_PAGES = {}
for _page, _text in PAGES.items():
    for _name in re.findall(r"(?m)^ *\{\{ *applet ([\w-]+)", _text):
        APPLET_PAGES.setdefault(_name, _page)
