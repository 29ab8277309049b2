"""The rules of the game in our own words and with a campaign's numbers, for the printed reference and for Help.

Each topic has two functions. One, such as `_spark`, returns the general rules. The other, such as `_your_spark`,
returns one character's own figures.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args

from msgspec.structs import replace

from davegui.rules.basics.entries import Condition
from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS, RULE_LABELS, Numbers, Switch, value_text
from davegui.rules.basics.stats import CODES, RANKS, RATING_WORDS, STAT_DESCRIPTIONS, STATS
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import dice, dictionary_order, english_list, successes, with_count, with_count_in_words
from davegui.rules.building import forge
from davegui.rules.building.advancement import energy_offer, language_offer
from davegui.rules.character import figures, health, qualities
from davegui.rules.character.character import HOURS_PER_DAY, Character
from davegui.rules.character.traits import traits
from davegui.rules.play import abilities, clock, dice_pools, hazard_text
from davegui.rules.setting.setting import Category, Setting, offered_entries

CHANGED_MARK = "Changed in this campaign"
YOURS = "Your character"
# Every campaign chooses these values, so a choice here is not marked as a change to the rules.
_CAMPAIGN_CHOICES = (*get_args(Switch), "flavour", "currency", "ammunition")
_ABILITY_CATEGORIES: tuple[Category, ...] = ("boons", "edges", "species", "qualities", "gear", "crafts", "secrets")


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


def topics(rules: Numbers, setting: Setting, character: Character | None = None, every: bool = False) -> list[Topic]:
    """Return the sections of the reference, with these rule numbers and with the Setting's conditions.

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
            lines = [] if is_on else ["Optional: This rule is off in your campaign."]
            lines += _lines_with_changes_marked(general_lines, rules)
            if character and is_on:
                lines.append(f"{YOURS}: {character_line(character)}.")
            found.append(Topic(title, tuple(lines)))
    return [*found, _conditions(setting, character)]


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
        f"{line} [{CHANGED_MARK}: {'; '.join(marks)}]" if marks else line
        for line, marks in zip(lines, marks_by_line, strict=True)
    ]


def spark_uses(rules: Numbers) -> list[SparkUse]:
    """Return the ways in which every Star can spend Spark."""
    which = "all the dice" if rules.reroll_whole_pool else "only the dice that missed"
    limit = f"You re-roll {which}, at most {with_count_in_words(rules.rerolls, 'time')} for each roll (House)."
    return [
        SparkUse("Re-roll", rules.reroll_spark, "roll again and keep the better result", limit),
        SparkUse(
            "Force a re-roll",
            rules.force_spark,
            "the Director repeats a roll against you",
            "You choose which of the two results counts.",
        ),
        SparkUse(
            "Stack the Deck",
            rules.stack_spark,
            "a failed test works, with a complication",
            "This is called a Half-Success. You cannot use it in combat or in a contest, and the Director may refuse.",
        ),
        SparkUse(
            "Negate a Wound",
            rules.negate_spark,
            "cancel a Wound as it is dealt",
            "You must decide before the Director describes the Wound.",
        ),
        SparkUse("Second Action", rules.second_action_spark, "take another Full Action right now", ""),
    ]


def _dice(rules: Numbers) -> list[str]:
    ratings = english_list(f"{rating} is {word}" for rating, word in RATING_WORDS.items())
    tie = "A Player Character wins a tie, even at 0 to 0. Any other tie" if rules.players_win_ties else "A tie"
    return [
        *(f"{stat.title()}: {STAT_DESCRIPTIONS[stat]}." for stat in STATS),
        f"Ratings: Each Stat has a rating from 1 to 5. {ratings}.",
        f"Test: Roll one six-sided die for each point of the Stat. Each 5 scores {successes(rules.five_scores)}, and "
        f"each 6 scores {successes(rules.six_scores)}. You need {successes(rules.successes_to_pass)} to pass, unless "
        "the Director asks for more (House).",
        f"Knack: When you have Knack on a roll, each 4 also scores {successes(rules.knack_scores)}. Having Knack from "
        "two sources is no better than having it from one.",
        "More or fewer dice: Whatever bonuses or penalties you have, you roll at least 1 die and at most 5 (House).",
        f"Contest: Both sides roll, and the side with more Successes wins. {tie} "
        f"{'stays a tie' if rules.even_ties_stand else 'goes to whoever started the contest'} (House).",
    ]


def _your_dice(character: Character) -> str:
    stats = traits(character).stats
    return "You roll " + english_list(f"{dice(stats[stat])} for {stat.title()}" for stat in STATS)


def _ranks(rules: Numbers) -> list[str]:
    return [
        "Star: Every Player Character is a Star, and so is a major villain. Only Stars have Energy and Spark. "
        f"A Star is Knocked Out at {with_count(rules.star_wounds, 'Wound')}.",
        "Co-Star: A sidekick or a lieutenant is a Co-Star, and can be promoted to Star. "
        f"A Co-Star is Knocked Out at {with_count(rules.co_star_wounds, 'Wound')}.",
        f"Extra: Everybody else is an Extra, and is Knocked Out at {with_count(rules.extra_wounds, 'Wound')} (House).",
        "Director: The Director runs the game, and may forbid any Boon or Edge that does not suit the Setting.",
    ]


def _your_rank(character: Character) -> str:
    played_by = "a player" if character.is_player else "the Director"
    return f"Your rank is {character.rank.title()}, and you are played by {played_by}"


def _spark(rules: Numbers) -> list[str]:
    return [
        f"Spark pool: A Star has {rules.spark_pool} Spark. Resting for {with_count(rules.rest_hours, 'hour')} refills "
        f"it, at most once in {with_count(rules.refill_hours, 'hour')}. Some Boons and Qualities cost Spark.",
        *(f"{use.name}: For {use.cost} Spark, {use.gist}. {use.small_print}".strip() for use in spark_uses(rules)),
    ]


def _your_spark(character: Character) -> str:
    if character.rank != "star":
        return "You have no Spark"
    return f"You have {figures.spark(character)} of {figures.spark_max(character)} Spark"


def _combat(rules: Numbers) -> list[str]:
    codes = english_list(f"{rules.damage(code)} for {code.title()}" for code in CODES)
    ties = "Player Characters go first on a tie" if rules.players_act_first else "A tie favours nobody"
    armor_off = "the damage once for each attack" if rules.armor_once else "the damage of each Success"
    ammunition = "Shots are not counted in this campaign"
    if rules.ammunition:
        ammunition = (
            "Each attack uses one of the weapon's shots, unless it is Endless. An empty weapon cannot attack until you "
            "restock it. A weapon that lists no shots never runs out"
        )
    return [
        "Initiative: Roll your Agility dice, and add up the faces and any bonus. The highest total acts first, and "
        f"the order lasts for the whole fight. {ties}, and a mob of identical Extras rolls once (House).",
        "Turn: On your turn you take one Full Action or two Half Actions. Drawing a weapon, drinking or opening a door "
        "is a Half Action.",
        f"Move: As a Half Action you move your Speed, which is usually {rules.speed} feet. As a Full Action you move "
        f"{rules.full_move} times your Speed. Standing up counts as a move.",
        f"Attack: An attack is a Half Action, and you can attack only once a turn. Roll {rules.close_stat.title()} in "
        f"close combat and {rules.ranged_stat.title()} at range, unless the attack names another Stat (House).",
        f"Damage Code: Each Success deals damage by the weapon's colour, which is {codes}. Bare hands are "
        f"{rules.unarmed_code.title()} (House).",
        "Area attack: An attack that hits several targets is rolled and paid for once. Each target defends against it "
        "separately (House).",
        f"Armor: The target's best Armor Rating comes off {armor_off}. Only one suit of armor and one shield are in "
        "use at a time (House).",
        "Guard: With a shield and Combat Training, you can Guard as a Half Action. Until your next turn you cannot "
        f"move, and each attack on you loses {successes(rules.guard_successes)}.",
        "Incorporeal: Bare hands and weapons without Ghost-Touch do an incorporeal creature no harm. Magic and Secrets "
        "do harm it (House).",
        f"Ammunition: {ammunition} (House).",
        "Charges: An item with charges loses one each time that you use it, and does nothing when it has none (House).",
    ]


def _your_combat(character: Character) -> str:
    initiative, armor = dice_pools.initiative_pool(character), figures.armor_rating(character)[0]
    bonus = f" {initiative.bonus:+}" if initiative.bonus else ""
    return (
        f"You roll {dice(initiative.dice)}{bonus} for Initiative. Your Speed is {figures.speed(character)} feet, and "
        f"your Armor Rating is {armor}"
    )


def _harm(rules: Numbers) -> list[str]:
    wounds = f"Any damage past your Energy deals {with_count(rules.wounds_per_hit, 'Wound')}"
    if rules.damage_per_wound:
        fewest = "" if rules.wounds_per_hit == 1 else f", and at least {rules.wounds_per_hit}"
        wounds = f"You take one Wound for each {rules.damage_per_wound} damage past your Energy, rounded up{fewest}"
    return [
        "Damage: Damage is physical, energy, heat, cold or magic. It comes off your Energy first.",
        f"Wounds: {wounds}. Dropping to exactly 0 Energy "
        f"{'also deals a Wound' if rules.zero_wounds else 'deals no Wound'} (House).",
        "Knocked Out: A character who is Knocked Out is alive, but cannot act.",
        "Recovery: Wounds heal only with medical attention. A breather after the scene gives back "
        f"{rules.breather_percent}% of your Energy (House).",
    ]


def _your_harm(character: Character) -> str:
    energy = "no Energy"
    if character.rank == "star":
        energy = f"{figures.energy(character)} of {figures.energy_max(character)} Energy"
    return f"You have {energy}, and are Knocked Out at {with_count(figures.wound_limit(character), 'Wound')}"


def _time(rules: Numbers) -> list[str]:
    return [
        f"Pace: At the usual pace, you rest for the last {with_count(min(HOURS_PER_DAY, rules.rest_hours), 'hour')} of "
        "each day. You can also rest all day, or make a forced march with no rest (House).",
        "Rest: Being hit or rolling Initiative interrupts a rest. Any hour out of a fight restores all your Energy, "
        "unless you are Exhausted (House).",
        "Once a scene, once a day: You can use such an ability once in all, unless it says “for each target”. A scene "
        f"ends with a breather or when time passes, and a day is {HOURS_PER_DAY} hours from the use (House).",
    ]


def _your_time(character: Character) -> str:
    return f"Your clock shows {clock.time_text(character.play.hours)}"


def _creation(rules: Numbers) -> list[str]:
    costs = english_list(str(rules.stat_cost(rating)) for rating in RATING_WORDS)
    caps = english_list(str(rules.boon_cap(rating)) for rating in RATING_WORDS)
    return [
        "Concept: Describe your character in a few words.",
        "Species: A Species may require a Stat, have a drawback, and give free Boons or Edges. Its free Boons "
        f"{'count' if rules.species_boons_count else 'do not count'} toward a Stat's limit on Boons (House).",
        f"Stats: A Star has {with_count(rules.star_points, 'point')} to spend on Stats. Ratings of 1, 2, 3, 4 and 5 "
        f"cost {costs} points in total.",
        f"Boons: A Star chooses {with_count(rules.star_boons, 'Boon')}, which are skills and talents. Each belongs to "
        f"a Stat. A Stat rated 1, 2, 3, 4 or 5 allows at most {caps} Boons (the last number is House).",
        "Edges: Each Edge has a benefit and a drawback. Some can be taken twice, which gives their second grade. "
        f"A Star has {with_count(rules.star_edges, 'pick')} (House).",
        "Strangecraft: Some Edges give a Strangecraft, whose powers are called Secrets. A Secret either costs Energy "
        "to use, or is always on and lowers your maximum Energy. You start with "
        f"{with_count(rules.secrets_per_grade, 'Secret')} for each grade of the Edge. At grade {rules.strong_grade} "
        "your Secrets are stronger, and you have the Strangecraft's Weakness (House).",
        f"Energy and Heirlooms: A Star starts with {rules.energy_per_vigor} Energy for each point of Vigor. You can "
        f"attune {with_count(rules.heirlooms_per_presence, 'Heirloom')} for each point of Presence.",
        f"Languages and money: You start with {with_count(rules.languages_per_smarts, 'language')} for each point of "
        f"Smarts, and with {rules.money:,} {rules.currency} (House).",
        *(
            f"{rank.title()}s: They have {with_count(rules.of_rank(rank, 'points'), 'point')} for Stats, "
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
    heirlooms = with_count(figures.heirloom_limit(character), "Heirloom")
    return f"You have {english_list(held)}, and can attune {heirlooms}"


def _experience(rules: Numbers) -> list[str]:
    return [
        f"Earning XP: You earn {rules.session_xp} XP for each game session, plus any bonus from the Director.",
        f"Raising a Stat: Each point costs {rules.stat_xp} XP. More Vigor adds no Energy, and more Smarts adds no "
        "language.",
        f"A new Boon: A Boon costs {rules.boon_xp} XP. If its Stat allows no more Boons, it replaces one of yours.",
        f"A new Edge: An Edge, or the second grade of an Edge, costs {rules.edge_xp} XP.",
        f"More Energy: {rules.energy_xp} XP buys {rules.energy_step} more maximum Energy, up to {rules.energy_cap}.",
        f"A new language: A language costs {rules.language_xp} XP minus your Smarts.",
        f"A new Secret: A Secret costs {rules.secret_xp} XP (House).",
    ]


def _your_experience(character: Character) -> str:
    own_traits = traits(character)
    energy = f", and more Energy costs you {energy_offer(character).xp} XP" if character.rank == "star" else ""
    return (
        f"You have earned {own_traits.xp_earned:,} XP, and have {own_traits.xp_left:,} left to spend. "
        f"A language costs you {language_offer(character, '').xp} XP{energy}"
    )


def _trademarks(rules: Numbers) -> list[str]:
    placing = "You may save a Quality for later" if rules.qualities_wait else "You must place a Quality at once"
    repeats = "" if rules.qualities_repeat else " only with a different choice, such as another enemy for Bane"
    return [
        f"Earning Qualities: Every {rules.quality_xp} XP that you earn gives you a free Quality for a weapon, a shield "
        f"or armor. XP that you have spent still counts. {placing}. An item can hold the same Quality "
        f"twice{repeats} (House).",
        f"Trademark Items: A Star can have {rules.star_items} of them. Each needs a name of its own, and holds "
        f"{with_count(rules.sockets_per_presence, 'Quality', 'Qualities')} for each point of your Presence. They do "
        f"not count as Heirlooms. A Co-Star can have {rules.co_star_items or 'none'}, and an Extra "
        f"{rules.extra_items or 'none'} (House).",
        f"Bane: When you attack the chosen type of enemy, each 6 scores {successes(rules.bane_scores)}.",
        f"Bulwark: For {rules.bulwark_spark} Spark, one physical attack on you deals no damage.",
        f"Reflect: For {rules.reflect_spark} Spark, an energy attack hits an opponent of your choice instead of you.",
        f"Leech: You regain {rules.leech_energy} Energy whenever the weapon deals damage.",
        "Jackpot: When you defeat a foe whom the Director calls worthy, you gain "
        f"{rules.jackpot_dice}d6 × {rules.jackpot_money:,} {rules.currency}.",
    ]


def _your_trademarks(character: Character) -> str:
    if not qualities.item_limit(character):
        return "Your rank has no Trademark Items"
    return (
        f"You have earned {with_count(qualities.earned_count(character), 'Quality', 'Qualities')}, and have "
        f"{forge.unplaced_count(character)} still to place. The next comes at "
        f"{forge.xp_for_next_quality(character):,} XP. Each of your items can hold {qualities.socket_count(character)}"
    )


def _survival(rules: Numbers) -> list[str]:
    levels = " ".join(f"At level {level}, {effect}." for level, effect in health.exhaustion_effects(rules))
    bane = "The weaker 6 applies even with Bane" if rules.exhaustion_beats_bane else "A 6 with Bane is not weakened"
    return [
        f"Rations: For every {with_count(rules.ration_hours, 'hour')} away from a settlement, an adult needs "
        f"{with_count(rules.adult_rations, 'Ration')} and a child needs {rules.child_rations}. Anybody with Vigor "
        f"{rules.hungry_vigor} or more needs {rules.hungry_rations} more.",
        f"Eating less: No Boon lowers your need below {with_count(rules.fewest_rations, 'Ration')}. You also need "
        "Rations in a Safe Zone that has no food of its own (House).",
        "Hunger test: On each day that you have too few Rations, test Vigor. If you fail, you gain a level of "
        "Exhaustion.",
        "Stack the Deck on a hunger test: You gain no Exhaustion, but you are starving. "
        f"{hazard_text.STARVING_TEXT.removesuffix('.')} (House).",
        f"Exhaustion: {levels} Healers and healing items still restore Energy. {bane} (House).",
        f"Ending Exhaustion: Rest in a settlement for {rules.recovery_days} full days minus your Vigor, and every "
        "level ends. Eating alone does not end Exhaustion.",
    ]


def _your_survival(character: Character) -> str:
    rations = with_count(figures.rations_per_day(character), "Ration")
    return f"You need {rations} a day, and {with_count(figures.recovery_days(character), 'day')} to end Exhaustion"


def _contamination(rules: Numbers) -> list[str]:
    counts = (("your hours outside", rules.safe_zone_resets_hours), ("your points", rules.safe_zone_resets_points))
    resets = english_list(what for what, reset in counts if reset)
    stages = zip(
        health.CONTAMINATION_STAGES, health.stage_points(rules), health.CONTAMINATION_LOOKS[rules.flavour], strict=True
    )
    if not rules.exposure_repeats:
        again = "only once"
    elif rules.repeat_hours:
        again = f"again after every further {with_count(rules.repeat_hours, 'hour')} outside"
    else:
        again = "again each time that as many hours pass"
    weapons = "works in the same way" if rules.weapons_contaminate else "adds no points"
    return [
        f"{health.flavour_name(rules)}: If you stay outside a Safe Zone for more than Vigor + {rules.exposure_hours} "
        f"hours, test Vigor. If you fail this exposure test, you gain {rules.dose_dice}d6 points of Contamination.",
        f"More tests: You take the test {again}. Reaching a Safe Zone resets {resets or 'nothing'} (House).",
        f"Spark on an exposure test: With Stack the Deck you gain {with_count(rules.stacked_dose, 'point')} instead of "
        f"rolling. If you Re-roll the points, the {'lower' if rules.reroll_lowers_dose else 'higher'} result counts "
        "(House).",
        f"Contaminating attacks: An attack by a Terminal creature that scores {successes(rules.taint_successes)} or "
        f"more adds {with_count(rules.taint_points, 'point')}. A weapon that contaminates {weapons} (House).",
        f"Restorative: Using a restorative removes {rules.restorative_dice}d6 points.",
        "Drawing it out: Points that you have drawn out of somebody else cannot be moved on again (House).",
        *(f"{stage}, from {with_count(start, 'point')}: {look}." for stage, start, look in list(stages)[1:]),
        "Stages: No stage changes your rolls. At Terminal, the Director takes over your character for good.",
    ]


def _your_contamination(character: Character) -> str:
    return (
        f"You can spend {with_count(figures.exposure_hours(character), 'hour')} outside without a test. You have "
        f"{with_count(character.play.contamination, 'point')}, so your stage is {health.stage_name(character)}"
    )


def _conditions(setting: Setting, character: Character | None) -> Topic:
    """Return the section that defines every condition that players can meet, and says how long conditions last.

    These are the Setting's conditions, those that its abilities give, and any others that the character has or gives.
    """
    given: list[Condition] = []
    for category in _ABILITY_CATEGORIES:
        for entry in offered_entries(setting, category).values():
            given += abilities.conditions_given_by(entry)
    if character:
        given += [action.confers for action in abilities.usable_abilities(character) if action.confers]
    known = [
        *offered_entries(setting, "conditions").values(),
        *given,
        *(character.play.conditions if character else ()),
    ]
    first_of_each_name = {name_key(condition.name): condition for condition in reversed(known)}
    listed = sorted(first_of_each_name.values(), key=lambda condition: dictionary_order(condition.name))
    lasting = (
        "How long they last: A condition that is given for 1 round ends when the giver's next turn starts, and each "
        "further round adds one of the giver's turns. Given again, it keeps the later end. Timed conditions end with "
        "the fight, and others last until they are removed. The book lists no conditions, so all are ours (House)."
    )
    return Topic(
        "Conditions", (lasting, *(f"{each.title}: {_definition(each, setting, each in given)}" for each in listed))
    )


def _definition(condition: Condition, setting: Setting, is_from_ability: bool) -> str:
    """Return what a condition does. A text from the Setting says it all, and any other text follows the effects."""
    text = " ".join(condition.text.split())
    if text and any(each.text == condition.text for each in setting.conditions):
        return text
    effects = "".join(f"{effect}. " for effect in condition.effects)
    if not effects and (is_from_ability or not text):
        effects = "The Director says what it does. "
    return f"{effects}{text}".strip()
