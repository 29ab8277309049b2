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


def award(character: Character, xp: int, note: str, date: str) -> Character:
    return append_at(character, ("awards",), Award(clamp(xp, -LARGEST), note, date))


def next_session(character: Character) -> int:
    """The number of the next game session, whether the earlier ones were kept in the journal or only awarded."""
    return 1 + max(character.journal.last_session, *(each.session for each in character.awards), 0)


def is_awarded(character: Character, running: Chapter) -> bool:
    """An earlier award of that number is from another Table."""
    return any(each.session == running.session and not "" < each.date < running.date for each in character.awards)


def award_session(character: Character, date: str, note: str = "", kept: Journal | None = None) -> Character:
    """For the game session that is running, unless that has had its XP. A member's is `kept` by its Table."""
    running = (kept or character.journal).running
    number = running.session if running and not is_awarded(character, running) else next_session(character)
    note = joined(": ", f"Game session {number}", note.strip())
    return append_at(character, ("awards",), Award(figures.session_xp(character), note, date, number))


def promote(character: Character, date: str) -> Character:
    """The new Star gains Energy and Spark, and the rest of a Star's points and picks to spend."""
    if character.rank != "co-star":
        raise Refused("Only a Co-Star can be promoted.")
    return award(replace(character, rank="star"), 0, "Promoted to Star", date)


def stat_offer(character: Character, stat: Stat) -> Purchase:
    return Purchase(xp=character.rules.stat_xp, stat=stat)


def energy_offer(character: Character) -> Purchase:
    return Purchase(
        xp=max(0, character.rules.energy_xp + figures.bonus(character, "energy-price")),
        energy=character.rules.energy_step,
    )


def language_offer(character: Character, language: str) -> Purchase:
    return Purchase(xp=max(0, character.rules.language_xp - traits(character).stats.smarts), language=language.strip())


def entry_offer(character: Character, entry: Boon | Edge | Secret, replaces: str = "") -> Purchase:
    """A Boon `replaces` another only at its Stat's cap, which may have risen since it was wished for."""
    if isinstance(entry, Boon):
        return Purchase(
            xp=character.rules.boon_xp,
            boon=entry,
            replaces=replaces if at_cap(character, traits(character), entry.stat) else "",
        )
    if isinstance(entry, Edge):
        held = held_edge(traits(character), entry)  # a second grade is of the copy that the character has
        return Purchase(xp=character.rules.edge_xp, edge=held.edge if held else entry)
    return Purchase(xp=character.rules.secret_xp, secret=entry)


def replaceable(character: Character, boon: Boon) -> list[Boon]:
    """At a Stat's cap, the Boons that a new one could take the place of: those that nothing else needs."""
    has = traits(character)
    if not at_cap(character, has, boon.stat):
        return []
    effects = [each.effect for each in figures.active(character, Requires)] + boon.each(Requires)
    needed = {key(effect.name) for effect in effects}
    return [
        held
        for held in has.boons[len(character.species_boons) :]
        if held.stat == boon.stat and key(held.name) not in needed
    ]


def _impossible(character: Character, purchase: Purchase) -> str:
    has = traits(character)
    if purchase.stat and has.stats[purchase.stat] >= BEST:
        return f"{purchase.stat.title()} is already World Class"
    if purchase.energy and character.rank != "star":
        return "Only Stars have Energy"
    if purchase.language and key(purchase.language) in map(key, has.languages):
        return f"You already speak {purchase.language}"
    return ""


def why_not_buy(character: Character, purchase: Purchase) -> str:
    has = traits(character)
    entry = purchase.entry
    if reason := _impossible(character, purchase) or (ineligible(character, has, entry) if entry else ""):
        return reason
    if purchase.boon and (full := at_cap(character, has, purchase.boon.stat)):
        others = replaceable(character, purchase.boon)
        if all(key(other.name) != key(purchase.replaces) for other in others):
            return full + ("; choose one to replace" if others else "")
    if purchase.energy:
        built = figures.energy_built(character) + figures.bonus(character, "energy")
        if built + purchase.energy > figures.energy_cap(character):
            return f"Energy cannot be raised past {figures.energy_cap(character)}"
    return f"Costs {purchase.xp} XP; you have {has.xp_left:,}" if purchase.xp > has.xp_left else ""


def barred(character: Character, purchase: Purchase) -> str:
    """What stops the purchase. The Director's permission lifts all but the impossible."""
    return character.barred(why_not_buy(character, purchase)) or _impossible(character, purchase)


def buy(character: Character, purchase: Purchase, date: str) -> Character:
    refuse(barred(character, purchase))
    if not describe(purchase):
        raise Refused("Name the language first.")
    return append_at(character, ("purchases",), replace(purchase, date=date))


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


def ledger(character: Character) -> list[LedgerLine]:
    """Awards and purchases by date. On one day the awards come first, as they do at the table."""
    events: list[tuple[str, Literal["awards", "purchases"], int, Award | Purchase, int]] = []
    events += [(a.date, "awards", place, a, a.xp) for place, a in enumerate(character.awards)]
    events += [(p.date, "purchases", place, p, -p.xp) for place, p in enumerate(character.purchases)]
    lines, balance = [], 0
    for _, book, place, event, change in sorted(events):
        balance += change
        lines.append(LedgerLine(book, place, event, change, balance))
    return lines
