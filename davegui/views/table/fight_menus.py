"""The items of the Fight page's menus: what one fighter can do about the turn order, and who can join the fight."""

from functools import partial

from davegui.models.rolling.fight_rolls import TableEdit
from davegui.rules.directing import attendance, encounters, fight, fight_companions
from davegui.rules.directing.table import Table, Turn, members_at
from davegui.rules.setting.setting import Setting

MAX_JOINERS = 30  # in each group of the menu

NamedEdit = tuple[str, TableEdit]


def order_edits(table: Table, turn: Turn) -> list[NamedEdit]:
    """Return the ways in which a turn can move in the order or leave the fight."""
    standing = [character.seat for character in fight.standing(table, turn)]
    found: list[NamedEdit] = []
    if turn in table.fight.order:
        if turn == fight.current_turn(table):
            found.append(("Wait", fight.delay_turn))
        elif standing:
            found.append(("Take the Turn Now", partial(fight.take_delayed_turn, seat=turn.seat)))
        found.append(("Move Up", partial(fight.move, seat=turn.seat, step=-1)))
        found.append(("Move Down", partial(fight.move, seat=turn.seat, step=1)))
        if len(standing) > 1:
            found.append(("Single One Out", partial(fight.split_from_mob, seat=turn.seat)))
            found.append(("One Flees", partial(fight.leave, seats=standing[-1:])))
    if table.fight.has_begun:
        found.append(("All Flee" if turn.mob else "Flee", partial(fight.leave, seats=turn.seats)))
    return found


def joiners(table: Table, setting: Setting) -> dict[str, list[NamedEdit]]:
    """Return those who can be brought into the fight, under their headings."""
    outside = (seat for seat in table.fight.out if seat not in table.absent)
    turns = fight.group_into_turns(table, members_at(table, outside))
    companions = fight_companions.outside_fight(table, fight.fighters(table))
    return {
        "From the cast": [
            (fight.turn_title(table, turn), partial(fight.join, seats=turn.seats)) for turn in turns[:MAX_JOINERS]
        ],
        "Players who come late": [
            (each.title, partial(attendance.set_present, seat=each.seat, present=True))
            for each in members_at(table, table.absent)[:MAX_JOINERS]
        ],
        "Companions": [
            (each.companion.title, partial(fight_companions.add_to_fight, called=[each]))
            for each in companions[:MAX_JOINERS]
        ],
        "Encounters": [
            (f"The foes of {each.title}", partial(encounters.add_to_fight, encounter=each, setting=setting))
            for each in table.encounters[:MAX_JOINERS]
        ],
    }
