"""Sentences that describe a character's Exhaustion and exposure, and what passing time would cost."""

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.words import capitalized, english_list, joined, with_count
from davegui.rules.character import figures, health
from davegui.rules.character.character import HOURS_PER_DAY, Character, Pace, TimeSpan
from davegui.rules.play import clock

STARVING_TEXT = "Spark does not refill until you eat a full day's Rations or reach a settlement."


def exhaustion_text(character: Character) -> str:
    """Describe the effects of the character's Exhaustion, and the rest that would end it."""
    if not character.play.exhaustion:
        return f"Starving. {STARVING_TEXT}" if health.is_starving(character) else "Not Exhausted."
    effects = [text for level, text in health.exhaustion_effects(character.rules) if level <= character.play.exhaustion]
    text = f"{capitalized(english_list(effects)) or 'It has no effect yet'}."
    if health.is_dead(character):
        return text
    days = max(1, figures.recovery_days(character) - character.play.hours_recovering // HOURS_PER_DAY)
    return f"{text} {with_count(days, 'more day')} of rest in a settlement will end it."


def exposure_text(character: Character) -> str:
    """Describe how long the character has been outside, and when the next exposure test comes."""
    if character.is_terminal:
        return "The character passes to the Director."
    if source := figures.immunity(character, "contamination"):
        return f"Immune: {source}."
    hours = clock.hours_to_test(character)
    coming = "no more tests" if hours is None else f"a test after {with_count(hours, 'more hour')}"
    return f"{with_count(character.play.hours_exposed, 'hour')} outside; {coming}."


def span_text(rules: Numbers, span: TimeSpan) -> str:
    """Describe what a span of time would cost and give, before it passes."""
    costs = []
    if rules.survival and span.place != "settlement":
        costs.append("uses Rations")
    if rules.contamination and span.place == "outside":
        costs.append("counts as exposure")
    if rules.survival and span.place == "settlement" and span.pace == "resting":
        costs.append("counts toward ending Exhaustion")
    rests: dict[Pace, str] = {
        "usual": f"the last {with_count(min(HOURS_PER_DAY, rules.rest_hours), 'hour')} of each day are rest",
        "resting": "every hour is rest",
        "forced": "no hour is rest",
    }
    return capitalized(joined("; ", english_list(costs), rests[span.pace])) + "."


def contamination_text(character: Character) -> str:
    """Describe how the character's stage of Contamination looks, and how far off the Terminal stage is."""
    rules = character.rules
    look = health.CONTAMINATION_LOOKS[rules.flavour][health.contamination_stage(character)]
    limit = "" if character.is_terminal else f"Terminal at {rules.terminal_points}."
    return joined(" ", f"{capitalized(look)}.", limit)
