"""Give a page the definitions of the glossary terms that it links to."""

import re

PAGE = "glossaire.md"
ENTRY = re.compile(r'<dt id="([\w-]+)">(.*?)</dt>\s*<dd>(.*?)</dd>', re.S)
LINK = re.compile(r'href="[^"#]*\bglossaire(?:\.html|/)#([\w-]+)"')


def with_definitions(html: str, glossary: str) -> str:
    """`glossary` is that page's HTML. site_js/prose/terms.js shows what is added here."""
    entries = {name: (term, meaning) for name, term, meaning in ENTRY.findall(glossary)}
    used = [name for name in dict.fromkeys(LINK.findall(html)) if name in entries]
    html = LINK.sub(lambda link: link[0] + f' data-term="{link[1]}"' * (link[1] in used), html)
    tips = "".join(
        f'<div class="definition" id="definition-{name}" role="tooltip" hidden>'
        f"<b>{entries[name][0]}</b> {re.sub(r'</?(a|p)( [^>]*)?>', '', entries[name][1])}</div>"
        for name in used
    )
    return html.replace("</article>", f"{tips}</article>", 1)
