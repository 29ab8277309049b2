"""The cards from which a player chooses an archetype or a Species."""

from davegui.models.item_models.cards import CardContent, CardText
from davegui.rules.basics.effects import Grants, Needs
from davegui.rules.basics.entries import Concept, Species
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import Refused
from davegui.rules.building import archetypes
from davegui.rules.character.character import Character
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
    summary = CardText(concept.plays or concept.text, "text", 2)
    try:
        built = archetypes.built(character, setting, concept)
    except Refused as reason:
        return CardContent(concept.name, (summary, CardText(str(reason), "bad", 4)), "triangle-alert", "bad")
    best_stat = max(concept.stats or STATS, key=built.build.stats.__getitem__)
    boons = CardText(f"Boons: {', '.join(boon.name for boon in built.build.boons) or 'none'}", lines=3)
    gear = CardText(f"Gear: {', '.join(item.name for item in built.build.gear) or 'none'}", lines=2)
    return CardContent(
        concept.name,
        (summary, boons, gear),
        best_stat,
        best_stat,
        stats=built.build.stats,
        chosen=archetypes.is_taken(character, setting, concept),
    )


def species_card(character: Character, species: Species) -> CardContent:
    """Return a Species' card, which shows its requirements, gifts and drawback."""
    needs = species.effects_of(Needs)
    gifts = [
        effect.name if isinstance(effect, Grants) else str(effect)
        for effect in species.effects
        if not isinstance(effect, Needs)
    ]
    passages = [CardText(species.text, "text", 2), CardText(", ".join(map(str, needs)) or "Any Stats", "accent")]
    passages.append(CardText(f"Gives: {', '.join(gifts)}" if gifts else "No gift", "good", 2))
    if species.drawback:
        passages.append(CardText(f"Drawback: {species.drawback}", "bad", 4))
    else:
        passages.append(CardText("No drawback", "muted", 4))
    tone = needs[0].stat if needs else "accent"
    return CardContent(species.name, tuple(passages), "dna", tone, chosen=species == character.build.species)
