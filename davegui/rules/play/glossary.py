"""The glossary, which explains each of the game's terms in a sentence or two, using the campaign's numbers."""

import re
from typing import Literal, NamedTuple

from davegui.rules.basics.dice import scoring_text
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import CODES
from davegui.rules.basics.words import english_list, successes, with_count

Term = Literal["rank", "success", "knack", "code", "spark", "energy", "wound", "trademark", "house"]

_SPELLINGS: dict[Term, str] = {
    "rank": r"(?:Co-)?Stars?|Extras?",
    "success": r"Success(?:es)?",
    "knack": r"Knack",
    "code": r"(?:Green|Yellow|Orange|Red) \(\d+\)|(?:Damage )?Code",
    "spark": r"Spark",
    "energy": r"Energy",
    "wound": r"Wounds?",
    "trademark": r"Trademark Items?",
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
    match term:
        case "rank":
            return Meaning(
                "Ranks",
                "A Star is a player's character or a great villain, with Energy and Spark. "
                "A Co-Star is a sidekick, and an Extra anybody else. Players make Stars.",
            )
        case "success":
            return Meaning(
                "Stats and dice",
                f"{scoring_text(rules)} “Need” is how many Successes pass the test: {rules.successes_to_pass}, unless "
                "the Director wants more.",
            )
        case "knack":
            return Meaning(
                "Knack",
                f"Knack is being good at one kind of roll: each 4 then scores {successes(rules.knack_scores)} too. "
                "Most comes from Boons.",
            )
        case "code":
            codes = english_list(f"{code.title()} {rules.damage(code)}" for code in CODES)
            return Meaning(
                "Damage Code",
                f"A weapon's colour is its Damage Code, and the number is the damage of each Success: {codes}.",
            )
        case "spark":
            return Meaning(
                "Spark",
                f"Spark is a Star's luck: {rules.spark_pool} points to re-roll, shrug off a Wound or fuel a Boon. "
                f"{with_count(rules.rest_hours, 'hour')} of rest refill it.",
            )
        case "energy":
            return Meaning(
                "Energy and Wounds",
                "Energy soaks up a Star's damage before any Wound is dealt. It comes back after the scene.",
            )
        case "wound":
            return Meaning(
                "Energy and Wounds",
                "Damage that gets past Energy deals Wounds. "
                f"A Star is Knocked Out by {with_count(rules.star_wounds, 'Wound')}, and they need medical care.",
            )
        case "trademark":
            return Meaning(
                "Trademark Items",
                "A Trademark Item is a weapon, shield or armor with a name and a legend. "
                f"Every {rules.quality_xp} XP that you earn gives one of them a Quality, free.",
            )
        case "house":
            return Meaning(
                "House",
                "House marks a rule or number that is davegui's own, where the published game is silent. "
                "A Director can change it in the Setting.",
            )
