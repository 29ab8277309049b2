"""Every rule number and House reading. The values are the Setting's; this file says what each one means."""

from typing import Annotated, Literal, NamedTuple, get_args

from davegui.rules.basics.stats import Code, Rank, Stat
from davegui.rules.basics.values import Between, Value

Standing = Literal["Book", "Implied", "House"]
Flavour = Literal["radiation", "zombie-fever"]
FLAVOUR_WORDS: dict[Flavour, str] = {"radiation": "Radiation", "zombie-fever": "Zombie Fever"}
Switch = Literal["trademark_items", "survival", "contamination"]


class Rule(NamedTuple):
    label: str
    standing: Standing


class Numbers(Value, frozen=True):
    # Ranks
    star_wounds: Annotated[int, Rule("Wounds that Knock Out a Star", "Book"), Between(1, 20)]
    co_star_wounds: Annotated[int, Rule("Wounds that Knock Out a Co-Star", "Book"), Between(1, 20)]
    extra_wounds: Annotated[int, Rule("Wounds that Knock Out an Extra", "House"), Between(1, 20)]
    star_items: Annotated[int, Rule("Trademark Items of a Star", "Book"), Between(0, 20)]
    co_star_items: Annotated[int, Rule("Trademark Items of a Co-Star", "House"), Between(0, 20)]
    extra_items: Annotated[int, Rule("Trademark Items of an Extra", "House"), Between(0, 20)]

    # Dice
    five_scores: Annotated[int, Rule("Successes for a 5", "Book"), Between(0, 5)]
    six_scores: Annotated[int, Rule("Successes for a 6", "Book"), Between(0, 5)]
    knack_scores: Annotated[int, Rule("Successes for a 4 with Knack", "Book"), Between(0, 5)]
    successes_to_pass: Annotated[int, Rule("Successes that pass a test", "House"), Between(1, 15)]
    players_win_ties: Annotated[bool, Rule("A Player Character wins a tied contest", "Book")]
    even_ties_stand: Annotated[bool, Rule("Any other tie stands (off: the roller wins)", "House")]

    # Spark
    spark_pool: Annotated[int, Rule("Spark in a full pool", "Book"), Between(0, 20)]
    rest_hours: Annotated[int, Rule("Hours of rest that refill Spark", "Book"), Between(1, 999)]
    refill_hours: Annotated[int, Rule("Fewest hours between refills", "Book"), Between(0, 999)]
    reroll_spark: Annotated[int, Rule("Spark to Re-roll", "Book"), Between(0, 20)]
    rerolls: Annotated[int, Rule("Re-rolls of one roll", "House"), Between(0, 5)]
    reroll_whole_pool: Annotated[bool, Rule("Re-roll the whole pool (off: only the misses)", "House")]
    reroll_lowers_dose: Annotated[bool, Rule("For Contamination gained, lower is better", "House")]
    force_spark: Annotated[int, Rule("Spark to Force a re-roll", "Book"), Between(0, 20)]
    stack_spark: Annotated[int, Rule("Spark to Stack the Deck", "Book"), Between(0, 20)]
    second_action_spark: Annotated[int, Rule("Spark for a Second Action", "Book"), Between(0, 20)]
    negate_spark: Annotated[int, Rule("Spark to negate one Wound", "Book"), Between(0, 20)]

    # Creation
    star_points: Annotated[int, Rule("Stat points of a Star", "Book"), Between(0, 999)]
    star_boons: Annotated[int, Rule("Boons of a Star", "Book"), Between(0, 99)]
    star_edges: Annotated[int, Rule("Edge picks of a Star", "House"), Between(0, 99)]
    co_star_points: Annotated[int, Rule("Stat points of a Co-Star", "House"), Between(0, 999)]
    co_star_boons: Annotated[int, Rule("Boons of a Co-Star", "House"), Between(0, 99)]
    co_star_edges: Annotated[int, Rule("Edge picks of a Co-Star", "House"), Between(0, 99)]
    extra_points: Annotated[int, Rule("Stat points of an Extra", "House"), Between(0, 999)]
    extra_boons: Annotated[int, Rule("Boons of an Extra", "House"), Between(0, 99)]
    extra_edges: Annotated[int, Rule("Edge picks of an Extra", "House"), Between(0, 99)]
    cost_1: Annotated[int, Rule("Total points for a rating of 1", "Book"), Between(0, 999)]
    cost_2: Annotated[int, Rule("Total points for a rating of 2", "Book"), Between(0, 999)]
    cost_3: Annotated[int, Rule("Total points for a rating of 3", "Book"), Between(0, 999)]
    cost_4: Annotated[int, Rule("Total points for a rating of 4", "Book"), Between(0, 999)]
    cost_5: Annotated[int, Rule("Total points for a rating of 5", "Book"), Between(0, 999)]
    cap_1: Annotated[int, Rule("Most Boons of a Stat rated 1", "Book"), Between(0, 99)]
    cap_2: Annotated[int, Rule("Most Boons of a Stat rated 2", "Book"), Between(0, 99)]
    cap_3: Annotated[int, Rule("Most Boons of a Stat rated 3", "Book"), Between(0, 99)]
    cap_4: Annotated[int, Rule("Most Boons of a Stat rated 4", "Book"), Between(0, 99)]
    cap_5: Annotated[int, Rule("Most Boons of a Stat rated 5", "House"), Between(0, 99)]
    species_boons_count: Annotated[bool, Rule("A Species' free Boons count toward caps", "House")]
    speed: Annotated[int, Rule("Speed in feet", "Book"), Between(0, 999)]
    energy_per_vigor: Annotated[int, Rule("Energy for each point of Vigor", "Implied"), Between(0, 999)]
    languages_per_smarts: Annotated[int, Rule("Languages for each point of Smarts", "House"), Between(0, 9)]
    money: Annotated[int, Rule("Money at the start", "House"), Between(0, 10_000_000)]
    currency: Annotated[str, Rule("Name of the currency", "Book")]
    heirlooms_per_presence: Annotated[int, Rule("Heirlooms for each point of Presence", "Implied"), Between(0, 9)]
    secrets_per_grade: Annotated[int, Rule("Secrets a grade at creation", "House"), Between(0, 99)]
    strong_grade: Annotated[int, Rule("Grade with stronger Secrets and the Weakness", "House"), Between(1, 2)]

    # Experience
    session_xp: Annotated[int, Rule("XP for a game session", "Book"), Between(0, 999)]
    stat_xp: Annotated[int, Rule("XP to raise a Stat", "Book"), Between(0, 999)]
    boon_xp: Annotated[int, Rule("XP for a Boon", "Book"), Between(0, 999)]
    edge_xp: Annotated[int, Rule("XP for an Edge or its second grade", "Book"), Between(0, 999)]
    energy_xp: Annotated[int, Rule("XP to raise Energy", "Book"), Between(0, 999)]
    energy_step: Annotated[int, Rule("Energy that one raise adds", "Book"), Between(1, 999)]
    energy_cap: Annotated[int, Rule("Highest maximum Energy", "Book"), Between(0, 9_999)]
    language_xp: Annotated[int, Rule("XP for a language, before Smarts comes off", "Book"), Between(0, 999)]
    secret_xp: Annotated[int, Rule("XP for a Secret", "House"), Between(0, 999)]

    # Combat
    players_act_first: Annotated[bool, Rule("Player Characters win Initiative ties", "House")]
    full_move: Annotated[int, Rule("Times Speed covered in a Full Action", "Book"), Between(1, 9)]
    guard_successes: Annotated[int, Rule("Successes that Guard takes off an attack", "Book"), Between(0, 15)]
    green_damage: Annotated[int, Rule("Green damage for each Success", "House"), Between(0, 999)]
    yellow_damage: Annotated[int, Rule("Yellow damage for each Success", "House"), Between(0, 999)]
    orange_damage: Annotated[int, Rule("Orange damage for each Success", "House"), Between(0, 999)]
    red_damage: Annotated[int, Rule("Red damage for each Success", "House"), Between(0, 999)]
    unarmed_code: Annotated[Code, Rule("Damage Code of bare hands", "House")]
    close_stat: Annotated[Stat, Rule("Stat for close combat", "House")]
    ranged_stat: Annotated[Stat, Rule("Stat for ranged combat", "House")]
    armor_once: Annotated[bool, Rule("Armor comes off once (off: from each Success)", "House")]
    wounds_per_hit: Annotated[int, Rule("Wounds from a hit that gets past Energy", "House"), Between(0, 20)]
    zero_wounds: Annotated[bool, Rule("Landing on exactly 0 Energy Wounds", "House")]
    breather_percent: Annotated[int, Rule("Percent of Energy that a breather restores", "House"), Between(0, 100)]

    # Survival
    survival: Annotated[bool, Rule("The Survival rule", "House")]
    ration_hours: Annotated[int, Rule("Hours that one day's Rations last", "Book"), Between(1, 999)]
    child_rations: Annotated[int, Rule("Rations a day for a child", "Book"), Between(0, 99)]
    adult_rations: Annotated[int, Rule("Rations a day for an adult", "Book"), Between(0, 99)]
    hungry_vigor: Annotated[int, Rule("Vigor from which one eats more", "Book"), Between(1, 6)]
    hungry_rations: Annotated[int, Rule("Rations more at that Vigor", "Book"), Between(0, 99)]
    no_recovery_level: Annotated[int, Rule("Exhaustion that stops natural recovery", "Book"), Between(1, 9)]
    weak_six_level: Annotated[int, Rule("Exhaustion that weakens a 6", "Book"), Between(1, 9)]
    weak_six_scores: Annotated[int, Rule("Successes for a weakened 6", "Book"), Between(0, 5)]
    exhaustion_beats_bane: Annotated[bool, Rule("Exhaustion weakens a 6 even with Bane", "House")]
    death_level: Annotated[int, Rule("Exhaustion that kills", "Book"), Between(1, 9)]
    recovery_days: Annotated[int, Rule("Days of safe rest, before Vigor comes off", "Book"), Between(0, 99)]

    # Contamination
    contamination: Annotated[bool, Rule("The Contamination rule", "House")]
    flavour: Annotated[Flavour, Rule("Flavour of Contamination", "House")]
    exposure_hours: Annotated[int, Rule("Hours without a test, on top of Vigor", "Book"), Between(0, 999)]
    exposure_repeats: Annotated[bool, Rule("The test repeats for each further span", "House")]
    safe_zone_resets_hours: Annotated[bool, Rule("A Safe Zone resets the hours", "House")]
    safe_zone_resets_points: Annotated[bool, Rule("A Safe Zone resets the points", "House")]
    dose_dice: Annotated[int, Rule("Dice of points for a failed test", "Book"), Between(1, 5)]
    restorative_dice: Annotated[int, Rule("Dice of points that a restorative removes", "Book"), Between(1, 5)]
    taint_successes: Annotated[int, Rule("Successes at which a Terminal hit contaminates", "Book"), Between(1, 15)]
    taint_points: Annotated[int, Rule("Points from such a hit", "Book"), Between(0, 99)]
    weapons_contaminate: Annotated[bool, Rule("A contaminating weapon works the same way", "House")]
    normal_points: Annotated[int, Rule("Points for the Normal stage", "Book"), Between(1, 999)]
    exposed_points: Annotated[int, Rule("Points for the Exposed stage", "Book"), Between(1, 999)]
    critical_points: Annotated[int, Rule("Points for the Critical stage", "Book"), Between(1, 999)]
    terminal_points: Annotated[int, Rule("Points for the Terminal stage", "Book"), Between(1, 999)]

    # Trademark Items
    trademark_items: Annotated[bool, Rule("The Trademark Items rule", "House")]
    quality_xp: Annotated[int, Rule("XP earned for each Quality", "Book"), Between(1, 999)]
    sockets_per_presence: Annotated[int, Rule("Qualities on an item for each point of Presence", "Book"), Between(1, 4)]
    qualities_wait: Annotated[bool, Rule("Qualities not yet placed may wait", "House")]
    qualities_repeat: Annotated[bool, Rule("One item may repeat any Quality", "House")]
    bane_scores: Annotated[int, Rule("Successes for a 6 with Bane", "Book"), Between(0, 5)]
    reflect_spark: Annotated[int, Rule("Spark to Reflect", "Book"), Between(0, 20)]
    bulwark_spark: Annotated[int, Rule("Spark for Bulwark", "Book"), Between(0, 20)]
    leech_energy: Annotated[int, Rule("Energy that Leech regains", "Book"), Between(0, 999)]
    jackpot_dice: Annotated[int, Rule("Dice for a Jackpot", "Book"), Between(1, 5)]
    jackpot_money: Annotated[int, Rule("Money for each pip of a Jackpot", "Book"), Between(0, 1_000_000)]

    def of_rank(self, rank: Rank, what: Literal["wounds", "items", "points", "boons", "edges"]) -> int:
        return self._number(f"{rank.replace('-', '_')}_{what}")

    def cost(self, rating: int) -> int:
        return self._number(f"cost_{rating}")

    def cap(self, rating: int) -> int:
        return self._number(f"cap_{rating}")

    def damage(self, code: Code) -> int:
        return self._number(f"{code}_damage")

    def _number(self, name: str) -> int:
        number: int = getattr(self, name)
        return number


RULES: dict[str, Rule] = {name: get_args(hint)[1] for name, hint in Numbers.__annotations__.items()}

# Each chapter of the rules, by the number that opens it.
CHAPTERS = {
    "star_wounds": "Ranks",
    "five_scores": "Dice",
    "spark_pool": "Spark",
    "star_points": "Creation",
    "session_xp": "Experience",
    "players_act_first": "Combat",
    "survival": "Survival",
    "contamination": "Contamination",
    "trademark_items": "Trademark Items",
}


def shown(value: object) -> str:
    """A rule's value in words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def changed_numbers(old: Numbers, new: Numbers) -> list[str]:
    return [
        f"{rule.label}: {shown(getattr(old, name))} becomes {shown(getattr(new, name))}"
        for name, rule in RULES.items()
        if getattr(old, name) != getattr(new, name)
    ]
