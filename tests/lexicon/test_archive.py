import zipfile

import pytest

from tutor.lexicon.archive import Archive

NAMES = ["Größe/übung.mp4", "café.mp4", "niño.mp4", "Øl.mp4", "Ç.mp4", "coração/mãe.mp4", "ÉTÉ.mp4"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp850", NAMES), ("utf-8", [*NAMES, "cafe\u0301.mp4", "ماء.mp4", "水.mp4", "вода.mp4", "žuta.mp4", "à.mp4"])],
    ids=["Windows Explorer", "macOS"],
)
def test_names_in_an_unstated_encoding_are_read(tmp_path, encoding, names):
    """`zipfile` would state the encoding, so the names are put in afterwards."""
    path, stand_ins = (
        tmp_path / "a.zip",
        {chr(65 + n) * len(name.encode(encoding)): name for n, name in enumerate(names)},
    )
    with zipfile.ZipFile(path, "w") as archive:
        for stand_in, name in stand_ins.items():
            archive.writestr(zipfile.ZipInfo(stand_in), name)
    content = path.read_bytes()
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(content)
    archive = Archive(str(path), "zip")
    assert {name: archive.read(name, 100).decode() for name in archive.names} == {name: name for name in names}
