"""The wish list: what each goal costs, what it needs first, and how many game sessions away it is."""

from typing import NamedTuple

from davegui.rules.basics.entries import Quality
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import MAX_NUMBER, Refused, append_at, name_key, refuse, remove_at
from davegui.rules.basics.words import with_count
from davegui.rules.building import advancement, forge
from davegui.rules.character import figures, owned_gear, qualities
from davegui.rules.character.build import Award, Purchase, Wish
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, has_already, traits


class Goal(NamedTuple):
    """A wish as the wish list shows it, with its price and how far away it is."""

    place: int  # the position of the wish in the character's wishes
    title: str
    price: str
    needs: str  # what it needs besides XP
    sessions: int | None  # how many to wait, if the goals above are paid for first; None if sessions bring no XP
    ready: bool  # whether it can be bought or placed now


def add(character: Character, purchase: Purchase) -> Character:
    """Add a wish for `purchase`. Refuse if the character could not buy it once more than is wished for already."""
    if not advancement.describe(purchase):
        raise Refused("Name the language first.")
    times_left = _times_left(character, purchase)
    if times_left <= 0:
        raise Refused(f"{purchase.stat.title()} is already World Class." if purchase.stat else "You already have it.")
    if times_left <= sum(_is_wish_for(wish, purchase) for wish in character.build.wishes):
        raise Refused("That is on the wish list already.")
    return append_at(character, ("build", "wishes"), Wish(purchase))


def from_preview(character: Character, preview: Character) -> Character:
    """Add a wish for each Quality that was placed in the forge's preview, unless that wish exists already."""
    wanted = [
        Wish(quality=quality, item_id=item.item_id, item=item.name, legend=previewed.name)
        for item in character.build.gear
        if (previewed := owned_gear.find(preview, item.item_id))
        for quality in previewed.qualities
        if quality not in item.qualities
    ]
    if not wanted:
        raise Refused("Forge a Quality in the preview first.")
    return append_at(character, ("build", "wishes"), *(wish for wish in wanted if wish not in character.build.wishes))


def for_quality(character: Character, item_id: str, quality: Quality) -> Character:
    """Add a wish for `quality` on the item. Only XP and a name for the item may still be missing."""
    refuse(forge.why_not_place(forge.with_xp_for_every_socket(character), item_id, quality))
    name = owned_gear.get(character, item_id).name
    wish = Wish(quality=quality, item_id=item_id, item=name, legend=name)
    if wish in character.build.wishes:
        raise Refused("That is on the wish list already.")
    return append_at(character, ("build", "wishes"), wish)


def _is_wish_for(wish: Wish, purchase: Purchase) -> bool:
    return wish.purchase is not None and _purchase_key(wish.purchase) == _purchase_key(purchase)


def _purchase_key(purchase: Purchase) -> tuple[object, ...]:
    """Return a key that is equal for two purchases of the same thing, whatever their prices and dates."""
    entry = purchase.entry
    return purchase.stat, bool(purchase.energy), name_key(purchase.language), entry.identity if entry else ""


def _times_left(character: Character, purchase: Purchase) -> int:
    """Return how many more times the character could make this purchase."""
    owned = traits(character)
    if purchase.stat:
        return HIGHEST_RATING - owned.stats[purchase.stat]
    if purchase.edge:
        return purchase.edge.grades - grade_of(owned, purchase.edge)
    if entry := purchase.boon or purchase.secret:
        return 0 if has_already(owned, entry) else 1
    if purchase.language:
        return 0 if name_key(purchase.language) in map(name_key, owned.languages) else 1
    return MAX_NUMBER if purchase.energy else 0


def _at_current_price(character: Character, wished: Purchase) -> Purchase:
    """Return the purchase that was wished for, at the price that the character would pay now."""
    if entry := wished.entry:
        return advancement.entry_offer(character, entry, wished.replaces)
    if wished.stat:
        return advancement.stat_offer(character, wished.stat)
    if wished.energy:
        return advancement.energy_offer(character)
    return advancement.language_offer(character, wished.language)


def _sessions_to_earn(character: Character, xp_needed: int) -> int | None:
    """Return how many game sessions it takes to earn `xp_needed`, or None if game sessions give no XP."""
    per_session = figures.session_xp(character)
    if xp_needed <= 0:
        return 0
    return -(-xp_needed // per_session) if per_session > 0 else None  # divides and rounds up


def _with_extra_xp(character: Character, xp: int) -> Character:
    return append_at(character, ("build", "awards"), Award(max(0, xp)))


def _purchase_goal(character: Character, after_buying: Character, place: int, purchase: Purchase) -> Goal:
    """Return the goal for a purchase. `after_buying` is the character after buying it and every goal above it."""
    title = advancement.describe(purchase)
    if purchase.stat:
        title = f"{purchase.stat.title()} {traits(after_buying).stats[purchase.stat]}"
    today = _at_current_price(character, purchase)
    with_enough_xp = _with_extra_xp(character, today.xp - traits(character).xp_left)
    needs = advancement.why_not_buy(with_enough_xp, today)
    ready = not advancement.why_refused(character, today)
    if not purchase.energy and any(_is_wish_for(wish, purchase) for wish in character.build.wishes[:place]):
        step = f"{purchase.stat.title()} {traits(after_buying).stats[purchase.stat] - 1}" if purchase.stat else ""
        needs, ready = f"Needs {step or 'its first grade'}", False
    return Goal(
        place, title, f"{purchase.xp} XP", needs, _sessions_to_earn(character, -traits(after_buying).xp_left), ready
    )


def _quality_goal(character: Character, place: int, wish: Wish, qualities_ahead: int) -> Goal | None:
    """Return the goal for a Quality, or None if the wish is not for a Quality or the Quality is already placed.

    `qualities_ahead` is the number of Qualities that are wished for above this one.
    """
    item = owned_gear.find(character, wish.item_id)
    if wish.quality is None:
        return None
    if item and any(quality.title == wish.quality.title for quality in item.qualities):
        return None
    xp_needed = (qualities.placed_count(character) + qualities_ahead + 1) * character.rules.quality_xp
    xp_missing = xp_needed - traits(character).xp_earned
    needs = f"Needs {wish.item or 'the gear'}, which you no longer have"
    ready = False
    if item:
        needs = forge.why_not_place(_with_extra_xp(character, xp_missing), item.item_id, wish.quality)
        ready = not character.unless_permitted(forge.why_not_place(character, item.item_id, wish.quality))
    title = f"{wish.quality.title} on {wish.legend or wish.item}"
    return Goal(place, title, f"at {xp_needed:,} XP", needs, _sessions_to_earn(character, xp_missing), ready)


def goals(character: Character) -> list[Goal]:
    """Return a goal for each wish, leaving out the wishes that have already come true in some other way."""
    found = []
    after_buying = character
    qualities_ahead = 0
    for place, wish in enumerate(character.build.wishes):
        if wish.purchase and _times_left(after_buying, wish.purchase) > 0:
            purchase = _at_current_price(after_buying, wish.purchase)
            after_buying = append_at(after_buying, ("build", "purchases"), purchase)
            found.append(_purchase_goal(character, after_buying, place, purchase))
        elif goal := _quality_goal(character, place, wish, qualities_ahead):
            found.append(goal)
            qualities_ahead += 1
    return found


def when_reachable(goal: Goal) -> str:
    """Return when the goal can be reached, such as "now" or "in 3 game sessions"."""
    if goal.ready:
        return "now"
    if goal.sessions is None:
        return "when you have the XP"
    return f"in {with_count(goal.sessions, 'game session')}" if goal.sessions else "you have the XP"


def buy(character: Character, purchase: Purchase, date: str) -> Character:
    """Make the purchase, and remove the first wish for it if there is one."""
    character = advancement.buy(character, purchase, date)
    place = next((place for place, wish in enumerate(character.build.wishes) if _is_wish_for(wish, purchase)), None)
    return character if place is None else remove_at(character, ("build", "wishes"), place)


def fulfil(character: Character, place: int, date: str) -> Character:
    """Buy or place what the wish at position `place` asks for, and remove the wish."""
    wish = character.build.wishes[place]
    if wish.purchase:
        return buy(character, _at_current_price(character, wish.purchase), date)
    item = owned_gear.find(character, wish.item_id)
    if item is None or wish.quality is None:
        raise Refused("You no longer have the item that this wish was for.")
    if wish.legend and not item.qualities and name_key(item.name) == name_key(wish.item):
        character = forge.name_item(character, item.item_id, wish.legend)
    return remove_at(forge.place(character, item.item_id, wish.quality), ("build", "wishes"), place)
