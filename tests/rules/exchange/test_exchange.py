"""What a player's file and a Table's member come to, when both have been changed."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Condition, Gear
from davegui.rules.basics.values import put_at
from davegui.rules.building import advancement, equipment, forge
from davegui.rules.character import figures, owned_gear
from davegui.rules.character.build import Award, Spares, with_build
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import set_rules
from davegui.rules.exchange import at_home, at_table
from davegui.rules.play import trackers
from davegui.rules.play.trackers import with_play
from davegui.storage.formats import load
from tests.builders import DAY, RULES, quality, star, sword, table_of
from tests.rules.exchange.campaign import Campaign, doubted, of_companion, posted, saved_now, texts

PET = star(id="pet", name="Soot", rank="co-star")


@pytest.fixture
def game():
    gear = (sword(base="Sword"), Gear("Ration", use="ration", quantity=4))
    return Campaign(star(id="mara", xp=20, gear=gear, notes="Owes Tam a boat.", companions=(PET,)))


def earn(amount):
    return lambda character: equipment.earn(character, amount)


def award(xp, note="", session=0):
    return lambda character: with_build(character, awards=(*character.build.awards, Award(xp, note, DAY, session)))


def energy(points):
    return lambda character: trackers.set_energy(character, points)


def test_each_change_is_a_line_that_a_player_would_recognise(game):
    for edit in (award(3, session=4), earn(250), energy(45), lambda each: equipment.set_rations(each, 1)):
        game.director(edit)
    game.director(lambda character: equipment.add_item(character, Gear("Silver key")))
    assert texts(game.to_player()) == [
        "+3 XP for session 4",
        "Ration -3",
        "Gained Silver key",
        "+250 Units",
        "Energy 60 to 45",
    ]
    assert texts(game.to_player()) == texts(game.to_table()) == []


def test_a_hit_that_the_player_has_recorded_and_healed_is_not_taken_again(game):
    game.director(energy(45))
    game.player(energy(45))
    game.player(energy(60))
    assert doubted(game.to_player()) == ["Energy 60 to 45"]
    assert texts(game.to_table()) == ["Declined: Energy 60 to 45"]
    assert figures.energy(game.file) == figures.energy(game.member) == 60


@pytest.mark.parametrize("file_comes_first", [False, True])
def test_loot_that_both_sides_wrote_down_counts_once(game, file_comes_first):
    game.director(earn(251))
    game.player(earn(251))
    game.player(earn(-380))
    if file_comes_first:
        game.to_table()
        assert figures.money(game.member) == 871
    assert list(map(figures.money, game.settle())) == [871, 871]


def test_one_line_of_the_players_matches_one_change_at_most(game):
    game.director(earn(100))
    game.director(earn(100))
    game.player(earn(100))
    assert list(map(figures.money, game.settle())) == [1200, 1200]
    game.director(earn(100))
    assert list(map(figures.money, game.settle())) == [1300, 1300]


def test_an_amount_that_the_table_already_knew_of_is_no_duplicate(game):
    game.player(earn(100))
    game.to_table()
    game.director(earn(100))
    assert list(map(figures.money, game.settle())) == [1200, 1200]


@pytest.mark.parametrize(("times", "money"), [(9, 1810), (13, 2170)])
def test_files_may_cross_any_number_of_times(game, times, money):
    for _ in range(times):
        game.director(earn(100))
        game.player(earn(-10))
        copy, file = game.returned_copy(), saved_now(game.file)
        game.to_player(copy=copy)
        game.to_table(file=file)
    assert list(map(figures.money, game.settle())) == [money, money]


@pytest.mark.parametrize("file_comes_first", [False, True])
def test_a_sword_that_is_forged_at_home_and_stowed_at_the_table_is_one_sword(game, file_comes_first):
    game.player(lambda each: forge.place(forge.name_item(each, "0", "Dawn"), "0", quality("Glow")))
    game.director(lambda character: equipment.equip(character, "0", False))
    if file_comes_first:
        game.to_table()
    for character in game.settle():
        weapons = [item for item in character.build.gear if item.kind == "weapon"]
        assert [(item.name, len(item.qualities), item.equipped) for item in weapons] == [("Dawn", 1, False)]


def test_both_sides_can_change_one_companion(game):
    game.director(of_companion(award(5)))
    game.player(of_companion(lambda companion: equipment.add_item(companion, Gear("Knife"))))
    for character in game.settle():
        (pet,) = character.companions
        assert (traits(pet).xp_earned, [item.name for item in pet.build.gear]) == (5, ["Knife"])


@pytest.mark.parametrize(("own", "earned"), [(award(10, "a backstory"), 33), (award(4, session=1), 24)])
def test_xp_adds_up_unless_it_is_for_the_same_session(game, own, earned):
    game.director(award(3, session=1))
    game.player(own)
    assert [traits(character).xp_earned for character in game.settle()] == [earned, earned]


def test_the_directors_notes_stay_at_the_table_and_the_players_notes_stay_whole(game):
    game.director(lambda character: replace(character, directors_notes="Tam is the ferryman."))
    game.director(of_companion(lambda companion: replace(companion, directors_notes="A spy.")))
    game.director(lambda character: owned_gear.change(character, "0", directors_notes="Cursed."))
    game.player(lambda character: replace(character, notes=character.notes + "\nHates eels."))
    assert texts(game.to_player()) == []
    file, member = game.settle()
    assert (file.notes, file.directors_notes) == ("Owes Tam a boat.\nHates eels.", "")
    private = (member, member.companions[0], member.build.gear[0])
    assert [each.directors_notes for each in private] == ["Tam is the ferryman.", "A spy.", "Cursed."]


def test_a_rule_that_the_table_switches_on_arrives_with_its_tracker():
    game = Campaign(star(id="mara", rules=RULES))
    game.table = set_rules(game.table, replace(RULES, survival=True))
    game.director(lambda character: trackers.with_play(character, exhaustion=1))
    assert texts(game.to_player()) == ["Exhaustion 0 to 1", "The Survival rule is now on"]
    assert (game.file.rules.survival, game.file.play.exhaustion) == (True, 1)


def test_a_player_can_decline_and_the_director_can_insist(game):
    game.director(earn(-200))
    game.to_player("-200")
    assert (figures.money(game.file), texts(game.to_player())) == (1000, [])
    assert texts(game.to_table("Declined: -200")) == ["Declined: -200 Units"]
    assert list(map(figures.money, game.settle())) == [800, 800]


def test_the_director_can_overrule_a_purchase(game):
    game.player(lambda each: advancement.buy(each, advancement.energy_offer(each), DAY))
    game.player(lambda character: replace(character, concept="Pilot"))
    game.to_table("Bought")
    for character in game.settle():
        assert (character.build.purchases, character.concept) == ((), "Pilot")


def test_a_state_that_both_sides_changed_starts_unticked_and_shows_both(game):
    game.director(lambda character: replace(character, concept="Spy"))
    game.player(lambda character: replace(character, concept="Pilot"))
    (line,) = game.to_player().lines
    assert ("“Spy”" in line.change.text, "“Pilot”" in line.doubt, game.file.concept) == (True, True, "Pilot")


def test_counts_stop_at_zero(game):
    game.director(lambda character: equipment.set_rations(character, 1))
    game.player(lambda character: equipment.set_rations(character, 2))
    assert list(map(equipment.rations, game.settle())) == [0, 0]


def test_an_older_file_is_named_and_is_used_only_with_consent(game):
    older = saved_now(game.file)
    game.player(earn(-50))
    game.to_table()
    assert "saved earlier" in game.to_table(file=older).lines[0].doubt
    assert figures.money(game.member) == 950
    game.to_table("Use this file", file=older)
    assert figures.money(game.member) == 1000


def test_a_file_that_has_forgotten_a_change_is_named_and_gets_the_change_again(game):
    backup = game.file
    game.director(earn(70))
    game.settle()
    game.file = backup
    assert "from a backup" in game.to_table("Use this file").lines[0].doubt
    assert list(map(figures.money, game.settle())) == [1070, 1070]


def test_a_copy_that_is_opened_alone_has_taken_everything(game):
    game.director(earn(70))
    game.file = at_home.as_own_file(game.returned_copy())
    assert (texts(game.to_table()), texts(game.to_player()), figures.money(game.file)) == ([], [], 1070)


def test_a_companion_from_the_director_arrives_whole(game):
    horse = star(id="horse", name="Ash", rank="co-star", gear=(Gear("Saddle"),), directors_notes="Stolen.")
    game.director(lambda character: replace(character, companions=(*character.companions, horse)))
    file, member = game.settle()
    assert file.companions[1] == replace(horse, directors_notes="")
    assert member.companions[1].directors_notes == "Stolen."


def test_files_with_no_list_show_every_difference_and_merge_once(cases):
    table, file = load(cases / "reimport-table.json"), load(cases / "reimport-newer.json")
    review = at_table.review_received(table, at_table.member_for(table, file), file)
    assert all(bool(line.doubt) == (line.change.kind != "add") for line in review.lines) and doubted(review)
    merged = posted(review.result({}))
    again = at_table.review_received(merged, at_table.member_for(merged, file), file)
    assert (texts(again), again.result({}).cast) == ([], merged.cast)
    _, copy = at_table.return_copy(merged, at_table.member_for(merged, file))
    at_home_again = at_home.review_copy(file, copy).result({})
    assert {item.name for item in at_home_again.build.gear} == {item.name for item in copy.build.gear}


def test_two_characters_who_share_an_id_are_told_apart_by_name(cases):
    ada, bo = load(cases / "twin-ada.json"), load(cases / "twin-bo.json")
    table = at_table.add_newcomer(table_of(), ada, "first")
    assert at_table.has_other_name(table, at_table.member_for(table, bo), bo)
    table = posted(at_table.add_newcomer(table, bo, "second"))
    assert [at_table.member_for(table, file).name for file in (ada, bo)] == [ada.name, bo.name]
    assert [at_table.return_copy(table, member)[1].id for member in table.cast] == [ada.id, bo.id]


def test_a_namesakes_number_stays_at_the_table():
    game = Campaign(star(id="mara"))
    game.table = at_table.add_newcomer(game.table, star(id="other"), "spare")
    _, copy = at_table.return_copy(game.table, game.table.cast[1])
    assert (game.table.cast[1].name, copy.name, copy.exchange.changes) == ("Mara 2", "Mara", ())


def test_the_game_clock_follows_the_table_without_being_a_change(game):
    game.table = posted(put_at(game.table, ("hours",), 30))
    assert (texts(game.to_player()), game.file.play.hours) == ([], 30)


def test_a_correction_of_only_the_letter_case_reaches_the_player(game):
    game.director(lambda character: replace(character, notes="Owes TAM a boat."))
    file, member = game.settle()
    assert file.notes == member.notes == "Owes TAM a boat."


def test_a_players_file_leaves_the_notes_and_givers_of_conditions_and_spares(game):
    curse = Condition("Cursed", rounds=2, giver=1, directors_notes="From the well.")
    spares = Spares(gear=(Gear("Key", directors_notes="It opens the crypt."),))
    game.director(lambda character: with_build(character, spares=spares))
    game.table = put_at(game.table, ("cast", 0, "play", "conditions"), (curse,))
    game.to_player()
    game.player(lambda character: trackers.with_play(character, wounds=1))
    game.to_table()
    assert (game.member.play.wounds, game.member.play.conditions, game.member.build.spares) == (1, (curse,), spares)


def test_a_players_line_says_so_if_the_directors_unanswered_change_stays():
    campaign = Campaign(star())
    campaign.player(lambda file: with_play(file, energy_lost=10))
    assert texts(campaign.to_table("Energy")) == ["Energy 60 to 50"]
    campaign.player(lambda file: with_play(file, energy_lost=20))
    [line] = texts(campaign.to_table())
    assert line == "Energy 50 to 40 (but your own change stays, until the player answers it)"
    assert campaign.member.play.energy_lost == 0
