import re

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Boon
from davegui.rules.basics.stats import Stats
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.rules.directing.roster import copies
from davegui.rules.directing.table import Table, add_members
from davegui.rules.play import dice_pools
from davegui.sheet import documents
from davegui.sheet.content import stat_block
from davegui.sheet.options import PrintOptions
from tests.builders import DEFAULT
from tests.sheet.printed import (
    ALL_OFF,
    ALL_ON,
    LOOK,
    PAPERS,
    SETTING,
    assert_sound,
    generated,
    picture_of,
    plain,
    printed,
    read,
    text_of,
)


def cast_sheet(table, paper, current=False, **options):
    return list(documents.cast_sheet(table, PrintOptions(paper, current=current, **options), LOOK))


def table_of(cast, rules=ALL_ON, **fields):
    return add_members(Table(name="Friday game", rules=rules, **fields), cast)


def test_a_block_has_what_a_fight_needs():
    character = generated()
    text = printed(cast_sheet(table_of([character], notes="Bring snacks."), "a4"))
    has = traits(character)
    wanted = [
        character.name,
        f"Vigor {has.stats.vigor}",
        f"Armor Rating {figures.armor_rating(character)[0]}",
        f"of {figures.energy_max(character)}",
    ]
    wanted += [each.title for each in (*has.boons, *has.edges.values())]
    wanted += [pool.label for pool in dice_pools.attacks(character)]
    wanted += ["Knack", "Wounds", "Spark", "Exhaustion", "Contamination", "Bring snacks."]
    assert [each for each in wanted if each not in text] == []


def test_an_extra_has_wounds_alone():
    text = printed(cast_sheet(table_of([plain(rank="extra")], ALL_OFF), "a4"))
    assert "Wounds" in text
    assert not [word for word in ("Energy", "Spark", "Exhaustion", "Contamination") if word in text]


@pytest.mark.parametrize(
    ("paper", "ranks"), [("letter", ["star"] * 14), ("a4", ["star", "co-star"] * 2 + ["extra"] * 10)]
)
def test_fourteen_members_fit_two_pages(paper, ranks):
    cast = [generated(seed, rank) for seed, rank in enumerate(ranks)]
    pages = read(cast_sheet(table_of(cast), paper), paper)
    assert len(pages) <= 2
    text = text_of(*pages)
    assert all(character.name in text for character in cast)
    for page in pages:
        assert_sound(page)


def test_one_huge_member_flows_on():
    character = plain(name="W" * 300, boons=tuple(Boon(name=f"Boon{n}") for n in range(1100)))
    pages = read(cast_sheet(table_of([character]), "a4"))
    assert "Boon1099" in text_of(pages[-1])
    for page in pages:
        assert_sound(page)


def test_wounds_are_marked_only_when_asked():
    fresh, hurt = table_of([plain()]), table_of([plain(play=PlayState(wounds=1))])
    assert picture_of(*cast_sheet(hurt, "a4")) == picture_of(*cast_sheet(fresh, "a4"))
    assert picture_of(*cast_sheet(hurt, "a4", True)) != picture_of(*cast_sheet(fresh, "a4", True))


def test_an_empty_table_is_one_page():
    assert "Nobody yet" in printed(cast_sheet(table_of([]), "a4"))


def test_the_first_page_does_not_wait_for_the_last_member(monkeypatch):
    table, described, real = table_of([plain(name=f"Guard {n}") for n in range(500)]), set(), stat_block.stat_block_of
    monkeypatch.setattr(stat_block, "stat_block_of", lambda character: described.add(character) or real(character))
    next(documents.cast_sheet(table, PrintOptions(), LOOK))
    assert 0 < len(described) < 120


def test_twelve_extras_share_one_card_with_a_row_each_and_their_boons_text():
    raider = replace(generated(rank="extra"), name="Raider")
    crowd = copies(table_of([]), raider, 12)
    crowd[3] = replace(crowd[3], play=PlayState(wounds=1))
    other = with_build(replace(crowd[0], name="Raider 13"), stats=Stats(5, 1, 1, 1))
    (page,) = read(cast_sheet(table_of([*crowd, other]), "a4", current=True))
    assert_sound(page)
    text = text_of(page)
    assert "Raider ×12" in text
    assert re.findall(r"Raider (\d+)", text) == [str(n) for n in range(1, 14)]
    assert text.count("Speed") == text.count(traits(raider).boons[0].text) == 2
    assert re.findall(r"Raider (\d+) Knocked Out", text) == ["4"]


def test_a_crowd_of_hundreds_flows_on():
    pages = read(cast_sheet(table_of(copies(table_of([]), plain(rank="extra", name="Rat"), 200)), "a4"))
    assert len(re.findall(r"Rat \d", text_of(*pages))) == 200
    for page in pages:
        assert_sound(page)


def test_the_directors_notes_can_be_left_off():
    assert "butler" not in printed(cast_sheet(table_of([plain()], notes="The butler did it."), "a4", notes=False))


def test_the_players_handout_has_only_player_characters():
    cast = [
        plain(name="Hero"),
        plain(name="Villain", directors=True),
        plain(name="Ghoul", play=PlayState(contamination=99)),
        plain(name="Squire", rank="co-star"),
    ]
    text = printed(documents.players_sheets(table_of(cast, notes="The butler did it."), PrintOptions(), SETTING))
    assert re.findall("Hero|Villain|Ghoul|Squire|butler", text) == ["Hero", "Hero"]


@pytest.mark.parametrize("paper", PAPERS)
def test_the_rules_reference_is_one_sheet_with_the_campaigns_numbers(paper):
    rules = replace(ALL_ON, stat_xp=37)
    front, back = read(documents.rules_reference(rules, DEFAULT, "Friday game " * 25, PrintOptions(paper)), paper)
    assert_sound(front)
    assert_sound(back)
    text = text_of(front) + text_of(back)
    assert "Prone" in text
    assert all(word in text for word in ("Friday game", "37 XP", "Survival", "Contamination", "Trademark Items"))
