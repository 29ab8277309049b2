"""The lists on an encounter's page: its foes, the foes that could be added, and the party with its forecast."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from davegui.art import art_of
from davegui.models.documents.document import Source
from davegui.models.item_models.cast import states_text
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.models.item_models.turn_order import vitals
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.values import Between, name_key
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.directing import encounters, fight, fight_companions
from davegui.rules.directing.forecast import MemberForecast, chance_words
from davegui.rules.directing.table import MAX_COPIES, Encounter, Table, in_party, party_of
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting

WHO, NUMBER, ADJUST, REMOVE = range(4)


class Foe(NamedTuple):
    """A row of foes: copies of a creature from the bestiary, or members of the Table's cast who are alike."""

    who: Creature | Character
    name: str
    number: int = 1
    seats: tuple[int, ...] = ()
    place: int = 0  # The index among the encounter's creatures.
    is_adjusted: bool = False

    @property
    def mark(self) -> Hashable:
        """A key that identifies this row across edits."""
        return self.seats[:1] or (self.place, self.name)


def _foes_from_cast(table: Table, cast: Sequence[Character]) -> list[Foe]:
    """Return a Foe for each of these members, with identical Extras combined into one."""
    foes = []
    for turn in fight.group_into_turns(table, cast):
        character = fight.leader_of(table, turn)
        name = fight.turn_name(table, turn)
        foes.append(Foe(character, name, len(turn.seats), turn.seats))
    return foes


def foes_in(table: Table, encounter: Encounter, setting: Setting) -> list[Foe]:
    """Return the encounter's foes: first its creatures, and then those from the cast."""
    creatures = []
    for place, group in enumerate(encounter.creatures):
        creature = encounters.current_creature(table, group, setting)
        creatures.append(Foe(creature, creature.title, group.number, place=place, is_adjusted=group.adjusted))
    return [*creatures, *_foes_from_cast(table, encounters.cast_foes(table, encounter))]


def candidates(table: Table, encounter: Encounter, setting: Setting, typed: str) -> list[Foe]:
    """Return the foes that could be added and that match the typed text, best match first.

    They come from the bestiary and from the cast who are not in the encounter yet. The text may include a number of
    copies, as in "Zombie x 12".
    """
    taken_seats = {*encounter.cast, *table.fight.visitors}
    cast = _foes_from_cast(
        table,
        [character for character in table.cast if character.seat not in taken_seats and not in_party(table, character)],
    )
    all_foes = [*cast, *(Foe(each, each.title) for each in bestiary.creatures(setting))]
    if exact := [foe for foe in all_foes if name_key(foe.name) == name_key(typed)]:
        return exact  # Checked first, because a name may itself end in a number.
    name, number = encounters.read_name_and_number(typed)
    wanted = name_key(name)
    singular = wanted.removesuffix("s")
    found = [foe for foe in all_foes if singular in name_key(foe.name) or singular in name_key(foe.who.concept)]
    found.sort(
        key=lambda foe: (name_key(foe.name) not in (wanted, singular), not name_key(foe.name).startswith(singular))
    )
    if number is None:
        return found
    return [foe._replace(number=min(number, len(foe.seats) or number), seats=foe.seats[:number]) for foe in found]


def foe_cell(foe: Foe, badge: str = "") -> Cell:
    who = foe.who
    if isinstance(who, Character):
        about = joined(" · ", "From the cast", RANK_WORDS[who.rank], vitals(who))
        return Cell(foe.name, about, badge, "accent", art=art_of(who), reason=states_text(who))
    return Cell(foe.name, joined(" · ", RANK_WORDS[who.rank], who.text), badge, "accent", art=art_of(who))


def with_number(encounter: Encounter, foe: Foe, number: int) -> Encounter:
    """Return the encounter with the number of this foe changed."""
    if foe.seats:
        return encounters.set_cast(encounter, foe.seats[number:], False)
    return encounters.set_number(encounter, foe.place, number)


class FoesModel(EditableRows[Foe]):
    """The list of an encounter's foes, in which the number of each can be edited."""

    def __init__(self, encounter: Source[Encounter]) -> None:
        super().__init__(headers=("Foe", "How many", "Adjust", "Take out"))
        self._encounter = encounter

    def key(self, row: Foe) -> Hashable:
        return row.mark

    def cells(self, row: Foe) -> Sequence[Cell]:
        limits = Between(1, len(row.seats) or MAX_COPIES)
        number = Cell(
            f"× {row.number}", centred=True, tone="accent", tip="Click to change", value=row.number, limits=limits
        )
        adjust = Cell() if row.seats else Cell("Adjust", icon="pencil", tone="muted", tip="Adjust for this encounter")
        who = foe_cell(row, "This encounter only" if row.is_adjusted else "")
        if not row.seats:
            who = replace(who, sub=joined(" · ", RANK_WORDS[row.who.rank], row.who.concept), tip=who.sub)
        return (
            who,
            number,
            adjust,
            Cell("Take out", icon="x", tone="muted"),
        )

    def edit(self, row: Foe, column: int, value: int | str) -> bool:
        return self._encounter.apply(f"Change the number of {row.name}", lambda e: with_number(e, row, int(value)))


class Attendee(NamedTuple):
    """A party member or companion, whether they are in the encounter, and how the forecast says they will fare."""

    who: Character
    present: bool
    fate: MemberForecast | None


def attendees(table: Table, encounter: Encounter, fates: Sequence[MemberForecast]) -> list[Attendee]:
    """Return a row for each party member, and for each companion of the members who are present."""
    fate_of = {(fate.who.seat, fate.who.identity): fate for fate in fates}
    party = [(each, each.seat not in encounter.absent) for each in party_of(table) if each.seat not in table.absent]
    companions = fight_companions.fighters_of(character for character, present in party if present)
    party += [(character, character.identity not in encounter.left_behind) for _, character in companions]
    return [
        Attendee(character, present, fate_of.get((character.seat, character.identity))) for character, present in party
    ]


class PartyModel(EditableRows[Attendee]):
    """The list of the party, with a tick box for whether each character is in the encounter."""

    def __init__(self, edit: Callable[[str, Callable[[Encounter], Encounter]], bool]) -> None:
        super().__init__()
        self._edit = edit

    def key(self, row: Attendee) -> Hashable:
        return row.who.seat or row.who.identity

    def cells(self, row: Attendee) -> Cell:
        character, fate = row.who, row.fate
        if fate is None:
            about = vitals(character) if row.present else "Not in this encounter"
            return Cell(character.title, about, dim=not row.present, reason=states_text(character), check=row.present)
        lost = f"loses about {round(fate.energy_lost):,} Energy" if character.rank == "star" else ""
        standing = 1 - fate.knocked_out
        about = joined(" · ", f"{capitalized(chance_words(standing))} to stay standing", lost)
        return Cell(character.title, about, gauge=float(standing), reason=states_text(character), check=True)

    def tick(self, row: Attendee, on: bool) -> bool:
        name = f"{'Bring' if on else 'Leave out'} {row.who.title}"
        if not row.who.seat:
            return self._edit(name, lambda e: encounters.set_brought(e, row.who, on))
        return self._edit(name, lambda e: encounters.set_present(e, row.who.seat, on))
