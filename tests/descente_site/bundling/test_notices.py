import json
import re

from descente_site.bundling import compiled, notices


def test_every_crate_of_a_wheel_is_credited_and_one_of_its_licences_is_given():
    files = compiled.files()
    text = notices.text(files)
    [bill] = [files[name] for name in files if re.search(r"calamine.*cyclonedx", name)]
    crates = [c for c in json.loads(bill.read_bytes())["components"] if c["scope"] == "required"]
    given = {*re.findall(r"=\nLicence (\S+),", text)}
    assert len(crates) > 40
    for crate in crates:
        [licence] = crate["licenses"]
        assert f"\n{crate['name']} {crate['version']} ({licence['expression']})\n" in text
        for choice in licence["expression"].split(" AND "):
            assert given & {*re.findall(r"[\w.-]+", choice)}, crate["name"]


def test_every_font_of_katex_has_its_reserved_name_under_the_open_font_licence():
    files = compiled.files()
    notice = notices.text(files).partition("\nKaTeX fonts\n")[2].partition("PREAMBLE")[0]
    fonts = {name.partition("-")[0] for name in files if name.startswith("KaTeX_")}
    assert "SIL OPEN FONT LICENSE" in notice
    assert {*re.findall(r"KaTeX_\w+", notice)} >= fonts >= {"KaTeX_Main"}
