"""Experience: awards, prices, purchases, and the ledger that lists them."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.stats import BEST, Stat
from davegui.rules.basics.values import LARGEST, Refused, append_at, clamp, key, refuse
from davegui.rules.basics.words import joined
from davegui.rules.building.creation import at_cap, ineligible
from davegui.rules.character import figures
from davegui.rules.character.character import Award, Character, Purchase
from davegui.rules.character.journal import Chapter, Journal
from davegui.rules.character.traits import held_edge, traits


def award(c: Character, xp: int, note: str, date: str) -> Character:
    return append_at(c, ("awards",), Award(clamp(xp, -LARGEST), note, date))


def next_session(c: Character) -> int:
    """The number of the next game session, whether the earlier ones were kept in the journal or only awarded."""
    return 1 + max(c.journal.last_session, *(each.session for each in c.awards), 0)


def is_awarded(c: Character, running: Chapter) -> bool:
    """An earlier award of that number is from another Table."""
    return any(each.session == running.session and not "" < each.date < running.date for each in c.awards)


def award_session(c: Character, date: str, note: str = "", kept: Journal | None = None) -> Character:
    """For the game session that is running, unless that has had its XP. A member's is `kept` by its Table."""
    running = (kept or c.journal).running
    number = running.session if running and not is_awarded(c, running) else next_session(c)
    note = joined(": ", f"Game session {number}", note.strip())
    return append_at(c, ("awards",), Award(figures.session_xp(c), note, date, number))


def promote(c: Character, date: str) -> Character:
    """The new Star gains Energy and Spark, and the rest of a Star's points and picks to spend."""
    if c.rank != "co-star":
        raise Refused("Only a Co-Star can be promoted.")
    return award(replace(c, rank="star"), 0, "Promoted to Star", date)


def stat_offer(c: Character, stat: Stat) -> Purchase:
    return Purchase(xp=c.rules.stat_xp, stat=stat)


def energy_offer(c: Character) -> Purchase:
    return Purchase(xp=max(0, c.rules.energy_xp + figures.bonus(c, "energy-price")), energy=c.rules.energy_step)


def language_offer(c: Character, language: str) -> Purchase:
    return Purchase(xp=max(0, c.rules.language_xp - traits(c).stats.smarts), language=language.strip())


def entry_offer(c: Character, entry: Boon | Edge | Secret, replaces: str = "") -> Purchase:
    if isinstance(entry, Boon):
        return Purchase(xp=c.rules.boon_xp, boon=entry, replaces=replaces)
    if isinstance(entry, Edge):
        held = held_edge(traits(c), entry)  # a second grade is of the copy that the character has
        return Purchase(xp=c.rules.edge_xp, edge=held.edge if held else entry)
    return Purchase(xp=c.rules.secret_xp, secret=entry)


def replaceable(c: Character, boon: Boon) -> list[Boon]:
    """At a Stat's cap, the Boons that a new one could take the place of: those that nothing else needs."""
    has = traits(c)
    if not at_cap(c, has, boon.stat):
        return []
    effects = [each.effect for each in figures.active(c, Requires)] + boon.each(Requires)
    needed = {key(effect.name) for effect in effects}
    return [
        held for held in has.boons[len(c.species_boons) :] if held.stat == boon.stat and key(held.name) not in needed
    ]


def _impossible(c: Character, purchase: Purchase) -> str:
    has = traits(c)
    if purchase.stat and has.stats[purchase.stat] >= BEST:
        return f"{purchase.stat.title()} is already World Class"
    if purchase.energy and c.rank != "star":
        return "Only Stars have Energy"
    if purchase.language and key(purchase.language) in map(key, has.languages):
        return f"You already speak {purchase.language}"
    return ""


def why_not_buy(c: Character, purchase: Purchase) -> str:
    has = traits(c)
    entry = purchase.entry
    if reason := _impossible(c, purchase) or (ineligible(c, has, entry) if entry else ""):
        return reason
    if purchase.boon and (full := at_cap(c, has, purchase.boon.stat)):
        others = replaceable(c, purchase.boon)
        if all(key(other.name) != key(purchase.replaces) for other in others):
            return full + ("; choose one to replace" if others else "")
    if purchase.energy:
        built = figures.energy_built(c) + figures.bonus(c, "energy")
        if built + purchase.energy > figures.energy_cap(c):
            return f"Energy cannot be raised past {figures.energy_cap(c)}"
    return f"Costs {purchase.xp} XP; you have {has.xp_left:,}" if purchase.xp > has.xp_left else ""


def barred(c: Character, purchase: Purchase) -> str:
    """What stops the purchase. The Director's permission lifts all but the impossible."""
    return c.barred(why_not_buy(c, purchase)) or _impossible(c, purchase)


def buy(c: Character, purchase: Purchase, date: str) -> Character:
    refuse(barred(c, purchase))
    if not describe(purchase):
        raise Refused("Name the language first.")
    return append_at(c, ("purchases",), replace(purchase, date=date))


def describe(purchase: Purchase) -> str:
    if purchase.stat:
        return f"{purchase.stat.title()} +1"
    if purchase.boon:
        return f"Boon: {purchase.boon.title}" + (f", replacing {purchase.replaces}" if purchase.replaces else "")
    if entry := purchase.edge or purchase.secret:
        return f"{type(entry).__name__}: {entry.title}"
    if purchase.energy:
        return f"Energy +{purchase.energy}"
    return f"Language: {purchase.language}" if purchase.language else ""


class LedgerLine(NamedTuple):
    book: Literal["awards", "purchases"]
    place: int
    event: Award | Purchase
    change: int
    balance: int


def ledger(c: Character) -> list[LedgerLine]:
    """Awards and purchases by date. On one day the awards come first, as they do at the table."""
    events: list[tuple[str, Literal["awards", "purchases"], int, Award | Purchase, int]] = []
    events += [(a.date, "awards", place, a, a.xp) for place, a in enumerate(c.awards)]
    events += [(p.date, "purchases", place, p, -p.xp) for place, p in enumerate(c.purchases)]
    lines, balance = [], 0
    for _, book, place, event, change in sorted(events):
        balance += change
        lines.append(LedgerLine(book, place, event, change, balance))
    return lines
