import re

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.sheet import chat
from davegui.sheet.options import PrintOptions
from tests.sheet.printed import SETTING, filled, generated, marked, plain

both = pytest.mark.parametrize("short", [False, True])
TRAPS = [
    "*a* _b_ `c` ~~d~~ ||e|| **",
    "# one",
    "1. one",
    "12) one",
    "- one",
    "+ one",
    "---",
    "===",
    "> one",
    "<b>x</b> <script> &amp; &#65;",
    "[x](http://example.invalid) ![y](z) <http://example.invalid>",
    "```",
    "a | b\\",
    "(so)",
]


def text(character, short=False, **options):
    return chat.character_markdown(character, PrintOptions(**options), short, SETTING)


def rendered(markdown):
    """Return the kinds of markup that a Markdown parser finds in the text, and its plain words."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    inner = [child for token in tokens for child in token.children or [token]]
    return [each.type for each in inner if each.type != "text"], "".join(each.content for each in inner)


@pytest.mark.parametrize("filler", ["", "W" * 300])
def test_the_whole_text_has_every_field(filler):
    character, words = marked(filler)
    assert set(words.values()) <= set(re.findall(r"\w+", text(character)))


def test_the_stat_block_names_all_that_is_held():
    character = replace(generated(), play=PlayState(energy_lost=5, wounds=1, spark_spent=2))
    words = rendered(text(character, short=True))[1]
    has = traits(character)
    assert all(each.title in words for each in (character, *has.boons, *has.edges.values()))
    assert re.search(rf"Vigor {has.stats.vigor}.*Energy {figures.energy(character)}/\d+ · Wounds 1/.*Unarmed", words)
    assert f"Spark {figures.spark(character)}/{figures.spark_max(character)}" in words


@pytest.mark.parametrize("filler", ["W" * 3000, "*" * 300, "🐉" * 300, "a\n" * 300])
def test_the_stat_block_always_fits_one_message(filler):
    character = filled(lambda field: filler + field)
    many = [f"{filler}{n}" for n in range(200)]
    character = with_build(
        replace(character, play=PlayState(wounds=10**9, contamination=10**9, exhaustion=10**9)),
        boons=(*character.build.boons, *(Boon(name=name) for name in many)),
        edges=tuple(replace(character.build.edges[0], name=name) for name in many),
        secrets=tuple(replace(character.build.secrets[0], name=name) for name in many),
        gear=(*character.build.gear, *(Gear(name=name, kind="weapon") for name in many)),
    )
    block = text(character, short=True)
    assert len(block.encode("utf-16-le")) // 2 < 2000
    assert re.search(r"and \d+ more", block)


@both
@pytest.mark.parametrize("trap", TRAPS)
def test_users_text_stays_text(trap, short):
    kinds, words = rendered(text(filled(lambda _: trap), short))
    plain_kinds, plain_words = rendered(text(filled(lambda _: "QQ"), short))
    assert kinds == plain_kinds
    assert words.lower() == plain_words.replace("QQ", trap).lower()


def test_a_line_break_or_an_indent_starts_nothing():
    character = plain(name="A\n# B", notes="one\n\n\n    two\n===\n", boons=(Boon(name="C", text="x\n- y"),))
    kinds, words = rendered(text(character))
    assert "A # B" in words
    assert "x - y" in words
    assert not {"code_block", "softbreak"} & set(kinds)


@both
def test_nobody_is_pinged_and_nothing_is_linked(short):
    said = text(plain(name="@everyone @here <@123> :smile: https://example.invalid www.example.invalid"), short)
    assert not re.search(r"@everyone|@here|<@|[^\\]:smile|[^\\]://|www\.", said)


def test_notes_can_be_left_off_and_are_never_in_the_stat_block():
    character = plain(notes="Owes the troll.")
    assert [
        "troll" in each for each in (text(character), text(character, notes=False), text(character, short=True))
    ] == [True, False, False]


@both
def test_it_credits_the_author(short):
    assert re.search("unofficial.*daverulesrpg.blogspot.com", text(plain(), short))
