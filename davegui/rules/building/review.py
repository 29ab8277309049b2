"""Lists what is left to do on a character and what breaks a rule. Nothing here changes or blocks anything."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import HIGHEST_RATING, STATS
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import with_count
from davegui.rules.building import creation, equipment, forge
from davegui.rules.character import figures, gear_in_use, health, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import at_creation, missing_requirement, traits
from davegui.rules.setting.setting import CATEGORIES, CATEGORY_OF, Category, Setting, is_struck

Section = Literal["concept", "species", "stats", "boons", "edges", "secrets", "gear", "forge", "advance", "play"]
CREATION_SECTIONS: tuple[Section, ...] = ("concept", "species", "stats", "boons", "edges", "secrets")


class ReviewNote(NamedTuple):
    """One finding of a review, for one section: a broken rule if `problem` is true, or else something left to do."""

    section: Section
    text: str
    problem: bool = False


_SECTIONS: dict[Category, Section] = {
    "boons": "boons",
    "edges": "edges",
    "species": "species",
    "qualities": "forge",
    "crafts": "secrets",
    "secrets": "secrets",
}


def review(character: Character, setting: Setting | None = None) -> list[ReviewNote]:
    """Return the notes on a character, problems first.

    Creation is also checked without the purchases, so that a later purchase cannot excuse an illegal choice. `setting`
    is the character's Setting, if that is installed.
    """
    notes = list(_struck_notes(character, setting)) if setting else []
    notes += [
        *_concept_notes(character),
        *_budget_notes(character),
        *_entry_notes(character),
        *_unanswered_notes(character),
        *_gear_notes(character),
        *_forge_notes(character),
        *_purchase_notes(character),
    ]
    if due := health.rolls_due(character):
        notes.append(ReviewNote("play", f"Settle {with_count(len(due), 'hazard roll')}."))
    elif character.play.ahead:
        notes.append(ReviewNote("play", "Let the rest of the time pass."))
    return sorted(dict.fromkeys(notes), key=lambda note: not note.problem)


def has_open_choices(notes: list[ReviewNote]) -> bool:
    """Return whether any choice of creation is still to be made."""
    return any(not note.problem and note.section in CREATION_SECTIONS for note in notes)


def _struck_notes(character: Character, setting: Setting) -> Iterator[ReviewNote]:
    for _, entry in creation.held_entries(character):
        if is_struck(setting, entry):
            yield ReviewNote(_SECTIONS[CATEGORY_OF[type(entry)]], f"The Director has ruled out {entry.name}.", True)


def _concept_notes(character: Character) -> Iterator[ReviewNote]:
    if not character.name.strip():
        yield ReviewNote("concept", "Choose a name.")
    if not character.concept.strip():
        yield ReviewNote("concept", "Sum up the concept in a few words.")
    if character.build.species is None:
        yield ReviewNote("species", "Choose a Species.")


def _has_budget(character: Character) -> bool:
    """Return whether the budgets of creation apply. A creature from a bestiary has none: it is complete as written."""
    return not (character.directors and character.permission and character.finished)


def _budget_notes(character: Character) -> Iterator[ReviewNote]:
    """Yield notes on the Stat points, picks and languages of creation that are unspent or overspent."""
    if not _has_budget(character):
        return
    points = creation.points_left(character)
    if points < 0:
        yield ReviewNote("stats", f"Stats cost {with_count(-points, 'point')} too many.", True)
    elif points and creation.can_raise_any(character):
        yield ReviewNote("stats", f"Spend {with_count(points, 'more Stat point')}.")
    if traits(character).craft_grade and character.build.craft is None:
        yield ReviewNote("secrets", "Choose a Strangecraft.")
    budgets: list[tuple[Section, str, str, int]] = [
        (pick, CATEGORIES[pick].__name__, word, creation.picks_left(character, pick))
        for pick, word in creation.PICK_WORDS.items()
    ]
    budgets.append(
        ("concept", "language", "language", figures.languages_allowed(character) - len(character.build.languages))
    )
    for section, thing, unit, left in budgets:
        if left > 0:
            yield ReviewNote(section, f"Choose {with_count(left, f'more {thing}')}.")
        elif left < 0:
            yield ReviewNote(section, f"{with_count(-left, unit)} too many at creation.", True)


def _entry_notes(character: Character) -> Iterator[ReviewNote]:
    """Yield the problems with the character's entries, both at creation and after the purchases."""
    can_suit_species = _has_budget(character) and creation.can_still_suit_species(character)
    yield from _entry_problems(at_creation(character), can_suit_species)
    if character.build.purchases:
        yield from _entry_problems(character, can_suit_species)


def _entry_problems(character: Character, can_suit_species: bool) -> Iterator[ReviewNote]:
    """Yield a problem for each unmet requirement, exceeded Boon cap, repeated entry and misplaced Secret."""
    owned = traits(character)
    checked: list[tuple[Section, Entry, int]] = [
        ("boons", boon, 1) for boon in owned.boons[len(character.build.species_boons) :]
    ]
    free = Counter(name_key(edge.name) for edge in character.build.species_edges)
    checked += [("edges", held.edge, held.grade) for name, held in owned.edges.items() if held.grade > free[name]]
    checked += [("secrets", secret, 1) for secret in owned.secrets]
    if (species := character.build.species) and (needed := missing_requirement(owned, species)):
        # The Species is chosen before the Stats, so this is only a thing to do while the points can cover it.
        yield ReviewNote("stats", f"{species.title} needs {needed}.", not can_suit_species)
    for section, entry, grade in checked:
        if needed := missing_requirement(owned, entry, grade):
            yield ReviewNote(section, f"{entry.title} needs {needed}.", True)
    for stat in STATS:
        if owned.boons_of[stat] > (cap := character.rules.boon_cap(owned.stats[stat])):
            text = (
                f"{stat.title()} {owned.stats[stat]} allows {with_count(cap, 'Boon')}; you have {owned.boons_of[stat]}."
            )
            yield ReviewNote("boons", text, True)
    once_only: tuple[tuple[Section, tuple[Entry, ...]], ...] = (
        ("boons", owned.boons),
        ("secrets", owned.secrets),
    )
    for section, entries in once_only:
        name_counts = Counter(name_key(entry.name) for entry in entries)
        for entry in entries:
            if name_counts[name_key(entry.name)] > 1:
                yield ReviewNote(section, f"{entry.name} is taken more than once.", True)
    for held in owned.edges.values():
        if held.grade > held.edge.grades:
            yield ReviewNote("edges", f"{held.edge.title} is taken more often than it can be.", True)
    for secret in owned.secrets:
        if not owned.craft_grade:
            yield ReviewNote("secrets", f"{secret.title} needs an Edge that gives a Strangecraft.", True)
        elif character.build.craft and secret.craft and name_key(secret.craft) != name_key(character.build.craft.name):
            yield ReviewNote(
                "secrets", f"{secret.title} belongs to {secret.craft}, not to {character.build.craft.title}.", True
            )


def _unanswered_notes(character: Character) -> Iterator[ReviewNote]:
    """Yield a note for each Boon that has no Stat, and for each entry whose Choice has no answer."""
    owned = traits(character)
    yield from (ReviewNote("boons", f"Choose the Stat of {boon.title}.") for boon in owned.boons if boon.stat is None)
    entries: list[tuple[Section, Entry | None]] = [
        ("species", character.build.species),
        *(("boons", boon) for boon in owned.boons),
    ]
    entries += [("edges", held.edge) for held in owned.edges.values()]
    entries += [("secrets", secret) for secret in owned.secrets]
    if character.rules.trademark_items:
        entries += [("forge", quality) for item in character.build.gear for quality in item.qualities]
    for section, entry in entries:
        if entry and entry.open_question:
            yield ReviewNote(section, f"{entry.name}: choose {entry.open_question.prompt or 'a detail'}.")


def _gear_notes(character: Character) -> Iterator[ReviewNote]:
    if (money := figures.money(character)) < 0:
        yield ReviewNote("gear", f"Money is overspent by {-money:,} {character.rules.currency}.", True)
    if (attuned := equipment.attuned_count(character)) > (limit := figures.heirloom_limit(character)):
        yield ReviewNote("gear", f"{with_count(attuned, 'Heirloom')} attuned; Presence allows {limit}.", True)
    for item in character.build.gear:
        if item.in_use and (needed := missing_requirement(traits(character), item)):
            yield ReviewNote("gear", f"{item.title} needs {needed}.", True)
        if item.in_use and (reason := gear_in_use.why_forbidden(character, item)):
            yield ReviewNote("gear", f"{item.title}: {reason}.", True)


def _forge_notes(character: Character) -> Iterator[ReviewNote]:
    if not character.rules.trademark_items:
        return
    items = qualities.trademark_items(character)
    items_by_id = {item.item_id: item for item in items}
    for (item_id, socket), reason in qualities.broken_rules(character).items():
        item = items_by_id[item_id]
        yield ReviewNote("forge", f"{item.qualities[socket].title} on {item.title}: {reason}.", True)
    name_counts = Counter(name_key(item.name) for item in items)
    for item in items:
        if not forge.has_own_name(item):
            yield ReviewNote("forge", f"Give {item.base or 'your Trademark Item'} a name of its own.")
        elif name_counts[name_key(item.name)] > 1:
            yield ReviewNote("forge", f"More than one Trademark Item is called {item.title}.", True)
    if (left := forge.placeable_count(character) - qualities.placed_count(character)) > 0:
        yield ReviewNote(
            "forge", f"Place {with_count(left, 'Quality', 'Qualities')}.", not character.rules.qualities_wait
        )


def _purchase_notes(character: Character) -> Iterator[ReviewNote]:
    owned = traits(character)
    if owned.xp_left < 0:
        yield ReviewNote("advance", f"{-owned.xp_left:,} XP more has been spent than earned.", True)
    raised = Counter(purchase.stat for purchase in character.build.purchases)
    for stat in STATS:
        if character.build.stats[stat] + raised[stat] > HIGHEST_RATING:
            yield ReviewNote("advance", f"{stat.title()} has been raised above {HIGHEST_RATING}.", True)
    if owned.energy_bought and character.rank != "star":
        yield ReviewNote("advance", "Energy was bought, but only Stars have Energy.", True)
    elif owned.energy_bought and figures.base_energy(character) > figures.energy_cap(character):
        yield ReviewNote("advance", f"Energy has been raised above the cap of {figures.energy_cap(character)}.", True)


def left_to_do(character: Character, section: Section, notes: list[ReviewNote]) -> int:
    """Return the number to show beside a section, which is 0 if the section has no notes.

    It counts the points, picks or Qualities that are left, or else the notes if there are more of those.
    """
    budget = creation.points_left(character) if section == "stats" else 0
    if section == "forge":
        budget = forge.placeable_count(character) - qualities.placed_count(character)
    for pick in creation.PICK_WORDS:
        if pick == section:
            budget = creation.picks_left(character, pick)
    note_count = sum(note.section == section for note in notes)
    return max(budget, note_count) if note_count else 0
