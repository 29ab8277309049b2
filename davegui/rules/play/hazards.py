"""Sentences that describe a character's Exhaustion and exposure, and what passing time would cost."""

from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.words import capital, count, joined, listed
from davegui.rules.character import condition, figures
from davegui.rules.character.character import DAY, Character, Pace, Span
from davegui.rules.play import clock


def exhaustion_text(character: Character) -> str:
    """Describe the character's level of Exhaustion, its effects, and the rest that would end it."""
    effects = [
        text for level, text in condition.exhaustion_effects(character.rules) if level <= character.play.exhaustion
    ]
    if not character.play.exhaustion:
        return "Not Exhausted."
    text = f"Level {character.play.exhaustion}: {listed(effects) or 'no effect yet'}."
    if condition.is_dead(character):
        return text
    days = max(1, figures.recovery_days(character) - character.play.hours_recovering // DAY)
    return f"{text} {count(days, 'more day')} of rest in a settlement will end it."


def exposure_text(character: Character) -> str:
    """Describe how long the character has been outside, and when the next exposure test comes."""
    if condition.is_terminal(character):
        return "The character passes to the Director."
    if source := figures.immunity(character, "contamination"):
        return f"Immune: {source}."
    hours = clock.hours_to_test(character)
    coming = "no more tests" if hours is None else f"a test after {count(hours, 'more hour')}"
    return f"{count(character.play.hours_exposed, 'hour')} outside; {coming}."


def span_text(rules: Numbers, span: Span) -> str:
    """Describe what a span of time would cost and give, before it passes."""
    costs = []
    if rules.survival and span.place != "settlement":
        costs.append("uses Rations")
    if rules.contamination and span.place == "outside":
        costs.append("counts as exposure")
    if rules.survival and span.place == "settlement" and span.pace == "resting":
        costs.append("counts toward ending Exhaustion")
    rests: dict[Pace, str] = {
        "usual": f"the last {count(min(DAY, rules.rest_hours), 'hour')} of each day are rest",
        "resting": "every hour is rest",
        "forced": "no hour is rest",
    }
    return capital(joined("; ", listed(costs), rests[span.pace])) + "."
