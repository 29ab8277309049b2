"""A wish list: what each goal costs, what it needs first, and how many game sessions away it is."""

from typing import NamedTuple

from davegui.rules.basics.entries import Quality
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.values import LARGEST, Refused, append_at, key, refuse, remove_at
from davegui.rules.basics.words import count
from davegui.rules.building import advancement, forge
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Award, Character, Purchase, Wish
from davegui.rules.character.traits import grade_of, has_already, traits


class Goal(NamedTuple):
    place: int
    title: str
    price: str
    needs: str  # besides XP
    sessions: int | None  # with the goals above it paid for first; None if sessions bring no XP
    ready: bool  # it can be had now


def add(character: Character, purchase: Purchase) -> Character:
    if not advancement.describe(purchase):
        raise Refused("Name the language first.")
    room = _times_left(character, purchase)
    if room <= 0:
        raise Refused(f"{purchase.stat.title()} is already World Class." if purchase.stat else "You already have it.")
    if room <= sum(_is_for(wish, purchase) for wish in character.wishes):
        raise Refused("That is on the wish list already.")
    return append_at(character, ("wishes",), Wish(purchase))


def from_preview(character: Character, preview: Character) -> Character:
    """A wish for each Quality that was set into the preview, unless there is one."""
    wanted = [
        Wish(quality=quality, item=item.name, legend=dreamt.name)
        for item, dreamt in zip(character.gear, preview.gear, strict=False)
        for quality in dreamt.qualities
        if quality not in item.qualities
    ]
    if not wanted:
        raise Refused("Set a Quality into a socket first.")
    return append_at(character, ("wishes",), *(wish for wish in wanted if wish not in character.wishes))


def for_quality(character: Character, index: int, quality: Quality) -> Character:
    """Only XP, and a name for the item, may be lacking."""
    refuse(forge.why_not_place(forge.with_xp_for_every_socket(character), index, quality))
    wish = Wish(quality=quality, item=character.gear[index].name, legend=character.gear[index].name)
    refuse("That is on the wish list already." if wish in character.wishes else "")
    return append_at(character, ("wishes",), wish)


def _is_for(wish: Wish, purchase: Purchase) -> bool:
    return wish.purchase is not None and _what(wish.purchase) == _what(purchase)


def _what(purchase: Purchase) -> tuple[object, ...]:
    entry = purchase.entry
    return purchase.stat, bool(purchase.energy), key(purchase.language), entry.identity if entry else ""


def _times_left(character: Character, purchase: Purchase) -> int:
    """How often it could still be bought."""
    has = traits(character)
    if purchase.stat:
        return BEST - has.stats[purchase.stat]
    if purchase.edge:
        return purchase.edge.grades - grade_of(has, purchase.edge)
    if entry := purchase.boon or purchase.secret:
        return 0 if has_already(has, entry) else 1
    if purchase.language:
        return 0 if key(purchase.language) in map(key, has.languages) else 1
    return LARGEST if purchase.energy else 0


def _priced(character: Character, wished: Purchase) -> Purchase:
    """At today's price."""
    if entry := wished.entry:
        return advancement.entry_offer(character, entry, wished.replaces)
    if wished.stat:
        return advancement.stat_offer(character, wished.stat)
    return (
        advancement.energy_offer(character) if wished.energy else advancement.language_offer(character, wished.language)
    )


def _item_of(character: Character, wish: Wish) -> int | None:
    names = filter(None, (wish.legend, wish.item))
    named = (index for name in names for index, item in enumerate(character.gear) if key(item.name) == key(name))
    renamed = (index for index, item in enumerate(character.gear) if key(item.base) == key(wish.item))
    return next(iter((*named, *renamed)), None)


def _sessions(character: Character, short: int) -> int | None:
    each = figures.session_xp(character)
    if short <= 0:
        return 0
    return -(-short // each) if each > 0 else None


def _with_xp(character: Character, xp: int) -> Character:
    return append_at(character, ("awards",), Award(max(0, xp)))


def _purchase_goal(character: Character, later: Character, place: int, purchase: Purchase) -> Goal:
    """`later` is the character who has bought it, and all the goals above it."""
    title = advancement.describe(purchase)
    if purchase.stat:
        title = f"{purchase.stat.title()} {traits(later).stats[purchase.stat]}"
    today = _priced(character, purchase)
    needs = advancement.why_not_buy(_with_xp(character, today.xp - traits(character).xp_left), today)
    ready = not advancement.barred(character, today)
    if not purchase.energy and any(_is_for(wish, purchase) for wish in character.wishes[:place]):
        step = f"{purchase.stat.title()} {traits(later).stats[purchase.stat] - 1}" if purchase.stat else ""
        needs, ready = f"Needs {step or 'its first grade'}", False
    return Goal(place, title, f"{purchase.xp} XP", needs, _sessions(character, -traits(later).xp_left), ready)


def _quality_goal(character: Character, place: int, wish: Wish, ahead: int) -> Goal | None:
    """`ahead` is the number of Qualities wished for above it. None if it has been forged."""
    index = _item_of(character, wish)
    if wish.quality is None or (
        index is not None and any(q.title == wish.quality.title for q in character.gear[index].qualities)
    ):
        return None
    earned = (qualities.placed(character) + ahead + 1) * character.rules.quality_xp
    needs = f"Needs {wish.item or 'the gear'}, which you no longer have"
    ready = False
    if index is not None:
        needs = forge.why_not_place(_with_xp(character, earned - traits(character).xp_earned), index, wish.quality)
        ready = not character.barred(forge.why_not_place(character, index, wish.quality))
    title = f"{wish.quality.title} on {wish.legend or wish.item}"
    return Goal(
        place, title, f"at {earned:,} XP", needs, _sessions(character, earned - traits(character).xp_earned), ready
    )


def goals(character: Character) -> list[Goal]:
    """Without those that have come true in some other way."""
    found = []
    later = character
    forged = 0
    for place, wish in enumerate(character.wishes):
        if wish.purchase and _times_left(later, wish.purchase) > 0:
            purchase = _priced(later, wish.purchase)
            later = append_at(later, ("purchases",), purchase)
            found.append(_purchase_goal(character, later, place, purchase))
        elif goal := _quality_goal(character, place, wish, forged):
            found.append(goal)
            forged += 1
    return found


def when(goal: Goal) -> str:
    if goal.ready:
        return "now"
    if goal.sessions is None:
        return "when you have the XP"
    return f"in {count(goal.sessions, 'game session')}" if goal.sessions else "you have the XP"


def buy(character: Character, purchase: Purchase, date: str) -> Character:
    """However it comes to be bought, it is a wish no longer."""
    character = advancement.buy(character, purchase, date)
    place = next((place for place, wish in enumerate(character.wishes) if _is_for(wish, purchase)), None)
    return character if place is None else remove_at(character, ("wishes",), place)


def fulfil(character: Character, place: int, date: str) -> Character:
    wish = character.wishes[place]
    if wish.purchase:
        return buy(character, _priced(character, wish.purchase), date)
    index = _item_of(character, wish)
    if index is None or wish.quality is None:
        raise Refused("The gear that it was for is gone.")
    if wish.legend and not character.gear[index].qualities and key(character.gear[index].name) == key(wish.item):
        character = forge.name_item(character, index, wish.legend)
    return remove_at(forge.place(character, index, wish.quality), ("wishes",), place)
