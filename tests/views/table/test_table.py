from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressDialog

from davegui.models.items.cast import COLUMNS
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.building import advancement
from davegui.rules.character import figures
from davegui.rules.character.character import Play
from davegui.rules.character.traits import traits
from davegui.rules.directing import fight
from davegui.storage.formats import encode, load
from tests.builders import DAY, RULES, armor, edge, quality, shield, star, sword, table_of
from tests.views.driver import pdf_pages


def saved(tmp_path, c):
    path = tmp_path / f"{c.name}.json"
    path.write_bytes(encode(c))
    return path


def test_a_whole_evening_at_the_table(app, answers, tmp_path, random_character):
    players = [random_character(seed=seed) for seed in range(4)]
    app.click(app.view.ui.new_table)
    view = app.view
    app.type(view.ui.name, "Friday game")
    app.drop(*(saved(tmp_path, c) for c in players))
    recruit = view.recruit.ui
    app.type(recruit.name, "Deckhand")
    app.type(recruit.copies, 12)
    app.pip(recruit.vigor, 2)
    app.choose(recruit.weapon, "Knife")
    app.click(recruit.add)
    app.type(recruit.name, "")
    app.type(recruit.copies, 1)
    app.choose(recruit.rank, "Co-Star")
    app.click(recruit.random)
    app.click(recruit.random)
    assert [c.rank for c in app.value.cast] == ["star"] * 4 + ["extra"] * 12 + ["co-star"] * 2
    assert app.texts(view.ui.grid)[4:16] == [f"Deckhand {n}" for n in range(1, 13)]

    app.tab(view.ui.tabs, "Fight")
    ui, acted = view.fight.ui, []
    app.dice.next = [6] * traits(players[0]).stats.agility + [1] * 60
    app.click(ui.initiative)
    app.choose(ui.target, "Deckhand 3")
    app.dice.next = [6] * 5
    app.click(ui.attack)
    assert view.fight.hit.ui.outcome.text().endswith(", Knocked Out")
    app.click(view.fight.hit.ui.apply)
    while app.value.fight.round == 1:
        acted.append(fight.acting(app.value).name)
        app.click(ui.next)
    assert (acted[0], len(acted), "Deckhand 3" in acted) == (players[0].name, 17, False)
    assert app.cell(view.ui.grid, "Deckhand 3", 1).text == "Knocked Out"

    app.tab(view.ui.tabs, "Rules and notes")
    app.click(view.ui.survival)
    app.tab(view.ui.tabs, "For the selected")
    app.row(view.ui.grid, 0)
    app.press("Ctrl+A")
    group, steps = view.group, app.window.doc.stack.count()
    app.dice.next = [1] * 200
    app.pass_time(group.time)
    assert [c.play.exhaustion for c in app.value.cast] == [0] * 4 + [1] * 14
    app.offer(group.report.ui.offers, "Stack the Deck")
    app.offer(group.report.ui.offers, "Accept all")
    assert [c.play.exhaustion for c in app.value.cast[:4]] == [0, 1, 1, 1]
    assert (app.value.hours, app.window.doc.stack.count()) == (24, steps + 1)

    before = app.value
    app.click(group.ui.session)
    assert all(traits(c).xp_earned >= 3 for c in app.value.cast)
    app.press("Ctrl+Z")
    assert app.value == before

    answers.next = [tmp_path / "friday.json", [tmp_path / "friday.json"], tmp_path / "cast.pdf"]
    app.press("Ctrl+S", "Ctrl+W", "Ctrl+O", "Ctrl+E")
    assert app.value == before
    text = " ".join(pdf_pages(tmp_path / "cast.pdf")).casefold()
    assert all(c.name.casefold() in text for c in before.cast)


def test_the_grid_rolls_edits_and_opens_the_builder(app, cases):
    app.drop(cases / "table.json")
    view = app.view
    app.dice.next = [5, 5]
    app.row(view.ui.grid, "Lieutenant Orr", COLUMNS.index("agility"))
    assert (app.tray.headline.text(), app.offers(app.tray.offers)) == ("2 Successes: passed", [])
    app.row(view.ui.grid, "Mara Voss", COLUMNS.index("energy"))
    app.keys("12")
    app.press("Return")
    assert figures.energy(app.value.cast[0]) == 12
    app.click(view.ui.open)
    app.type(app.page("Concept").ui.name, "Captain Voss")
    app.click(view.ui.back)
    assert app.texts(view.ui.grid)[0] == "Captain Voss"
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.value == load(cases / "table.json")


def test_the_target_is_offered_spark_before_the_hit_lands(app):
    app.open(table_of(star(name="Thug", rank="extra", gear=(sword(),)), star(gear=(armor(rating=2),))))
    view = app.view
    app.tab(view.ui.tabs, "Fight")
    ui = view.fight.ui
    app.dice.next = [6, 6, 6, 5, 1, 1]
    app.click(ui.attack)
    app.offer(ui.offers, "Force a re-roll")
    assert not view.fight.hit.isVisible()
    app.offer(ui.offers, "Take the new")
    app.click(view.fight.hit.ui.apply)
    assert (figures.energy(app.value.cast[1]), figures.spark(app.value.cast[1])) == (57, 4)
    assert not view.fight.hit.isVisible()

    app.dice.next = [1] * 6
    app.click(ui.contest)
    assert app.tray.headline.text() == "0 against 0: loses the tie"


def test_a_rerolled_initiative_moves_its_owner(app):
    app.open(table_of(star(), star(name="Thug", rank="extra", agility=1)))
    view = app.view
    app.tab(view.ui.tabs, "Fight")
    app.dice.next = [1, 1, 1, 6, 6, 6, 6]
    app.click(view.fight.ui.initiative)
    assert app.texts(view.fight.ui.order) == ["Thug", "Mara"]
    app.offer(view.fight.report.ui.offers, "Re-roll")
    assert (app.texts(view.fight.ui.order), fight.acting(app.value).name) == (["Mara", "Thug"], "Mara")


def test_other_numbers_and_losses_are_shown_first(app, answers, tmp_path):
    app.open(table_of(advancement.award(star(), 9, "The heist", DAY)))
    view, newer = app.view, saved(tmp_path, star(rules=RULES, notes="Newer"))
    app.drop(newer)
    assert ("The Survival rule: off becomes on" in answers.asked[-1], len(app.value.cast)) == (True, 1)

    answers.next = [[newer], "Replace", tmp_path / "out.json"]
    view.ui.replace.trigger()
    assert "The award of 9 XP (The heist) is lost" in answers.asked[-1]
    view.ui.save_out.trigger()
    assert load(tmp_path / "out.json") == star(notes="Newer")


def test_removing_the_open_member_by_undo_returns_to_the_grid(app):
    app.open(table_of())
    view = app.view
    app.click(view.recruit.ui.add)
    app.click(view.ui.open)
    app.press("Ctrl+Z")
    assert (view.ui.grid.isVisible(), app.session.character) == (True, None)


def test_stars_sheets_and_the_reference_are_printed(app, answers, tmp_path, qtbot):
    app.open(table_of(star(), star(name="Second"), star(rank="extra")))
    preview = app.window.panels.preview.ui
    qtbot.waitUntil(lambda: preview.what.findText("Rules reference") >= 0 and preview.what.findText("Cast sheet") >= 0)
    for what, pages in (("Players", 4), ("Rules reference", 1), ("Blank", 1)):
        answers.next = [tmp_path / "out.pdf"]
        app.choose(preview.what, what)
        app.click(preview.export)
        assert len(pdf_pages(tmp_path / "out.pdf")) == pages


def test_a_long_export_shows_progress_and_can_be_cancelled(app, answers, tmp_path, random_character):
    c = random_character()
    app.open(table_of(*(replace(c, name=f"Star {n}") for n in range(1000))))
    answers.next = [tmp_path / "long.pdf"]
    timer = QTimer()
    timer.timeout.connect(
        lambda: [dialog.cancel() for dialog in app.window.findChildren(QProgressDialog) if dialog.isVisible()]
    )
    timer.start(0)
    app.window.panels.preview.export("players")
    timer.stop()
    assert (answers.next, (tmp_path / "long.pdf").exists()) == ([], False)


def test_each_turn_aims_at_the_other_side(app):
    app.open(table_of(star(name="Thug", rank="extra"), star(name="Other", rank="extra"), star()))
    app.tab(app.view.ui.tabs, "Fight")
    ui, sides = app.view.fight.ui, []
    app.dice.next = [6] * 6 + [1] * 3
    app.click(ui.initiative)
    for _ in range(3):
        sides.append((ui.attacker.currentText(), ui.target.currentText()))
        app.click(ui.next)
    assert sides == [("Thug", "Mara"), ("Other", "Mara"), ("Mara", "Thug")]


def fight_of(app, *cast):
    app.open(table_of(*cast))
    app.tab(app.view.ui.tabs, "Fight")
    return app.view.fight


def test_a_hit_never_lands_on_whoever_takes_the_seat_of_its_target(app, tmp_path):
    page = fight_of(app, star(), star(name="Thug", rank="extra"))
    app.dice.next = [6, 6, 6]
    app.click(page.ui.attack)
    app.tab(app.view.ui.tabs, "Make cast")
    app.row(app.view.ui.grid, "Thug")
    app.view.ui.remove.trigger()
    app.drop(saved(tmp_path, star(name="Bob")))
    app.tab(app.view.ui.tabs, "Fight")
    assert (app.value.cast[1].seat, page.hit.isVisible(), app.offers(app.tray.offers)) == (2, False, [])


def test_each_attacker_starts_from_their_own_weapon_and_initiative_is_final(app):
    page = fight_of(app, star(gear=(sword(), sword(code="red"))), star(name="Thug", rank="extra"))
    app.dice.next = [1, 1, 1, 6, 6, 6]
    app.click(page.ui.initiative)
    app.row(page.report.ui.lines, "Mara")
    app.click(page.ui.next)
    assert (page.ui.weapon.currentText(), app.offers(page.report.ui.offers)) == ("Sword", [])
    app.choose(page.ui.weapon, "Sword 2")
    app.dice.next = [5, 1, 1]
    app.click(page.ui.attack)
    assert page.hit.ui.damage.value() == 10


def test_leech_waits_for_the_hit_and_an_undone_hit_can_be_applied_again(app):
    page = fight_of(
        app,
        star(xp=20, gear=(sword(quality("Leech")),), play=Play(energy_lost=5)),
        star(name="Villain", directors=True),
    )
    app.dice.next = [6, 1, 1]
    app.click(page.ui.attack)
    assert app.offers(page.ui.offers) == ["Re-roll (1 Spark, Mara)"]
    for _ in range(2):
        assert figures.energy(app.value.cast[0]) == 55
        app.click(page.hit.ui.apply)
        assert (figures.energy(app.value.cast[0]), app.offers(page.ui.offers)) == (56, [])
        app.press("Ctrl+Z")
    assert page.hit.isVisible()
    app.offer(page.ui.offers, "Re-roll")
    app.press("Ctrl+Z")
    assert not page.hit.isVisible()


def test_a_members_failed_test_waits_through_other_undos_and_the_way_back(app):
    app.open(table_of(star()))
    view = app.view
    app.click(view.ui.open)
    page = app.page("Play")
    app.click(page.ui.clock)
    app.dice.next = [1, 1, 1, 6, 1, 1]
    app.pass_time(page.time)
    app.pip(page.ui.wounds_pips, 1)
    app.press("Ctrl+Z")
    assert "Accept the harm" in app.offers(page.report.ui.offers)
    app.click(view.ui.back)
    app.offer(app.tray.offers, "Re-roll")
    assert app.value.cast[0].play == Play(spark_spent=1, hours=24)


def test_attack_rolls_what_the_dice_panel_shows(app):
    page = fight_of(app, star(vigor=2, gear=(sword(),)), star(name="Thug", rank="extra"))
    app.click(page.ui.attack)
    app.pip(app.tray.count, 5)
    app.click(app.tray.knack)
    app.dice.next = [4, 4, 4, 1, 1]
    app.click(page.ui.attack)
    assert (app.tray.headline.text(), page.hit.ui.damage.value()) == ("3 Successes: 15 damage", 15)

    app.choose(page.ui.attacker, "Thug")
    assert (app.tray.what.currentText(), app.tray.count.value(), app.tray.knack.isChecked()) == ("Unarmed", 3, False)
    app.row(app.view.ui.grid, "Mara")
    app.pip(app.tray.count, 5)
    app.click(page.ui.attack)
    assert (len(app.session.roller.latest.result.throw.faces), app.tray.count.value()) == (3, 3)
    assert app.tray.who.text() == "Rolling for Thug"


def test_a_contest_is_between_the_two_rolls_that_are_chosen(app):
    page = fight_of(app, star(), star(name="Other"), star(name="Thug", rank="extra", presence=1))
    app.click(page.ui.initiative)
    app.choose(page.ui.attacker, "Mara")
    app.row(page.ui.order, "Thug")
    app.choose(page.ui.weapon, "Presence")
    app.choose(page.ui.resists, "Presence")
    app.dice.next = [5, 1, 6]
    assert not page.ui.attack.isEnabled()
    app.click(page.ui.contest)
    assert (app.tray.headline.text(), app.tray.against.currentText()) == ("1 against 2: loses", "Thug")


def guarded(name):
    return star(name=name, gear=(shield(),), edges=(edge("Combat Training"),), play=Play(guarding=True))


def test_the_turn_that_a_removed_member_leaves_ends_the_next_ones_guard(app):
    app.open(fight.enter(table_of(star(), guarded("Next"), guarded("Last")), {1: 9, 2: 8, 3: 7}))
    app.row(app.view.ui.grid, "Mara")
    app.press("Del")
    assert (fight.acting(app.value).name, [c.play.guarding for c in app.value.cast]) == ("Next", [False, True])
    assert app.toast == "Remove Mara: done. Undo takes it back."


def test_the_attacker_goes_on_guard_until_the_fight_ends(app):
    page = fight_of(app, replace(guarded("Mara"), play=Play()), star(name="Thug", rank="extra", agility=1))
    app.dice.next = [6, 6, 6, 1]
    app.click(page.ui.initiative)
    app.click(page.ui.guarding)
    assert ([c.play.guarding for c in app.value.cast], page.ui.round.text()) == ([True, False], "Round 1")
    app.click(page.ui.end)
    assert (app.value.cast[0].play.guarding, app.value.fight.order, page.ui.round.text()) == (False, (), "No fight")


def test_a_recruit_is_made_as_written(app):
    app.open(table_of())
    ui = app.view.recruit.ui
    app.type(ui.concept, "Bouncer")
    for pips, rating in ((ui.vigor, 4), (ui.agility, 3), (ui.smarts, 2), (ui.presence, 5)):
        app.pip(pips, rating)
    app.choose(ui.armor, "Heavy armor")
    assert ui.points.text() == "12 over the rank's points"
    app.click(ui.add)
    [c] = app.value.cast
    assert (c.name, c.rank, c.stats, figures.armor_rating(c)[1]) == (
        "Bouncer",
        "extra",
        Stats(4, 3, 2, 5),
        "Heavy armor",
    )


def test_a_group_action_is_for_the_selected_alone(app):
    app.open(table_of(*(star(4, 3, 2, 1, name=name, play=Play(energy_lost=9)) for name in "ABC")))
    app.tab(app.view.ui.tabs, "For the selected")
    app.row(app.view.ui.grid, "C", keys=Qt.KeyboardModifier.ControlModifier)
    group = app.view.group
    app.type(group.ui.xp, 7)
    app.click(group.ui.award)
    app.click(group.ui.breather)
    assert group.ui.who.text() == "For 2 members"
    assert [(traits(c).xp_earned, figures.energy(c)) for c in app.value.cast] == [(7, 80), (0, 71), (7, 80)]
    for count, stat in zip((4, 3, 2, 1), STATS, strict=True):
        app.click(getattr(group.ui, stat))
        assert [len(line.roll.result.throw.faces) for line in group.report.ui.lines.rows.rows] == [count, count]


def test_files_are_added_a_member_is_copied_and_the_setting_is_chosen(app, answers, tmp_path):
    app.open(table_of())
    answers.next = [[saved(tmp_path, star(id="mara"))]]
    app.click(app.view.ui.add_files)
    assert app.view.ui.duplicate in app.view.ui.more.menu().actions()
    app.view.ui.duplicate.trigger()
    first, copy = app.value.cast
    assert (first.id, copy.name, copy.id not in ("", "mara")) == ("mara", "Mara 1", True)
    app.tab(app.view.ui.tabs, "Rules and notes")
    app.choose(app.view.ui.setting, "Space")
    assert (app.value.setting, app.value.cast[1].rules.currency) == ("Space", "Credits")
