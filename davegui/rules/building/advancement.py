"""Experience: awarding XP, the prices of purchases, buying with XP, and the ledger that lists it all."""

from collections import deque
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.stats import HIGHEST_RATING, Stat
from davegui.rules.basics.values import MAX_NUMBER, Refused, append_at, clamp, name_key, refuse
from davegui.rules.basics.words import joined
from davegui.rules.building.creation import why_at_cap, why_ineligible
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Purchase
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Chapter, Journal
from davegui.rules.character.traits import held_edge, traits

_Event = TypeVar("_Event", Award, Purchase)


def award(character: Character, xp: int, note: str, date: str) -> Character:
    return append_at(character, ("build", "awards"), Award(clamp(xp, -MAX_NUMBER), note, date))


def next_session(character: Character) -> int:
    """Return the number of the next game session, counting both the journal's sessions and those only awarded."""
    return 1 + max(character.journal.last_session, *(each.session for each in character.build.awards), 0)


def is_awarded(character: Character, running: Chapter) -> bool:
    """Return whether the character already has the XP for the game session that is running.

    An award with the same number but an earlier date does not count, because it came from another Table.
    """
    return any(each.session == running.session and not "" < each.date < running.date for each in character.build.awards)


def session_to_award(character: Character, kept: Journal | None = None) -> int:
    """Return the number of the game session that is running, or of the next one if none is.

    `kept` is the journal to look in instead of the character's own. For a member of a Table, it is the Table's.
    """
    running = (kept or character.journal).running
    return running.session if running and not is_awarded(character, running) else next_session(character)


def award_session(character: Character, date: str, note: str = "", kept: Journal | None = None) -> Character:
    """Award the XP for the game session that `session_to_award` names."""
    number = session_to_award(character, kept)
    note = joined(": ", f"Game session {number}", note.strip())
    return append_at(character, ("build", "awards"), Award(figures.session_xp(character), note, date, number))


def awarded_session(character: Character, date: str, kept: Journal | None = None) -> int:
    """Return the number of the current game session if the character has its XP already, and otherwise 0.

    The current session is the one that is running. If none is, it is the session that was awarded on this date.
    """
    if running := (kept or character.journal).running:
        return running.session if is_awarded(character, running) else 0
    return max((each.session for each in character.build.awards if each.date == date), default=0)


def award_session_once(character: Character, date: str, note: str = "", kept: Journal | None = None) -> Character:
    """Award the XP for a game session, but refuse if that would award the current session a second time."""
    if session := awarded_session(character, date, kept):
        raise Refused(f"{character.title} already has the XP for session {session}. To add more, award an amount.")
    return award_session(character, date, note, kept)


def promote(character: Character, date: str) -> Character:
    """Promote a Co-Star to Star, who gains Energy, Spark, and the rest of a Star's points and picks to spend."""
    if character.rank != "co-star":
        raise Refused("Only a Co-Star can be promoted.")
    return award(replace(character, rank="star"), 0, "Promoted to Star", date)


def stat_offer(character: Character, stat: Stat) -> Purchase:
    """Return the purchase, not yet made, that raises `stat` by one."""
    return Purchase(xp=character.rules.stat_xp, stat=stat)


def energy_offer(character: Character) -> Purchase:
    """Return the purchase, not yet made, that raises maximum Energy by one step."""
    return Purchase(
        xp=max(0, character.rules.energy_xp + figures.bonus(character, "energy-price")),
        energy=character.rules.energy_step,
    )


def language_offer(character: Character, language: str) -> Purchase:
    """Return the purchase, not yet made, of a language at the character's current price."""
    return Purchase(xp=max(0, character.rules.language_xp - traits(character).stats.smarts), language=language.strip())


def entry_offer(character: Character, entry: Boon | Edge | Secret, replaces: str = "") -> Purchase:
    """Return the purchase, not yet made, of a Boon, an Edge or a Secret.

    `replaces` is kept only if the Boon's Stat is at its cap, because the cap may have risen since a wish was made.
    """
    if isinstance(entry, Boon):
        if not why_at_cap(character, traits(character), entry.stat):
            replaces = ""
        return Purchase(xp=character.rules.boon_xp, boon=entry, replaces=replaces)
    if isinstance(entry, Edge):
        held = held_edge(traits(character), entry)  # a second grade must use the character's own copy
        return Purchase(xp=character.rules.edge_xp, edge=held.edge if held else entry)
    return Purchase(xp=character.rules.secret_xp, secret=entry)


def replaceable_boons(character: Character, boon: Boon) -> list[Boon]:
    """Return the Boons that `boon` could replace if its Stat is at the cap: those that nothing else requires."""
    owned = traits(character)
    if not why_at_cap(character, owned, boon.stat):
        return []
    effects = [each.effect for each in figures.active_effects(character, Requires)] + boon.effects_of(Requires)
    needed = {name_key(effect.name) for effect in effects}
    return [
        held
        for held in owned.boons[len(character.build.species_boons) :]
        if held.stat == boon.stat and name_key(held.name) not in needed
    ]


def _why_impossible(character: Character, purchase: Purchase) -> str:
    """Return why the purchase cannot be made even with the Director's permission, or ""."""
    owned = traits(character)
    if purchase.stat and owned.stats[purchase.stat] >= HIGHEST_RATING:
        return f"{purchase.stat.title()} is already World Class"
    if purchase.energy and character.rank != "star":
        return "Only Stars have Energy"
    if purchase.language and name_key(purchase.language) in map(name_key, owned.languages):
        return f"You already speak {purchase.language}"
    return ""


def why_not_buy(character: Character, purchase: Purchase) -> str:
    """Return why the rules do not allow the purchase, or "" if they do. The Director's permission is ignored."""
    owned = traits(character)
    if reason := _why_impossible(character, purchase):
        return reason
    if purchase.entry and (reason := why_ineligible(character, owned, purchase.entry)):
        return reason
    if purchase.boon and (cap_reason := why_at_cap(character, owned, purchase.boon.stat)):
        others = replaceable_boons(character, purchase.boon)
        if all(name_key(other.name) != name_key(purchase.replaces) for other in others):
            return f"{cap_reason}; choose one to replace" if others else cap_reason
    if purchase.energy:
        energy_now = figures.base_energy(character) + figures.bonus(character, "energy")
        if energy_now + purchase.energy > figures.energy_cap(character):
            return f"Energy cannot be raised past {figures.energy_cap(character)}"
    return f"Costs {purchase.xp} XP; you have {owned.xp_left:,}" if purchase.xp > owned.xp_left else ""


def why_refused(character: Character, purchase: Purchase) -> str:
    """Return why `buy` would refuse the purchase, or "". The Director's permission allows all but the impossible."""
    return character.unless_permitted(why_not_buy(character, purchase)) or _why_impossible(character, purchase)


def buy(character: Character, purchase: Purchase, date: str) -> Character:
    refuse(why_refused(character, purchase))
    if not describe(purchase):
        raise Refused("Name the language first.")
    return append_at(
        character, ("build", "purchases"), replace(purchase, date=date, awards_before=len(character.build.awards))
    )


def describe(purchase: Purchase) -> str:
    """Return what the purchase buys, such as "Vigor +1", or "" if it is a language that has no name yet."""
    if purchase.stat:
        return f"{purchase.stat.title()} +1"
    if purchase.boon:
        replacing = f", replacing {purchase.replaces}" if purchase.replaces else ""
        return f"Boon: {purchase.boon.title}{replacing}"
    if entry := purchase.edge or purchase.secret:
        return f"{type(entry).__name__}: {entry.title}"
    if purchase.energy:
        return f"Energy +{purchase.energy}"
    return f"Language: {purchase.language}" if purchase.language else ""


class LedgerLine(NamedTuple):
    """One award or purchase in the XP ledger, with the XP that is left after it.

    `book` names the field of the character that holds the event, and `place` is the event's index in that field.
    """

    book: Literal["awards", "purchases"]
    place: int
    event: Award | Purchase
    change: int
    balance: int


def _came_first(purchase: Purchase, earned: Award, award_number: int) -> bool:
    """Return whether the purchase was made before the award. Where nothing says, XP is earned before it is spent."""
    if purchase.date and earned.date and purchase.date != earned.date:
        return purchase.date < earned.date
    return purchase.awards_before is not None and purchase.awards_before <= award_number


def ledger(character: Character) -> list[LedgerLine]:
    """Return the awards and the purchases in the order in which they happened."""
    awards, purchases = _by_date(character.build.awards), _by_date(character.build.purchases)
    lines, balance = [], 0
    while awards or purchases:
        if not awards or (purchases and _came_first(purchases[0][1], awards[0][1], awards[0][0])):
            place, purchase = purchases.popleft()
            line = LedgerLine("purchases", place, purchase, -purchase.xp, balance - purchase.xp)
        else:
            place, earned = awards.popleft()
            line = LedgerLine("awards", place, earned, earned.xp, balance + earned.xp)
        lines.append(line)
        balance = line.balance
    return lines


def _by_date(events: tuple[_Event, ...]) -> deque[tuple[int, _Event]]:
    """Return the events by date, each with its place. An event with no date stays after the event before it."""
    dates = [""]
    for event in events:
        dates.append(event.date or dates[-1])
    return deque(sorted(enumerate(events), key=lambda each: dates[each[0] + 1]))
