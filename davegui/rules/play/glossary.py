"""The glossary, which explains each of the game's terms in a sentence or two, using the campaign's numbers."""

import re
from typing import Literal, NamedTuple

from davegui.rules.basics.dice import scoring_text
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import CODES
from davegui.rules.basics.words import english_list, successes, with_count

Term = Literal[
    "rank", "success", "knack", "code", "spark", "energy", "wound", "trademark", "action", "incorporeal", "house"
]

_SPELLINGS: dict[Term, str] = {
    "rank": r"(?:Co-)?Stars?|Extras?",
    "success": r"Success(?:es)?",
    "knack": r"Knack",
    "code": r"(?:Green|Yellow|Orange|Red) \(\d+\)|(?:Damage )?Code",
    "spark": r"Spark",
    "energy": r"Energy",
    "wound": r"Wounds?",
    "trademark": r"Trademark Items?",
    "action": r"(?:Half|Full) Actions?",
    "incorporeal": r"[Ii]ncorporeal",
    "house": r"House",
}
# This pattern finds any glossary term in a text. The name of the group that matched is the Term.
TERMS = re.compile("|".join(rf"(?P<{term}>\b(?:{spelling})(?!\w))" for term, spelling in _SPELLINGS.items()))


class Meaning(NamedTuple):
    """The explanation of a glossary term, with its heading."""

    word: str  # the heading, which also finds the term's rule in the rules reference
    text: str


def meaning(term: Term, rules: Numbers) -> Meaning:
    """Return the explanation of a term under these rule numbers."""
    codes = english_list(f"{rules.damage(code)} for {code.title()}" for code in CODES)
    meanings: dict[Term, Meaning] = {
        "rank": Meaning(
            "Ranks",
            "Every Player Character is a Star, and so is a major villain. Only Stars have Energy and Spark. "
            "A sidekick is a Co-Star, and everybody else is an Extra.",
        ),
        "success": Meaning(
            "Stats and dice",
            f"{scoring_text(rules)} You need {successes(rules.successes_to_pass)} to pass a test, unless the Director "
            "asks for more.",
        ),
        "knack": Meaning(
            "Knack",
            f"Knack means that you are good at one kind of roll, so each 4 also scores "
            f"{successes(rules.knack_scores)}. "
            "You usually get Knack from a Boon.",
        ),
        "code": Meaning(
            "Damage Code", f"A weapon's colour is its Damage Code. It sets the damage of each Success: {codes}."
        ),
        "spark": Meaning(
            "Spark",
            f"Spark is a Star's luck. You have {rules.spark_pool} points, and spend them to re-roll, to negate a Wound "
            f"or to use some Boons. Resting for {with_count(rules.rest_hours, 'hour')} refills them.",
        ),
        "energy": Meaning(
            "Energy and Wounds",
            "Damage comes off a Star's Energy first, and deals Wounds only when the Energy is gone. Energy comes back "
            "when you take a breather after the scene.",
        ),
        "wound": Meaning(
            "Energy and Wounds",
            "Damage that gets past your Energy deals Wounds. A Star is Knocked Out at "
            f"{with_count(rules.star_wounds, 'Wound')}. Wounds heal only with medical attention.",
        ),
        "trademark": Meaning(
            "Trademark Items",
            "A Trademark Item is a weapon, a shield or armor that has a name of its own and special powers, called "
            f"Qualities. Every {rules.quality_xp} XP that you earn gives you a free Quality.",
        ),
        "action": Meaning(
            "Half Action",
            "On your turn you take one Full Action or two Half Actions. An attack is a Half Action, and you can "
            "attack only once a turn.",
        ),
        "incorporeal": Meaning(
            "Incorporeal",
            "An incorporeal creature has no solid body. Only magic, Secrets and weapons with Ghost-Touch can harm it.",
        ),
        "house": Meaning(
            "House",
            "House marks a rule or a number that davegui chose because the published game does not give one. "
            "A Director can change House numbers in the Setting.",
        ),
    }
    return meanings[term]
