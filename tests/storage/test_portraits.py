import struct
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from davegui.rules.directing.table import CreatureGroup, Encounter
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import add_entry
from davegui.storage.errors import FileError
from davegui.storage.formats import decode, encode, load
from davegui.storage.portraits import portrait_of, read_portrait
from tests.builders import DEFAULT, star, table_of


def picture(path, width, height, kind=QImage.Format.Format_RGB32):
    image = QImage(width, height, kind)
    image.fill(Qt.GlobalColor.gray)
    image.setText("Comment", "Secret Street")
    assert image.save(str(path))
    return path


def size_of(data):
    return QImage.fromData(data).size().toTuple()


def test_a_sideways_phone_photo_is_upright_and_keeps_no_location(qapp, tmp_path):
    jpeg = picture(tmp_path / "phone.jpg", 800, 600).read_bytes()
    # An Exif block with one tag: Orientation 6, a quarter turn.
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, 6, 0) + b"GPS 51.5N"
    (tmp_path / "phone.jpg").write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    portrait = read_portrait(tmp_path / "phone.jpg")
    assert size_of(portrait) == (384, 512)
    assert not any(trace in portrait for trace in (b"Exif", b"GPS", b"Secret Street"))


@pytest.mark.parametrize(
    ("size", "kept"),
    [((3000, 300), (512, 51)), ((300, 3000), (51, 512)), ((40, 60), (40, 60)), ((5000, 2), (512, 1))],
)
def test_the_shape_is_kept(qapp, tmp_path, size, kept):
    assert size_of(read_portrait(picture(tmp_path / "shape.png", *size))) == kept


def test_a_hundred_megapixels_are_scaled_down(qapp, tmp_path):
    huge = picture(tmp_path / "huge.jpg", 10_000, 10_000, QImage.Format.Format_Grayscale8)
    assert size_of(read_portrait(huge)) == (512, 512)


def test_even_noise_is_stored_small(qapp):
    noise = QImage(Random(1).randbytes(512 * 512 * 3), 512, 512, QImage.Format.Format_RGB888).copy()
    assert len(portrait_of(noise)) * 4 / 3 <= 100_000


@pytest.mark.parametrize("data", [b"", b"just words", b"\x89PNG\r\n\x1a\n broken"])
def test_a_file_that_is_no_picture_is_refused(qapp, tmp_path, data):
    (tmp_path / "face.png").write_bytes(data)
    with pytest.raises(FileError, match=r"face\.png: not a picture"):
        read_portrait(tmp_path / "face.png")


def test_a_huge_portrait_inside_a_file_is_held_to_the_limits(cases, tmp_path):
    character = load(cases / "large-portrait.json")
    image = QImage.fromData(character.portrait)
    assert (max(image.width(), image.height()), len(character.portrait) <= 72_000) == (512, True)
    huge = decode((cases / "large-portrait.json").read_bytes())
    (tmp_path / "table.json").write_bytes(encode(table_of(huge, star(portrait=character.portrait), star())))
    assert [member.portrait for member in load(tmp_path / "table.json").cast] == [
        character.portrait,
        character.portrait,
        b"",
    ]


def test_the_portraits_of_companions_and_creatures_are_held_to_the_limits(cases, tmp_path):
    huge = decode((cases / "large-portrait.json").read_bytes()).portrait
    fit = load(cases / "large-portrait.json").portrait
    owner = star(companions=(star(portrait=huge),))
    creature = Creature("Ogre", portrait=huge)
    table = replace(table_of(owner), encounters=(Encounter(creatures=(CreatureGroup(creature),)),))
    owner, table, setting = (
        load(tmp_path, encode(v)) for v in (owner, table, add_entry(DEFAULT, "creatures", creature))
    )
    holders = owner.companions[0], table.cast[0].companions[0], table.encounters[0].creatures[0].creature
    assert [each.portrait == fit for each in (*holders, setting.creatures[-1])] == [True] * 4
