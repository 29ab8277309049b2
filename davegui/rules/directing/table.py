"""The Director's Table, which holds its own copies of the cast under one set of rule numbers and one clock.

Each member has an id that no other member has, and a seat: a short number by which the Table's other keys refer to that
member. A companion who is in the fight has a seat too, but is stored only in its owner's list of companions.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, count
from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.entries import Condition, Gear
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import (
    MAX_NUMBER,
    Amount,
    Between,
    Count,
    Value,
    append_at,
    name_key,
    unused_name,
)
from davegui.rules.building import companions
from davegui.rules.character.character import Character, PlayState
from davegui.rules.character.journal import Journal
from davegui.rules.play import clock, conditions
from davegui.rules.play.combat import Defence, Hit
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.creature import Creature

MAX_COPIES = 999  # the most copies of one creature in one encounter

Seats = tuple[Count, ...]


class Turn(Value, frozen=True):
    """One place in the Initiative order, held by one fighter or by a mob of identical Extras."""

    seat: Count = 0
    initiative: Amount = 0
    mob: Seats = ()  # the identical Extras who share the turn
    waiting: bool = False
    last_round: Count = 0  # the latest round in which this turn was played or skipped

    @property
    def seats(self) -> Seats:
        """The seats of all the fighters who share the turn."""
        return self.seat, *self.mob


class TrackerChange(Value, frozen=True, omit_defaults=True):
    """The amounts that something added to a character's trackers. The fields are named as those of `PlayState` are."""

    energy_lost: Amount = 0
    wounds: Amount = 0
    spark_spent: Amount = 0
    contamination: Amount = 0


class UsedGear(Value, frozen=True, omit_defaults=True):
    """What an attack took from one of the attacker's items."""

    item_id: str = ""
    pieces: Count = 0
    shots: Count = 0
    charges: Count = 0


class FightHit(Value, frozen=True):
    """A hit, a miss or some healing that has been applied to one fighter, with all that is needed to amend it."""

    number: Count = 0
    attack: Count = 0  # shared by the hits of one action, such as an area attack or the attacks of a mob
    attacker: Count = 0  # 0 for a trap or a fall
    target: Count = 0
    weapon: str = ""
    hit: Hit = Hit()
    healing: Count = 0  # the Energy that is given back, if this is healing and not a hit
    dice: RolledDice = RolledDice()
    follows: Count = 0  # the number of the hit that caused this one, through Reflect or Leech

    # What the Director and the players have decided about the hit.
    taken: tuple[Defence, ...] = ()
    declined: tuple[Defence, ...] = ()
    most_negated: Count = MAX_NUMBER
    kind_is_assumed: bool = False
    reflect_on: Count = 0  # the seat that a Reflected hit goes to; 0 for the attacker
    paid_out: bool = False  # whether its Jackpot has been claimed

    # What the hit did.
    dealt: Count = 0  # the damage that got through
    outcome: str = ""
    change: TrackerChange = TrackerChange()
    felled: bool = False  # whether the hit brought its target down
    is_turned_away: bool = False  # whether the target used Reflect

    # What is needed to take the hit back.
    before: PlayState | None = None  # the target's state before the hit, or None once the hit is final
    cost: TrackerChange = TrackerChange()  # what the attacker paid
    used_gear: tuple[UsedGear, ...] = ()


class CompanionSeat(Value, frozen=True):
    """A reference to a companion who is in the fight: the seat that it fights in, its owner's seat, and its id."""

    seat: Count = 0
    owner: Count = 0
    id: str = ""


class Fight(Value, frozen=True):
    """The state of the fight at a Table: the Initiative order, the current turn and round, and the latest hits."""

    order: tuple[Turn, ...] = ()
    turn: Count = 0
    round: Count = 1
    # Until the fight is under way, the first turn goes to whoever has the highest Initiative.
    stage: Literal["gathering", "ready", "under-way"] = "ready"
    encounter: str = ""
    out: Seats = ()  # the members who are at the Table, but not in the fight
    visitors: Seats = ()  # the copies from the bestiary, who leave the Table when the fight ends
    companions: tuple[CompanionSeat, ...] = ()
    blows: tuple[FightHit, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self.order or self.encounter) or self.stage == "gathering"


class CreatureGroup(Value, frozen=True):
    """A number of copies of one creature in an encounter."""

    creature: Creature = Creature()
    number: Annotated[int, Between(1, MAX_COPIES)] = 1
    adjusted: bool = False  # whether the creature was changed for this encounter, and so does not follow the bestiary


class Encounter(Value, frozen=True):
    """A fight that the Director has prepared: its foes, and who of the party is not there."""

    name: str = ""
    notes: str = ""
    creatures: tuple[CreatureGroup, ...] = ()
    cast: Seats = ()  # the Table's own members who fight against the party
    absent: Seats = ()  # the party members who are not in the encounter
    left_behind: tuple[str, ...] = ()  # the ids of the companions who are not in the encounter

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed encounter"


class Attendance(Value, frozen=True):
    """The members whose players are missing one game session."""

    session: Count = 0
    absent: Seats = ()


class Spoils(Value, frozen=True):
    """The money and gear of fallen foes, which are on offer until the Director hands them out or leaves them."""

    money: Count = 0
    gear: tuple[Gear, ...] = ()
    carriers: Seats = ()  # the fallen who stay in the cast, and who lose whatever is handed out


class HeldFile(Value, frozen=True):
    """The last file that a Table was given of one character, and every change that the Director has made to it."""

    member: str  # the member's id, which differs from the file's if another member had that id first
    file: Character
    changes: tuple[Change, ...] = ()
    sent: Count = 0  # how many of the changes have been sent, and so can never be rewritten


class Table(Value, frozen=True, kw_only=True, dict=True, gc=True):  # `cached_property` needs the last two
    """A Director's campaign, with its cast, encounters, current fight, clock, rule numbers and journal."""

    id: str = ""
    name: str = ""
    setting: str = "Default"
    setting_id: str = ""
    notes: str = ""
    adventure: str = ""  # Markdown, which no player gets
    hours: Count = 0
    fight: Fight = Fight()
    spoils: Spoils = Spoils()
    attendance: Attendance = Attendance()
    encounters: tuple[Encounter, ...] = ()
    allies: Seats = ()  # the Director's characters who are in the party
    cast: tuple[Character, ...] = ()
    held_files: tuple[HeldFile, ...] = ()
    rules: Numbers
    journal: Journal = Journal()

    @property
    def identity(self) -> str:
        """The Table's id, or an id derived from its name if it has none."""
        return self.id or id_from_name(self.name)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Table"

    @property
    def absent(self) -> Seats:
        """The members who are missing the running game session. Between sessions, nobody is."""
        running = self.journal.running
        return self.attendance.absent if running and running.session == self.attendance.session else ()

    @cached_property
    def index_of_seat(self) -> dict[int, int]:
        """Where in the cast the member in each seat is."""
        return {character.seat: index for index, character in enumerate(self.cast)}

    @cached_property
    def seated(self) -> dict[int, Character]:
        """The character in each seat: the whole cast, and then the companions who are in the fight."""
        found = {character.seat: character for character in self.cast}
        for reference in self.fight.companions:
            owner = found.get(reference.owner)
            if owner and (companion := companions.find(owner, reference.id)):
                found.setdefault(reference.seat, replace(companion, seat=reference.seat))
        return found


def member_at(table: Table, seat: int) -> Character | None:
    """Return the member or companion in this seat, or None if the seat is empty."""
    return table.seated.get(seat)


def members_at(table: Table, seats: Iterable[int]) -> list[Character]:
    """Return the members or companions in these seats, skipping any seat that is empty."""
    return [table.seated[seat] for seat in seats if seat in table.seated]


def member_with_id(table: Table, identity: str) -> Character | None:
    """Return the member of the cast who has this id, or None."""
    return next((character for character in table.cast if character.identity == identity), None)


def in_party(table: Table, character: Character) -> bool:
    """Return whether the member is a Player Character or one of the party's allies."""
    return character.is_player or character.seat in table.allies


def party_of(table: Table) -> list[Character]:
    """Return the Player Characters and their allies."""
    return [character for character in table.cast if in_party(table, character)]


def set_allies(table: Table, seats: Collection[int], allied: bool) -> Table:
    """Add these members to the party as allies, or take them out of it."""
    others = (seat for seat in table.allies if seat not in seats)
    joining = (character.seat for character in members_at(table, seats) if allied and not character.is_player)
    return replace(table, allies=(*others, *joining))


def _fitted_to_table(table: Table, character: Character, seat: int) -> Character:
    """Return the character in this seat, with the Table's rule numbers and clock."""
    companions = tuple(replace(each, rules=table.rules, own_rules=()) for each in character.companions)
    return with_play(
        replace(character, seat=seat, rules=table.rules, own_rules=(), companions=companions), hours=table.hours
    )


def free_seats(table: Table) -> Iterator[int]:
    """Return an iterator over the unused seats, starting after the highest seat in use."""
    taken = table.seated
    return (seat for seat in chain(range(max(taken, default=0) + 1, MAX_NUMBER + 1), count(1)) if seat not in taken)


def order_without(order: Iterable[Turn], is_gone: Callable[[int], bool]) -> tuple[Turn, ...]:
    """Return the order without the seats for which `is_gone` is true. The rest of a mob keeps its place."""
    remaining = ((turn, [seat for seat in turn.seats if not is_gone(seat)]) for turn in order)
    return tuple(replace(turn, seat=seats[0], mob=tuple(seats[1:])) for turn, seats in remaining if seats)


def without_turns(table: Table, is_gone: Callable[[int], bool]) -> Table:
    """Take the seats for which `is_gone` is true out of the turn order.

    The conditions that they gave pass to the next fighter in the order, so that each still ends at the same moment.
    """
    fight = table.fight
    seats = [seat for turn in fight.order for seat in turn.seats]
    if not any(map(is_gone, seats)):
        return table
    order = order_without(fight.order, is_gone)
    heirs: dict[int, int] = {}
    heir = order[0].seat if order else 0
    for turn in reversed(fight.order):
        heir = next((seat for seat in turn.seats if not is_gone(seat)), heir)
        heirs |= {seat: heir for seat in turn.seats if is_gone(seat)}
    index = len(order_without(fight.order[: fight.turn], is_gone))
    cast = tuple(conditions.change_givers(character, heirs) for character in table.cast)
    return replace(table, cast=cast, fight=replace(fight, order=order, turn=index if index < len(order) else 0))


def forget_empty_seats(table: Table) -> Table:
    """Remove every reference to an empty seat, because a new member could be given that seat."""
    occupied = table.seated

    def occupied_only(seats: Seats) -> Seats:
        return tuple(seat for seat in seats if seat in occupied)

    def seat_or_zero(seat: int) -> int:
        return seat if seat in occupied else 0

    table = without_turns(table, lambda seat: seat not in occupied)
    fight = table.fight
    blows = [blow for blow in fight.blows if blow.target in occupied]
    kept = {0, *(blow.number for blow in blows)}
    fight = replace(
        fight,
        turn=min(fight.turn, max(0, len(fight.order) - 1)),
        companions=tuple(each for each in fight.companions if each.seat in occupied),
        out=occupied_only(fight.out),
        visitors=occupied_only(fight.visitors),
        blows=tuple(
            replace(
                each,
                attacker=seat_or_zero(each.attacker),
                reflect_on=seat_or_zero(each.reflect_on),
                follows=each.follows if each.follows in kept else 0,
            )
            for each in blows
        ),
    )
    encounters = tuple(
        replace(each, cast=occupied_only(each.cast), absent=occupied_only(each.absent)) for each in table.encounters
    )
    return replace(
        table,
        fight=fight,
        encounters=encounters,
        allies=occupied_only(table.allies),
        spoils=replace(table.spoils, carriers=occupied_only(table.spoils.carriers)),
        attendance=replace(table.attendance, absent=occupied_only(table.attendance.absent)),
    )


def _with_unused_id(character: Character, taken: Collection[str]) -> Character:
    """Return the character with another id if its own is taken."""
    while character.identity in taken:
        character = replace(character, id=id_from_name(f"{character.identity} again"))
    return character


def made_consistent(table: Table) -> Table:
    """Give every member the Table's rule numbers and clock, and a seat and an id that no other member has."""
    free = free_seats(table)
    seen = {0}
    cast: dict[str, Character] = {}
    for character in table.cast:
        seat = next(free) if character.seat in seen else character.seat
        member = _fitted_to_table(table, _with_unused_id(character, cast), seat)
        cast[member.identity] = member
        seen.add(seat)
    references = {each.seat: each for each in table.fight.companions if each.seat not in seen}
    fight = replace(table.fight, companions=tuple(references.values()))
    return forget_empty_seats(replace(table, cast=tuple(cast.values()), fight=fight))


def set_rules(table: Table, rules: Numbers) -> Table:
    """Change the rule numbers of the Table and of all its members."""
    return made_consistent(replace(table, rules=rules))


def _with_unused_name(character: Character, taken: Collection[str]) -> Character:
    """Add a number to the character's name if the name is taken. The id stays that of the character's own file."""
    if name_key(character.title) not in taken:
        return character
    return replace(character, id=character.identity, name=unused_name(character.title, taken))


def add_members(table: Table, newcomers: Iterable[Character]) -> Table:
    """Add characters to the end of the cast, each with a free seat, and a name and an id that no other member has."""
    seats = free_seats(table)
    names = {name_key(character.title) for character in table.cast}
    ids = {character.identity for character in table.cast}
    cast = list(table.cast)
    for character in newcomers:
        member = _fitted_to_table(table, _with_unused_id(_with_unused_name(character, names), ids), next(seats))
        cast.append(member)
        names.add(name_key(member.title))
        ids.add(member.identity)
    return replace(table, cast=tuple(cast))


def add_visitors(table: Table, visitors: Iterable[Character]) -> Table:
    """Add characters who stay at the Table only until the fight ends."""
    joined = add_members(table, visitors)
    return append_at(joined, ("fight", "visitors"), *(character.seat for character in joined.cast[len(table.cast) :]))


def _turns_until(fight: Fight, seat: int) -> int:
    """Return how many turns pass before this seat's next turn, or before the next round if the seat has no turn."""
    index = next((index for index, turn in enumerate(fight.order) if seat in turn.seats), 0)
    return (index - fight.turn - 1) % len(fight.order)


def _with_givers(fight: Fight, before: Character, after: Character) -> Character:
    """Record who gave each condition that an edit has added. Unless the edit says, that is whoever has the turn.

    A condition that is given again for the same number of rounds keeps the giver whose turn comes later.
    """
    earlier = {(name_key(each.name), each.rounds): each for each in before.play.conditions}

    def with_giver(condition: Condition) -> Condition:
        if not condition.rounds or condition in before.play.conditions:
            return condition
        if not fight.order:
            return replace(condition, giver=0)
        has_turn = any(condition.giver in turn.seats for turn in fight.order)
        givers = [condition.giver if has_turn else fight.order[fight.turn].seat]
        if same := earlier.get((name_key(condition.name), condition.rounds)):
            givers.append(same.giver)
        return replace(condition, giver=max(givers, key=partial(_turns_until, fight)))

    return with_play(after, conditions=tuple(map(with_giver, after.play.conditions)))


def _edited_member(table: Table, before: Character, edit: Callable[[Character], Character]) -> Character:
    """Apply `edit` to a member, and correct whatever no edit may change at a Table."""
    character = replace(edit(before), seat=before.seat, own_rules=())
    if character.rank == "star" and before.rank != "star":
        character = replace(character, directors=True)  # a member promoted to Star is still the Director's
    if character.name != before.name:
        character = replace(character, copy_of="")  # a copy that gets a name of its own is no longer one of a mob
    if character.play.hours < table.hours:
        character = with_play(character, hours=table.hours)
    if character.play.conditions != before.play.conditions:
        character = _with_givers(table.fight, before, character)
    return character


def with_members(table: Table, changed: Iterable[Character]) -> Table:
    """Store these characters in their seats. A companion is stored in its owner's list of companions."""
    indexes, cast = table.index_of_seat, list(table.cast)
    by_seat = {character.seat: character for character in changed}
    for seat in by_seat.keys() & indexes.keys():
        cast[indexes[seat]] = by_seat[seat]
    for reference in table.fight.companions:
        if companion := by_seat.get(reference.seat):
            owner = indexes[reference.owner]
            cast[owner] = companions.put(cast[owner], reference.id, replace(companion, seat=0))
    table = replace(table, cast=tuple(cast))
    has_lost_companion = any(each.seat not in table.seated for each in table.fight.companions)
    return forget_empty_seats(table) if has_lost_companion else table


def edit_members(table: Table, seats: Collection[int], edit: Callable[[Character], Character]) -> Table:
    """Apply `edit` to the members or companions in these seats.

    If the edit passes time or changes the rule numbers, it does so for the whole Table.
    """
    edited = [_edited_member(table, character, edit) for character in members_at(table, seats)]
    changed = with_members(table, edited)
    hours = max((character.play.hours for character in edited), default=table.hours)
    if hours != table.hours:
        cast = tuple(_brought_to_hour(character, hours) for character in changed.cast)
        changed = replace(changed, cast=cast, hours=hours)
    for character in edited:
        if character.rules is not table.rules and character.rules != table.rules:
            return set_rules(changed, character.rules)
    return changed


def _brought_to_hour(character: Character, hours: int) -> Character:
    """Pass time offstage for a member until their clock shows `hours`."""
    behind = hours - character.play.hours
    return clock.pass_time_offstage(character, behind) if behind else character


def with_unique_name(table: Table, character: Character, seat: int) -> Character:
    """Return the character under a name that no member has, apart from the member in `seat`."""
    return _with_unused_name(character, {name_key(other.title) for other in table.cast if other.seat != seat})


def replace_member(table: Table, seat: int, newer: Character) -> Table:
    """Replace the member in this seat with a newer version of the character."""
    return with_members(table, [_fitted_to_table(table, with_unique_name(table, newer, seat), seat)])
