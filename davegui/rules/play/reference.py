"""The rules of the game in our own words and with a campaign's numbers, for the printed reference and for Help.

Each topic has two functions. One, such as `_spark`, returns the general rules. The other, such as `_your_spark`,
returns one character's own figures.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args

from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS, RULE_LABELS, Numbers, Switch, value_text
from davegui.rules.basics.stats import CODES, RANKS, RATING_WORDS, STAT_DESCRIPTIONS, STATS
from davegui.rules.basics.words import dice, english_list, successes, with_count, with_count_in_words
from davegui.rules.building import forge
from davegui.rules.building.advancement import energy_offer, language_offer
from davegui.rules.character import figures, health, qualities
from davegui.rules.character.character import HOURS_PER_DAY, Character
from davegui.rules.character.traits import traits
from davegui.rules.play import clock, dice_pools

OWN = "This table's own"
# Every campaign chooses these values, so a choice here is not marked as a change to the rules.
_CAMPAIGN_CHOICES = (*get_args(Switch), "flavour", "currency", "ammunition")


class Topic(NamedTuple):
    """One section of the rules reference, such as "Combat"."""

    title: str
    lines: tuple[str, ...]  # each is "Subject: what there is to say"


class SparkUse(NamedTuple):
    """One way to spend Spark, with its cost, a short summary and its limits."""

    name: str
    cost: int
    gist: str
    small_print: str


def topics(rules: Numbers, character: Character | None = None, every: bool = False) -> list[Topic]:
    """Return the sections of the reference.

    If `character` is given, each section ends with that character's own figures. `every` includes the optional rules
    that are turned off.
    """
    chapters = (
        ("Stats and dice", True, _dice, _your_dice),
        ("Ranks", True, _ranks, _your_rank),
        ("Spark", True, _spark, _your_spark),
        ("Combat", True, _combat, _your_combat),
        ("Energy and Wounds", True, _harm, _your_harm),
        ("Time", True, _time, _your_time),
        ("Making a character", True, _creation, _your_creation),
        ("Experience", True, _experience, _your_experience),
        ("Trademark Items", rules.trademark_items, _trademarks, _your_trademarks),
        ("Survival", rules.survival, _survival, _your_survival),
        ("Contamination", rules.contamination, _contamination, _your_contamination),
    )
    found = []
    for title, is_on, general_lines, character_line in chapters:
        if is_on or every:
            lines = [] if is_on else ["Optional: this rule is off in your campaign."]
            lines += _lines_with_changes_marked(general_lines, rules)
            if character and is_on:
                lines.append(f"You: {character_line(character)}.")
            found.append(Topic(title, tuple(lines)))
    return found


def _lines_with_changes_marked(write_lines: Callable[[Numbers], list[str]], rules: Numbers) -> list[str]:
    """Return a topic's lines, each with a note of the rule numbers in it that the campaign has changed.

    The notes keep a changed number from being mistaken for the book's or for a House default.
    """
    lines = write_lines(rules)
    marks_by_line: list[list[str]] = [[] for _ in lines]
    for name, rule in RULE_LABELS.items():
        usual = getattr(DEFAULT_NUMBERS, name)
        if getattr(rules, name) != usual and name not in _CAMPAIGN_CHOICES:
            for marks, line, usual_line in zip(
                marks_by_line, lines, write_lines(replace(rules, **{name: usual})), strict=True
            ):
                if line != usual_line:
                    marks.append(f"{rule.label}, usually {value_text(usual)}")
    return [
        f"{line} [{OWN}: {'; '.join(marks)}]" if marks else line
        for line, marks in zip(lines, marks_by_line, strict=True)
    ]


def spark_uses(rules: Numbers) -> list[SparkUse]:
    """Return the ways in which every Star can spend Spark."""
    which = "Every die goes again" if rules.reroll_whole_pool else "Only the misses go again"
    limit = f"{which}, {with_count_in_words(rules.rerolls, 'time')} a roll at most (House)."
    return [
        SparkUse("Re-roll", rules.reroll_spark, "repeat a roll of yours and keep the better", limit),
        SparkUse(
            "Force a re-roll",
            rules.force_spark,
            "the Director repeats a roll aimed at you",
            "You pick which of the two counts.",
        ),
        SparkUse(
            "Stack the Deck",
            rules.stack_spark,
            "a failure works after all, with a catch",
            "This Half-Success is not for combat or contests, and the Director can say no.",
        ),
        SparkUse(
            "Negate a Wound",
            rules.negate_spark,
            "cancel it just as it is dealt",
            "Once the Director has described it, it is too late.",
        ),
        SparkUse("Second Action", rules.second_action_spark, "take another Full Action right now", ""),
    ]


def _dice(rules: Numbers) -> list[str]:
    ratings = ", ".join(f"{rating} {word}" for rating, word in RATING_WORDS.items())
    players = "A Player Character takes a tie, even at 0 each. Any other tie" if rules.players_win_ties else "A tie"
    return [
        *(f"{stat.title()}: {STAT_DESCRIPTIONS[stat].lower()}." for stat in STATS),
        f"Ratings: {ratings}.",
        f"Test: roll one d6 for each point of the Stat. Each 5 scores {successes(rules.five_scores)} and each 6 scores "
        f"{rules.six_scores}. You pass with {rules.successes_to_pass}, unless the Director wants more (House).",
        f"Knack: each 4 scores {successes(rules.knack_scores)} as well. Having it twice adds nothing.",
        f"Contest: both sides roll, and the higher score wins. {players} "
        f"{'stays a tie' if rules.even_ties_stand else 'goes to the roller'} (House).",
    ]


def _your_dice(character: Character) -> str:
    return english_list(f"{dice(traits(character).stats[stat])} for {stat.title()}" for stat in STATS)


def _ranks(rules: Numbers) -> list[str]:
    return [
        "Star: a Player Character or a major villain. Only Stars have Energy and Spark. "
        f"Knocked Out by {with_count(rules.star_wounds, 'Wound')}.",
        f"Co-Star: a sidekick or lieutenant, who may rise to Star. "
        f"Knocked Out by {with_count(rules.co_star_wounds, 'Wound')}.",
        f"Extra: anybody else. Knocked Out by {with_count(rules.extra_wounds, 'Wound')} (House).",
        "Director: runs the game, and can rule out any Boon or Edge that jars with the Setting.",
    ]


def _your_rank(character: Character) -> str:
    return f"{character.rank.title()}, " + ("a Player Character" if character.is_player else "played by the Director")


def _spark(rules: Numbers) -> list[str]:
    return [
        f"Pool: a Star has {rules.spark_pool}. It fills again after {with_count(rules.rest_hours, 'hour')} of rest, "
        f"but only once in {with_count(rules.refill_hours, 'hour')}. Some Boons and Qualities run on it.",
        *(f"{use.name}: for {use.cost} Spark, {use.gist}. {use.small_print}".strip() for use in spark_uses(rules)),
    ]


def _your_spark(character: Character) -> str:
    if character.rank != "star":
        return "no Spark"
    return f"{figures.spark(character)} of {figures.spark_max(character)} Spark"


def _combat(rules: Numbers) -> list[str]:
    codes = ", ".join(f"{code.title()} {rules.damage(code)}" for code in CODES)
    ties = "Player Characters go first on a tie" if rules.players_act_first else "A tie favours nobody"
    return [
        "Initiative: roll Agility and add up the faces and any bonus. Play goes from high to low for the whole fight. "
        f"{ties} (House).",
        "Turn: one Full Action, or two Half Actions. Drawing, drinking or opening something is a Half.",
        f"Move: a Half takes you your Speed, usually {rules.speed} feet, and a Full {rules.full_move} times as far. "
        "Standing up counts as moving.",
        f"Attack: roll {rules.close_stat.title()} up close and {rules.ranged_stat.title()} at range, unless it names a "
        f"Stat. Each Success deals its Damage Code ({codes}). Bare hands are {rules.unarmed_code.title()} (House).",
        f"Ammunition: shots are {'counted' if rules.ammunition else 'not counted'} (House).",
        "Armor: take the target's best Armor Rating off "
        f"{'the damage, once' if rules.armor_once else 'the damage of each Success'}. "
        "One suit and one shield count at a time (House).",
        "Guard: a Half, with a shield and the training for it. You stay put, and until your next turn each attack on "
        f"you loses {successes(rules.guard_successes)}.",
    ]


def _your_combat(character: Character) -> str:
    initiative, armor = dice_pools.initiative_pool(character), figures.armor_rating(character)[0]
    bonus = f" {initiative.bonus:+}" if initiative.bonus else ""
    return f"Initiative {dice(initiative.dice)}{bonus}, Speed {figures.speed(character)} feet, Armor Rating {armor}"


def _harm(rules: Numbers) -> list[str]:
    wounds = with_count(rules.wounds_per_hit, "Wound")
    if rules.damage_per_wound:
        fewest = "" if rules.wounds_per_hit == 1 else f", and at least {rules.wounds_per_hit}"
        wounds = f"a Wound for each {rules.damage_per_wound} or part of that{fewest}"
    return [
        "Damage: it is physical, energy, heat, cold or magic, and Energy soaks it up first. "
        f"What gets past deals {wounds}. Dropping to exactly 0 "
        f"{'Wounds too' if rules.zero_wounds else 'does not Wound'} (House).",
        f"Recovery: a breather after the scene gives back {rules.breather_percent}% of your Energy (House). "
        "Wounds need medical care. The Knocked Out live, but cannot act.",
    ]


def _your_harm(character: Character) -> str:
    energy = "no Energy"
    if character.rank == "star":
        energy = f"{figures.energy(character)} of {figures.energy_max(character)} Energy"
    return f"{energy}; Knocked Out by {with_count(figures.wound_limit(character), 'Wound')}"


def _time(rules: Numbers) -> list[str]:
    return [
        f"Pace: usually the last {with_count(min(HOURS_PER_DAY, rules.rest_hours), 'hour')} of a day are rest; "
        "resting, all are; on a "
        "forced march, none. Any hour out of a fight restores Energy (House). A hit or Initiative breaks a rest.",
    ]


def _your_time(character: Character) -> str:
    return clock.time_text(character.play.hours)


def _creation(rules: Numbers) -> list[str]:
    costs = english_list(str(rules.stat_cost(rating)) for rating in RATING_WORDS)
    caps = english_list(str(rules.boon_cap(rating)) for rating in RATING_WORDS)
    return [
        "Concept and Species: sum yourself up in a few words. A Species may need a Stat, bring a drawback and give "
        f"free Boons or Edges; its Boons {'count' if rules.species_boons_count else 'do not count'} toward caps "
        "(House).",
        f"Stats: a Star spends {with_count(rules.star_points, 'point')}. Ratings 1 to 5 cost {costs} in all.",
        f"Boons: a Star picks {rules.star_boons} of these skills and talents. Ratings 1 to 5 cap a Stat's Boons at "
        f"{caps} (the last is House).",
        f"Edges: a Star picks {rules.star_edges} (House). Each helps and hinders. Some have a second grade, for "
        "another pick.",
        "Strangecraft: an Edge's gift of Secrets, which cost Energy or invest some of its maximum. "
        f"You start with {rules.secrets_per_grade} a grade; at grade {rules.strong_grade} they are stronger and bring "
        "the craft's Weakness (House).",
        f"To start: {rules.energy_per_vigor} Energy a point of Vigor, and up to "
        f"{with_count(rules.heirlooms_per_presence, 'Heirloom')} attuned a point of Presence. Also "
        f"{with_count(rules.languages_per_smarts, 'language')} a point of Smarts, "
        f"and {rules.money:,} {rules.currency} (House).",
        *(
            f"{rank.title()}s: {with_count(rules.of_rank(rank, 'points'), 'point')}, "
            f"{with_count(rules.of_rank(rank, 'boons'), 'Boon')} "
            f"and {with_count(rules.of_rank(rank, 'edges'), 'Edge')} (House)."
            for rank in RANKS[1:]
        ),
    ]


def _your_creation(character: Character) -> str:
    own_traits = traits(character)
    held = (
        with_count(len(own_traits.boons), "Boon"),
        with_count(len(own_traits.edges), "Edge"),
        with_count(len(own_traits.languages), "language"),
    )
    return f"{english_list(held)}; up to {with_count(figures.heirloom_limit(character), 'Heirloom')} attuned"


def _experience(rules: Numbers) -> list[str]:
    return [
        f"Earning: {rules.session_xp} XP a session, and whatever the Director adds.",
        f"Stat: {rules.stat_xp} XP a point. It brings no new Energy or language.",
        f"Boon: {rules.boon_xp} XP. If its Stat is at the cap, an old Boon makes way.",
        f"Edge or second grade: {rules.edge_xp} XP.",
        f"Energy: {rules.energy_xp} XP for {rules.energy_step} more, as far as {rules.energy_cap}.",
        f"Language: {rules.language_xp} XP less your Smarts.",
        f"Secret: {rules.secret_xp} XP (House).",
    ]


def _your_experience(character: Character) -> str:
    own_traits = traits(character)
    energy = f" and more Energy {energy_offer(character).xp}" if character.rank == "star" else ""
    language_xp = language_offer(character, "").xp
    return f"{own_traits.xp_earned:,} XP earned, {own_traits.xp_left:,} left; a language costs {language_xp} XP{energy}"


def _trademarks(rules: Numbers) -> list[str]:
    repeats = "may repeat any Quality" if rules.qualities_repeat else "repeats a Quality only with a different choice"
    return [
        f"Qualities: every {rules.quality_xp} XP earned, spent or not, gives one free for a weapon, shield or armor. "
        f"It {'can wait' if rules.qualities_wait else 'is placed at once'}, and an item {repeats} (House).",
        f"Items: a Star has up to {rules.star_items}, each with its own name and room for "
        f"{with_count(rules.sockets_per_presence, 'Quality', 'Qualities')} a point of Presence. "
        "They are not Heirlooms. "
        f"A Co-Star has {rules.co_star_items} and an Extra {rules.extra_items} (House).",
        f"Bane: against its enemy a 6 scores {successes(rules.bane_scores)}.",
        f"Bulwark: {rules.bulwark_spark} Spark stops a physical attack.",
        f"Reflect: {rules.reflect_spark} Spark sends an energy attack at a foe.",
        f"Leech: dealing damage gives you {rules.leech_energy} Energy.",
        f"Jackpot: a worthy foe pays {rules.jackpot_dice}d6 × {rules.jackpot_money:,} {rules.currency}.",
    ]


def _your_trademarks(character: Character) -> str:
    if not qualities.item_limit(character):
        return "no Trademark Items at this rank"
    return (
        f"{with_count(qualities.earned_count(character), 'Quality', 'Qualities')} earned, "
        f"{forge.unplaced_count(character)} to place, "
        f"the next at {forge.xp_for_next_quality(character):,} XP; "
        f"{with_count(qualities.socket_count(character), 'socket')} an item"
    )


def _survival(rules: Numbers) -> list[str]:
    levels = "; ".join(f"at {level}, {effect}" for level, effect in health.exhaustion_effects(rules))
    bane = "Bane does not lift the weakened 6" if rules.exhaustion_beats_bane else "Bane keeps its full 6"
    return [
        f"Rations: every {with_count(rules.ration_hours, 'hour')} away from a settlement an adult eats "
        f"{rules.adult_rations} and a child "
        f"{rules.child_rations}; add {rules.hungry_rations} from Vigor {rules.hungry_vigor} up.",
        f"Eating less: no Boon takes that below {rules.fewest_rations}, and a Safe Zone feeds nobody (House).",
        "Hunger: a day on too little calls for a Vigor test. Fail, and you gain a level of Exhaustion.",
        f"Exhaustion: {levels}. Healing still works. {bane} (House).",
        f"Rest: {rules.recovery_days} full days less your Vigor, in a settlement, clear it all. Food alone won't.",
    ]


def _your_survival(character: Character) -> str:
    rations = with_count(figures.rations_per_day(character), "Ration")
    return f"{rations} a day; {with_count(figures.recovery_days(character), 'day')} to recover"


def _contamination(rules: Numbers) -> list[str]:
    counts = (("the hours", rules.safe_zone_resets_hours), ("the points", rules.safe_zone_resets_points))
    resets = english_list(what for what, reset in counts if reset)
    stages = zip(
        health.CONTAMINATION_STAGES, health.stage_points(rules), health.CONTAMINATION_LOOKS[rules.flavour], strict=True
    )
    again = (
        f"again every {with_count(rules.repeat_hours, 'hour')}" if rules.repeat_hours else "again after each such span"
    )
    weapons = "do the same" if rules.weapons_contaminate else "never do"
    return [
        f"{health.flavour_name(rules)}: stay out of a Safe Zone longer than Vigor + {rules.exposure_hours} "
        "hours and "
        f"you test Vigor; failing adds {rules.dose_dice}d6 points. The test comes "
        f"{again if rules.exposure_repeats else 'only once'}, a Safe Zone resets "
        f"{resets or 'nothing'}, and a Re-roll of the points keeps the "
        f"{'lower' if rules.reroll_lowers_dose else 'higher'} (House).",
        f"Attacks: a Terminal creature that scores {successes(rules.taint_successes)} or more adds "
        f"{with_count(rules.taint_points, 'point')}. Tainted weapons {weapons} (House).",
        f"Stack the Deck: on this test it adds {with_count(rules.stacked_dose, 'point')} in place of the dice (House).",
        f"Restorative: takes off {rules.restorative_dice}d6 points.",
        *(f"{stage}, from {start}: {look.lower()}." for stage, start, look in list(stages)[1:]),
        "Stages: none changes a roll, but at Terminal the Director takes the character over for good.",
    ]


def _your_contamination(character: Character) -> str:
    now = f"{with_count(character.play.contamination, 'point')}, {health.stage_name(character)}"
    return f"{with_count(figures.exposure_hours(character), 'hour')} outside without a test; {now}"
