"""The cards from which a player chooses an archetype, a Species or an animal."""

from collections.abc import Iterator

from davegui.art import art_of
from davegui.models.item_models.cards import CardContent, CardText
from davegui.rules.basics.effects import Grants, Needs, is_penalty
from davegui.rules.basics.entries import Concept, Species
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import Refused, name_key
from davegui.rules.building import archetypes
from davegui.rules.character.character import Character
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting, offered_of_type
from davegui.storage.formats import default_setting


def archetype_groups(setting: Setting) -> list[tuple[str, list[Concept]]]:
    """Return the archetypes in two groups: the Setting's own, and then those shared with the default Setting."""
    common = offered_of_type(default_setting(), Concept)
    offered = offered_of_type(setting, Concept)
    own = [concept for key, concept in offered.items() if key not in common]
    others = [concept for key, concept in offered.items() if key in common]
    return [("", own), ("At home in any Setting" if own else "", others)]


def archetype_card(character: Character, setting: Setting, concept: Concept) -> CardContent:
    """Return an archetype's card, which shows what this character would get from it or why it cannot be taken."""
    summary = CardText(concept.plays or concept.text, "text")
    try:
        built = archetypes.built(character, setting, concept)
    except Refused as reason:
        return CardContent(concept.name, (summary, CardText(str(reason), "bad")), art_of(concept), "bad")
    boons = CardText(f"Boons: {', '.join(boon.name for boon in built.build.boons) or 'none'}")
    gear = CardText(f"Gear: {', '.join(item.name for item in built.build.gear) or 'none'}")
    return CardContent(
        concept.name,
        (summary, boons, gear),
        art_of(concept),
        max(concept.stats or STATS, key=built.build.stats.__getitem__),
        stats=built.build.stats,
        chosen=archetypes.is_taken(character, setting, concept),
    )


def species_groups(options: list[Species]) -> list[tuple[str, list[Species]]]:
    """Return the Species in two groups: the plain Species and the Setting's own, then the default Setting's others."""
    common = offered_of_type(default_setting(), Species)
    others = [species for species in options if name_key(species.name) in common and species.effects]
    own = [species for species in options if species not in others]
    return [("", own), ("At home in any Setting", others)] if len(own) > 1 else [("", options)]


def _effect_passages(species: Species) -> Iterator[CardText]:
    """Yield what a Species needs, its gifts in green and its penalties in red."""
    yield CardText(", ".join(map(str, species.effects_of(Needs))), "accent")
    effects = [effect for effect in species.effects if not isinstance(effect, Needs)]
    if gifts := [each.name if isinstance(each, Grants) else str(each) for each in effects if not is_penalty(each)]:
        yield CardText(f"Gift: {', '.join(gifts)}", "good")
    if penalties := [str(effect) for effect in effects if is_penalty(effect)]:
        yield CardText(f"Penalty: {', '.join(penalties)}", "bad")


def species_card(character: Character, species: Species) -> CardContent:
    """Return a Species' card. It lists the effects unless the Species is a shipped one, whose texts state them all."""
    needs = species.effects_of(Needs)
    passages = [CardText(species.text, "text")]
    if species.source != "ours":
        passages += _effect_passages(species)
    if species.drawback:
        passages.append(CardText(f"Drawback: {species.drawback}", "bad"))
    tone = needs[0].stat if needs else "setting_gold"
    chosen = species == character.build.species
    return CardContent(species.name, tuple(passages), art_of(species), tone, chosen=chosen, source=species.source)


def animal_card(animal: Creature) -> CardContent:
    """Return the card of an animal or mount that can become a companion."""
    return CardContent(animal.title, (CardText(animal.concept, "text"), CardText(animal.text)), art_of(animal))
