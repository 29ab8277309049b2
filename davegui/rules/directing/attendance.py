"""Who is at the game session that is running. The absent stay out of its fights and get none of its XP."""

from msgspec.structs import replace

from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing import fight
from davegui.rules.directing.table import Attendance, Table


def present_players(table: Table) -> list[Character]:
    """Return the Player Characters, except those who are missing the running game session."""
    return [character for character in table.cast if character.is_player and character.seat not in table.absent]


def set_present(table: Table, seat: int, present: bool) -> Table:
    """Record whether a member is at the running game session.

    Somebody who goes home leaves the fight with their companions. Somebody who arrives can roll Initiative.
    """
    running = table.journal.running
    if running is None:
        raise Refused("Start a game session first.")
    others = tuple(each for each in table.absent if each != seat)
    table = replace(table, attendance=Attendance(running.session, others if present else (*others, seat)))
    if not table.fight.has_begun:
        return table
    seats = fight.with_their_companions(table, [seat])
    return fight.join(table, seats) if present else fight.leave(table, seats)
