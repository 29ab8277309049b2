"""What each audience gets of a character. Every copy for somebody else is made by one of these functions."""

from msgspec.structs import replace

from davegui.rules.character.build import Award, Payment, Spares, with_build
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play.conditions import forget_givers
from davegui.rules.setting.hidden_names import without_directors_notes


def for_director(character: Character, with_journal: bool = False) -> Character:
    """Return the character without its wishes and, unless `with_journal` is set, without its journal."""
    journal = character.journal if with_journal else Journal()
    companions = tuple(map(for_director, character.companions))
    return with_build(replace(character, journal=journal, companions=companions), wishes=())


def without_table(character: Character) -> Character:
    """Return a member as a character that belongs to no Table, and so refers to no seat."""
    return forget_givers(replace(character, seat=0, copy_of=""))


def for_player(character: Character) -> Character:
    """Return a member or any other character as a player may see it, with nothing that is private to anybody."""
    public: Character = without_directors_notes(without_table(for_director(character)))
    return public


def for_paper(character: Character) -> Character:
    """Return the copy of the character that is printed, and that goes into a PDF. It leaves out whatever no page shows.

    That includes spares, the notes in the ledgers, and gear and Qualities that are out of play.
    """
    return _without_unprinted(for_player(character))


def _without_unprinted(character: Character) -> Character:
    build = character.build
    gear = build.gear if character.rules.trademark_items else [replace(item, qualities=()) for item in build.gear]
    companions = tuple(replace(_without_unprinted(each), notes="", portrait=b"") for each in character.companions)
    exchange = replace(character.exchange, sheets=(), changes=None)
    return with_build(
        replace(character, companions=companions, exchange=exchange, returned_by=""),
        spares=Spares(),
        awards=tuple(Award(award.xp, session=award.session, from_change=award.from_change) for award in build.awards),
        payments=tuple(Payment(each.amount, from_change=each.from_change) for each in build.payments),
        purchases=tuple(replace(purchase, note="", date="") for purchase in build.purchases),
        gear=tuple(item for item in gear if item.quantity or item.qualities),
    )
