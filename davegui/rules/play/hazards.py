"""Where a character stands with hunger and Contamination, in words."""

from davegui.rules.basics.words import count, listed
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import clock


def exhaustion_text(c: Character) -> str:
    effects = [text for level, text in condition.exhaustion_effects(c.rules) if level <= c.play.exhaustion]
    if not c.play.exhaustion:
        return "Not Exhausted."
    text = f"Level {c.play.exhaustion}: {listed(effects) or 'no effect yet'}."
    if condition.is_dead(c):
        return text
    days = max(1, figures.recovery_days(c) - c.play.hours_recovering // clock.DAY)
    return f"{text} {count(days, 'more day')} of safe rest will end it."


def exposure_text(c: Character) -> str:
    if condition.is_terminal(c):
        return "The character passes to the Director."
    hours = clock.hours_to_test(c)
    coming = "no more tests" if hours is None else f"a test after {count(hours, 'more hour')}"
    return f"{count(c.play.hours_exposed, 'hour')} outside; {coming}."
