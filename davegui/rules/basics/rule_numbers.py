"""Every number and House ruling that a Setting can change, with its label, its origin and its default value."""

from typing import Annotated, Literal, NamedTuple, get_args

from davegui.rules.basics.stats import DamageCode, Range, Rank, Stat
from davegui.rules.basics.values import Between, Value

RuleOrigin = Literal["Book", "Implied", "House"]
Flavour = Literal["radiation", "zombie-fever"]
FLAVOUR_WORDS: dict[Flavour, str] = {"radiation": "Radiation", "zombie-fever": "Zombie Fever"}
Switch = Literal["trademark_items", "survival", "contamination"]


class Rule(NamedTuple):
    """The label of a rule number, and whether it comes from the book, is implied by it, or is a House ruling."""

    label: str
    standing: RuleOrigin


def book(label: str) -> Rule:
    """Describe a number that the published rules state."""
    return Rule(label, "Book")


def implied(label: str) -> Rule:
    """Describe a number that follows from a remark in the published rules."""
    return Rule(label, "Implied")


def house(label: str) -> Rule:
    """Describe a number that davegui chose, because the published rules are silent or ambiguous."""
    return Rule(label, "House")


class Numbers(Value, frozen=True):
    """The rule numbers and switches of a campaign. Each Setting and each character has its own copy."""

    # Ranks
    star_wounds: Annotated[int, book("Wounds that Knock Out a Star"), Between(1, 20)] = 3
    co_star_wounds: Annotated[int, book("Wounds that Knock Out a Co-Star"), Between(1, 20)] = 3
    extra_wounds: Annotated[int, house("Wounds that Knock Out an Extra"), Between(1, 20)] = 1
    star_items: Annotated[int, book("Trademark Items of a Star"), Between(0, 20)] = 3
    co_star_items: Annotated[int, house("Trademark Items of a Co-Star"), Between(0, 20)] = 0
    extra_items: Annotated[int, house("Trademark Items of an Extra"), Between(0, 20)] = 0

    # Dice
    five_scores: Annotated[int, book("Successes for a 5"), Between(0, 5)] = 1
    six_scores: Annotated[int, book("Successes for a 6"), Between(0, 5)] = 2
    knack_scores: Annotated[int, book("Successes for a 4 with Knack"), Between(0, 5)] = 1
    successes_to_pass: Annotated[int, house("Successes that pass a test"), Between(1, 15)] = 1
    players_win_ties: Annotated[bool, book("A Player Character wins a tied contest")] = True
    even_ties_stand: Annotated[bool, house("Any other tie stands (off: the roller wins)")] = True

    # Spark
    spark_pool: Annotated[int, book("Spark in a full pool"), Between(0, 20)] = 5
    rest_hours: Annotated[int, book("Hours of rest that refill Spark"), Between(1, 999)] = 8
    refill_hours: Annotated[int, book("Fewest hours between refills"), Between(0, 999)] = 24
    reroll_spark: Annotated[int, book("Spark to Re-roll"), Between(0, 20)] = 1
    rerolls: Annotated[int, house("Re-rolls of one roll"), Between(0, 5)] = 1
    reroll_whole_pool: Annotated[bool, house("Re-roll the whole pool (off: only the misses)")] = True
    reroll_lowers_dose: Annotated[bool, house("For Contamination gained, lower is better")] = True
    force_spark: Annotated[int, book("Spark to Force a re-roll"), Between(0, 20)] = 1
    stack_spark: Annotated[int, book("Spark to Stack the Deck"), Between(0, 20)] = 1
    second_action_spark: Annotated[int, book("Spark for a Second Action"), Between(0, 20)] = 5
    negate_spark: Annotated[int, book("Spark to negate one Wound"), Between(0, 20)] = 1

    # Creation
    star_points: Annotated[int, book("Stat points of a Star"), Between(0, 999)] = 10
    star_boons: Annotated[int, book("Boons of a Star"), Between(0, 99)] = 7
    star_edges: Annotated[int, house("Edge picks of a Star"), Between(0, 99)] = 2
    co_star_points: Annotated[int, house("Stat points of a Co-Star"), Between(0, 999)] = 7
    co_star_boons: Annotated[int, house("Boons of a Co-Star"), Between(0, 99)] = 4
    co_star_edges: Annotated[int, house("Edge picks of a Co-Star"), Between(0, 99)] = 1
    extra_points: Annotated[int, house("Stat points of an Extra"), Between(0, 999)] = 4
    extra_boons: Annotated[int, house("Boons of an Extra"), Between(0, 99)] = 1
    extra_edges: Annotated[int, house("Edge picks of an Extra"), Between(0, 99)] = 0
    cost_1: Annotated[int, book("Total points for a rating of 1"), Between(0, 999)] = 0
    cost_2: Annotated[int, book("Total points for a rating of 2"), Between(0, 999)] = 1
    cost_3: Annotated[int, book("Total points for a rating of 3"), Between(0, 999)] = 3
    cost_4: Annotated[int, book("Total points for a rating of 4"), Between(0, 999)] = 5
    cost_5: Annotated[int, book("Total points for a rating of 5"), Between(0, 999)] = 7
    cap_1: Annotated[int, book("Most Boons of a Stat rated 1"), Between(0, 99)] = 0
    cap_2: Annotated[int, book("Most Boons of a Stat rated 2"), Between(0, 99)] = 3
    cap_3: Annotated[int, book("Most Boons of a Stat rated 3"), Between(0, 99)] = 5
    cap_4: Annotated[int, book("Most Boons of a Stat rated 4"), Between(0, 99)] = 7
    cap_5: Annotated[int, house("Most Boons of a Stat rated 5"), Between(0, 99)] = 9
    species_boons_count: Annotated[bool, house("A Species' free Boons count toward caps")] = False
    speed: Annotated[int, book("Speed in feet"), Between(0, 999)] = 30
    energy_per_vigor: Annotated[int, implied("Energy for each point of Vigor"), Between(0, 999)] = 20
    languages_per_smarts: Annotated[int, house("Languages for each point of Smarts"), Between(0, 9)] = 1
    money: Annotated[int, house("Money at the start"), Between(0, 10_000_000)] = 1000
    currency: Annotated[str, book("Name of the currency")] = "Units"
    heirlooms_per_presence: Annotated[int, implied("Heirlooms for each point of Presence"), Between(0, 9)] = 1
    secrets_per_grade: Annotated[int, house("Secrets a grade at creation"), Between(0, 99)] = 2
    strong_grade: Annotated[int, house("Grade with stronger Secrets and the Weakness"), Between(1, 2)] = 2

    # Experience
    session_xp: Annotated[int, book("XP for a game session"), Between(0, 999)] = 3
    stat_xp: Annotated[int, book("XP to raise a Stat"), Between(0, 999)] = 25
    boon_xp: Annotated[int, book("XP for a Boon"), Between(0, 999)] = 7
    edge_xp: Annotated[int, book("XP for an Edge or its second grade"), Between(0, 999)] = 20
    energy_xp: Annotated[int, book("XP to raise Energy"), Between(0, 999)] = 5
    energy_step: Annotated[int, book("Energy that one raise adds"), Between(1, 999)] = 5
    energy_cap: Annotated[int, book("Highest maximum Energy"), Between(0, 9_999)] = 100
    language_xp: Annotated[int, book("XP for a language, before Smarts comes off"), Between(0, 999)] = 6
    secret_xp: Annotated[int, house("XP for a Secret"), Between(0, 999)] = 7

    # Combat
    players_act_first: Annotated[bool, house("Player Characters win Initiative ties")] = True
    full_move: Annotated[int, book("Times Speed covered in a Full Action"), Between(1, 9)] = 2
    guard_successes: Annotated[int, book("Successes that Guard takes off an attack"), Between(0, 15)] = 1
    green_damage: Annotated[int, house("Green damage for each Success"), Between(0, 999)] = 3
    yellow_damage: Annotated[int, house("Yellow damage for each Success"), Between(0, 999)] = 5
    orange_damage: Annotated[int, house("Orange damage for each Success"), Between(0, 999)] = 7
    red_damage: Annotated[int, house("Red damage for each Success"), Between(0, 999)] = 10
    unarmed_code: Annotated[DamageCode, house("Damage Code of bare hands")] = "green"
    close_stat: Annotated[Stat, house("Stat for close combat")] = "vigor"
    ranged_stat: Annotated[Stat, house("Stat for ranged combat")] = "agility"
    armor_once: Annotated[bool, house("Armor comes off once (off: from each Success)")] = True
    wounds_per_hit: Annotated[int, house("Fewest Wounds from a hit that gets past Energy"), Between(0, 20)] = 1
    damage_per_wound: Annotated[int, house("Damage for each Wound (0: always the fewest)"), Between(0, 999)] = 10
    zero_wounds: Annotated[bool, house("Landing on exactly 0 Energy Wounds")] = False
    breather_percent: Annotated[int, house("Percent of Energy that a breather restores"), Between(0, 100)] = 100
    ammunition: Annotated[bool, house("Weapons use up ammunition")] = False

    # Survival
    survival: Annotated[bool, house("The Survival rule")] = False
    ration_hours: Annotated[int, book("Hours that one day's Rations last"), Between(1, 999)] = 24
    child_rations: Annotated[int, book("Rations a day for a child"), Between(0, 99)] = 1
    adult_rations: Annotated[int, book("Rations a day for an adult"), Between(0, 99)] = 2
    hungry_vigor: Annotated[int, book("Vigor from which one eats more"), Between(1, 6)] = 3
    hungry_rations: Annotated[int, book("Rations more at that Vigor"), Between(0, 99)] = 1
    fewest_rations: Annotated[int, house("Fewest Rations a day that a Boon can leave"), Between(0, 99)] = 1
    no_recovery_level: Annotated[int, book("Exhaustion that stops natural recovery"), Between(1, 9)] = 1
    weak_six_level: Annotated[int, book("Exhaustion that weakens a 6"), Between(1, 9)] = 2
    weak_six_scores: Annotated[int, book("Successes for a weakened 6"), Between(0, 5)] = 1
    exhaustion_beats_bane: Annotated[bool, house("Exhaustion weakens a 6 even with Bane")] = True
    death_level: Annotated[int, book("Exhaustion that kills"), Between(1, 9)] = 3
    recovery_days: Annotated[int, book("Days of safe rest, before Vigor comes off"), Between(0, 99)] = 6

    # Contamination
    contamination: Annotated[bool, house("The Contamination rule")] = False
    flavour: Annotated[Flavour, house("Flavour of Contamination")] = "radiation"
    exposure_hours: Annotated[int, book("Hours without a test, on top of Vigor"), Between(0, 999)] = 3
    exposure_repeats: Annotated[bool, house("The exposure test repeats")] = True
    repeat_hours: Annotated[int, house("Hours between repeats (0: as for the first)"), Between(0, 999)] = 12
    safe_zone_resets_hours: Annotated[bool, house("A Safe Zone resets the hours")] = True
    safe_zone_resets_points: Annotated[bool, house("A Safe Zone resets the points")] = False
    dose_dice: Annotated[int, book("Dice of points for a failed test"), Between(1, 5)] = 1
    stacked_dose: Annotated[int, house("Points after Stack the Deck on that test"), Between(0, 99)] = 1
    restorative_dice: Annotated[int, book("Dice of points that a restorative removes"), Between(1, 5)] = 1
    taint_successes: Annotated[int, book("Successes at which a Terminal hit contaminates"), Between(1, 15)] = 3
    taint_points: Annotated[int, book("Points from such a hit"), Between(0, 99)] = 1
    weapons_contaminate: Annotated[bool, house("A contaminating weapon works the same way")] = True
    normal_points: Annotated[int, book("Points for the Normal stage"), Between(1, 999)] = 1
    exposed_points: Annotated[int, book("Points for the Exposed stage"), Between(1, 999)] = 11
    critical_points: Annotated[int, book("Points for the Critical stage"), Between(1, 999)] = 16
    terminal_points: Annotated[int, book("Points for the Terminal stage"), Between(1, 999)] = 20

    # Trademark Items
    trademark_items: Annotated[bool, house("The Trademark Items rule")] = True
    quality_xp: Annotated[int, book("XP earned for each Quality"), Between(1, 999)] = 20
    sockets_per_presence: Annotated[int, book("Qualities on an item for each point of Presence"), Between(1, 4)] = 1
    qualities_wait: Annotated[bool, house("Qualities not yet placed may wait")] = True
    qualities_repeat: Annotated[bool, house("One item may repeat any Quality")] = False
    bane_scores: Annotated[int, book("Successes for a 6 with Bane"), Between(0, 5)] = 3
    reflect_spark: Annotated[int, book("Spark to Reflect"), Between(0, 20)] = 1
    bulwark_spark: Annotated[int, book("Spark for Bulwark"), Between(0, 20)] = 1
    leech_energy: Annotated[int, book("Energy that Leech regains"), Between(0, 999)] = 1
    jackpot_dice: Annotated[int, book("Dice for a Jackpot"), Between(1, 5)] = 2
    jackpot_money: Annotated[int, book("Money for each pip of a Jackpot"), Between(0, 1_000_000)] = 50

    def of_rank(self, rank: Rank, what: Literal["wounds", "items", "points", "boons", "edges"]) -> int:
        """Return a number that depends on rank. For example, `of_rank("star", "boons")` is `star_boons`."""
        return self._by_name(f"{rank.replace('-', '_')}_{what}")

    def attack_stat(self, reach: Range) -> Stat:
        """Return the Stat that an attack at this range rolls, unless the attack names another Stat."""
        return self.close_stat if reach == "close" else self.ranged_stat

    def stat_cost(self, rating: int) -> int:
        """Return the total Stat points that a Stat of this rating costs at creation."""
        return self._by_name(f"cost_{rating}")

    def boon_cap(self, rating: int) -> int:
        """Return the most Boons that a Stat of this rating allows."""
        return self._by_name(f"cap_{rating}")

    def damage(self, code: DamageCode) -> int:
        """Return the damage that each Success deals with this Damage Code."""
        return self._by_name(f"{code}_damage")

    def _by_name(self, name: str) -> int:
        number: int = getattr(self, name)
        return number


DEFAULT_NUMBERS = Numbers()
RULE_LABELS: dict[str, Rule] = {name: get_args(hint)[1] for name, hint in Numbers.__annotations__.items()}

# The title of each chapter of the rules, keyed by the first field of that chapter.
RULE_CHAPTERS = {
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


def value_text(value: object) -> str:
    """Return a rule's value as text. A switch is "on" or "off"."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def changed_numbers(old: Numbers, new: Numbers) -> list[str]:
    """Return a line of text for each rule number that differs between `old` and `new`."""
    return [
        f"{rule.label}: {value_text(getattr(old, name))} becomes {value_text(getattr(new, name))}"
        for name, rule in RULE_LABELS.items()
        if getattr(old, name) != getattr(new, name)
    ]
