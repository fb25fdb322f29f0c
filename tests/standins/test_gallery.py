from tests.standins.pictures import distance, drawn


def test_png_files_are_the_same_without_the_compiled_modules(tmp_path):
    native, ours = drawn(tmp_path / "native"), drawn(tmp_path / "ours", "stand-ins")
    assert len(native) >= 30
    distances = {name: distance(ours[name], native[name], blur=3) for name in native}
    assert {name: far for name, far in distances.items() if far > 24} == {}
