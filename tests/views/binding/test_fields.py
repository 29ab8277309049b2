"""Each field of each form, by its label: what is put into it is stored in its own place, and nothing else changes."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from davegui.rules.basics import effects
from davegui.rules.basics.values import get_at, put_at
from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import load
from davegui.views.widgets.combo import Combo
from tests.builders import DEFAULT, RULES, star, table_of


def put(app, widget, given):
    if isinstance(widget, QCheckBox):
        app.click(widget)
    elif isinstance(widget, Combo):
        app.choose(widget, given)
    elif isinstance(widget, QPlainTextEdit):
        app.type(widget, "")
        for line in given.split("\n"):
            app.keys(line)
            if "\n" in given:
                app.press("Return")
    else:
        app.enter(widget, given)


def fill_in(app, ui, address, fields):
    """`fields` has, by widget, what to put in, where it belongs below `address`, and what it is stored as."""
    revealed_by_others = ("target", "absorbs", "rounds")
    for name, (given, path, stored) in sorted(fields.items(), key=lambda field: field[0] in revealed_by_others):
        place = (*address, *path.split("."))
        before = app.value
        assert get_at(before, place) != stored, name
        field = getattr(ui, name)
        if not field.isVisible():  # an ability's detail
            app.menu(ui.more, field.accessibleName())
        put(app, field, given)
        assert get_at(app.value, place) == stored, name
        rest = put_at(app.value, place, get_at(before, place))
        assert rest == before or replace(rest, own_rules=before.own_rules) == before, name


def texts(*names):
    return {name: (f"New {name}", name, f"New {name}") for name in names}


def lines(*names):
    return {name: (f"A {name}\nB, too", name, (f"A {name}", "B, too")) for name in names}


def numbers(*names):
    return {name: (given, name, given) for given, name in enumerate(names, 11)}


def ticks(*names, to=True):
    return {name: (None, name, to) for name in names}


SWITCHES = {
    "trademark_items": (None, "rules.trademark_items", False),
    "survival": (None, "rules.survival", True),
    "contamination": (None, "rules.contamination", True),
    "flavour": ("Zombie", "rules.flavour", "zombie-fever"),
}


def test_the_concept_page(app):
    app.open(star(rules=RULES))
    fields = texts("name", "concept", "player", "notes") | ticks("directors") | SWITCHES
    fields |= {
        "rank": ("Co-Star", "rank", "co-star"),
        "languages": (" Cant,Gull ,", "build.languages", ("Cant", "Gull")),
    }
    fill_in(app, app.page("Concept").ui, (), fields)
    assert app.value.own_rules == ("contamination", "flavour", "survival", "trademark_items")


def test_a_table(app):
    app.open(table_of(rules=RULES))
    fill_in(app, app.view.ui, (), texts("name"))
    app.tab(app.view.ui.tabs, "Rules and notes")
    fill_in(app, app.view.ui, (), texts("notes") | SWITCHES)


def test_a_settings_about_page(app):
    app.open(new_setting(DEFAULT))
    ui = app.page("About").ui
    fields = texts("name", "text") | lines("given_names", "family_names", "languages", "legend_names") | SWITCHES
    fill_in(app, ui, (), fields | {"currency": ("Groats", "rules.currency", "Groats")})
    app.click(ui.builds_on_default)
    assert (app.value.builds_on_default, {boon.source for boon in app.value.boons}) == (False, {"book", "book-name"})


def new_entry(app, category):
    app.open(new_setting(DEFAULT))
    page = app.page(category)
    app.click(page.ui.add)
    return page.editor


ENTRIES = {
    "Boons": texts("name", "text") | {"stat": ("Smarts", "stat", "smarts")},
    "Edges": texts("drawback", "second") | {"grade_names": ("Low, High", "grade_names", ("Low", "High"))},
    "Strangecrafts": texts("weakness"),
    "Secrets": texts("craft", "stronger") | numbers("cost", "invests"),
    "Conditions": numbers("rounds"),
    "Archetypes": lines("boons", "edges", "gear") | {"stats": ("Smarts, vigor", "stats", ("smarts", "vigor"))},
    "Gear": {
        **numbers("quantity", "price"),
        "use": ("Healing", "use", "healing"),
        **numbers("restores"),
        "kind": ("Weapon", "kind", "weapon"),
        "code": ("Orange", "code", "orange"),
        "range": ("Ranged", "range", "ranged"),
        "damage": ("Cold", "damage", "cold"),
        "attack_stat": ("Smarts", "stat", "smarts"),
        **ticks("bladed", "throwable", "contaminates"),
    },
}


@pytest.mark.parametrize("title", ENTRIES)
def test_an_entry(app, title):
    ui = new_entry(app, title).ui
    category = app.view.ui.nav.current
    address = (category, len(getattr(app.value, category)) - 1)
    fill_in(app, ui, address, ENTRIES[title])
    if title == "Gear":
        assert not ui.armor.isVisible()
        fill_in(app, ui, address, {"use": ("Used up by", "use", "attack"), "attack_stat": ("The usual", "stat", None)})
        fill_in(app, ui, address, {"kind": ("Shield", "kind", "shield"), **numbers("armor")})


EFFECTS = {
    "Knack": (effects.Knack, texts("when") | {"stat": ("Presence", "stat", "presence")}),
    "An ability": (
        effects.Ability,
        {
            **numbers("spark", "energy", "restores", "mends", "cleanses", "absorbs", "feeds", "rounds"),
            **texts("condition"),
            "does": ("hide", "text", "hide"),
            "target": ("Only someone", "target", "other"),
            "limit": ("Once a day for", "limit", "day"),
        },
    ),
    "More or fewer": (
        effects.Dice,
        texts("when")
        | {"by": (2, "by", 2), "stat": ("Smarts", "stat", "smarts"), "roll": ("To attacks", "roll", "attack")},
    ),
    "An attack": (
        effects.Attack,
        {
            **numbers("spark", "energy"),
            **ticks("ignores_armor"),
            "stat": ("Vigor", "stat", "vigor"),
            "code": ("Red", "code", "red"),
            "damage": ("Magic", "damage", "magic"),
            "range": ("Close", "range", "close"),
        },
    ),
    "A defence": (effects.Evade, numbers("successes", "spark") | {"range": ("Ranged", "range", "ranged")}),
    "An immunity": (effects.Immune, {"to": ("Contamination", "to", "contamination")}),
    "Gear that": (
        effects.Forbids,
        {
            **numbers("lowest_armor"),
            "gear": ("Weapons", "gear", "weapon"),
            "range": ("Close", "range", "close"),
            "lowest_code": ("Red", "lowest_code", "red"),
        },
    ),
    "A change": (effects.Change, {"number": ("Initiative", "number", "initiative"), "by": ("-3", "by", -3)}),
    "A built-in": (effects.Power, {"mechanic": ("Dealing damage", "mechanic", "leech")}),
    "A Stat that": (effects.Needs, {"stat": ("Agility", "stat", "agility"), "rating": (4, "rating", 4)}),
    "A Boon, Edge": (effects.Requires, texts("name")),
    "A choice": (effects.Choice, texts("prompt", "advice") | lines("options") | ticks("closed", "repeats")),
    "The gear": (
        effects.Fits,
        {
            **ticks("weapon", "armor", "shield", to=False),
            **ticks("bladed", "throwable"),
            "range": ("Ranged", "range", "ranged"),
            "highest_code": ("Yellow", "highest_code", "yellow"),
        },
    ),
}


@pytest.mark.parametrize("label", EFFECTS)
def test_an_effect(app, label):
    editor = new_entry(app, "Qualities").effects
    kind, fields = EFFECTS[label]
    app.menu(editor.ui.add, label)
    fill_in(app, editor.panels[kind].ui, ("qualities", len(app.value.qualities) - 1, "effects", 0), fields)
    app.click(editor.ui.remove)
    assert app.value.qualities[-1].effects == ()


def test_each_kind_of_roll_that_a_knack_can_be_on(app):
    editor = new_entry(app, "Boons").effects
    app.menu(editor.ui.add, "Knack")
    for label, roll in (
        ("To close", "close"),
        ("To ranged", "ranged"),
        ("To hunger", "hunger"),
        ("To exposure", "exposure"),
        ("When the", "other"),
    ):
        app.choose(editor.panels[effects.Knack].ui.roll, label)
        assert app.value.boons[-1].effects[0].roll == roll


def test_an_effect_can_be_part_of_the_condition_that_an_ability_gives(app):
    editor = new_entry(app, "Secrets").effects
    app.menu(editor.ui.add, "An ability")
    ability = editor.panels[effects.Ability].ui
    assert [field for field in ability.bound_widgets() if field.isVisible()] == [ability.does, ability.spark]
    app.menu(ability.more, "Gives a condition")
    assert not ability.rounds.isVisible()
    app.enter(ability.condition, "Hexed")
    assert (ability.rounds.isVisible(), ability.target.isVisible(), ability.feeds.isVisible()) == (True, True, False)
    assert not editor.ui.conferred.isVisible()
    app.menu(editor.ui.add, "More or fewer")
    app.click(editor.ui.conferred)
    app.click(editor.ui.second_grade)
    assert app.value.secrets[-1].effects[1] == effects.Dice(conferred=True, second_grade=True)
    assert app.texts(editor.ui.list)[1] == "While it lasts: One die fewer on every Stat"


def test_the_selected_effect_is_the_one_that_is_edited_and_removed(app):
    editor = new_entry(app, "Edges").effects
    for label in ("Knack", "A change", "Knack"):
        app.menu(editor.ui.add, label)
    app.click(editor.ui.second_grade)
    app.row(editor.ui.list, 1)
    assert (editor.ui.second_grade.isChecked(), editor.panels[effects.Knack].isVisible()) == (False, False)
    app.click(editor.ui.remove)
    assert app.value.edges[-1].effects == (effects.Knack(), effects.Knack(second_grade=True))


def test_a_name_that_clashes_stays_in_its_field_and_no_prefix_is_stored(app, answers, tmp_path):
    app.open(star())
    page = app.page("Boons")
    app.click(page.ui.write)
    app.keys("Doctor")
    ui = page.editor.ui
    assert ui.widgets["name_problem"].text() == "Something is already called Doctor."
    answers.next = [tmp_path / "saved.json"]
    app.press("Ctrl+S", "Tab")
    app.row(page.ui.list, "Scrapper")
    app.row(page.ui.list, "My Boon")
    assert [b.name for b in load(tmp_path / "saved.json").build.boons] == ["My Boon"]
    assert (ui.name.text(), ui.name.property("refused"), ui.widgets["name_problem"].isVisible()) == (
        "Doctor",
        True,
        True,
    )
    ui.name.setFocus()
    app.press("End")
    app.keys(" Who")
    assert (ui.name.property("refused"), ui.widgets["name_problem"].isVisible()) == (False, False)
    app.press("Ctrl+S")
    assert [b.name for b in load(tmp_path / "saved.json").build.boons] == ["Doctor Who"]


@pytest.mark.parametrize(
    ("title", "field", "typed", "reason"),
    [
        ("Boons", "name", "scrapper", "already has a Boon"),
        ("Boons", "name", " ", "needs a name"),
        ("Archetypes", "stats", "smarts, vig", "“vig” is no Stat"),
    ],
)
def test_refused_text_in_a_setting_changes_nothing_and_esc_takes_it_back(app, title, field, typed, reason):
    ui = new_entry(app, title).ui
    edit, problem, before = getattr(ui, field), ui.widgets[f"{field}_problem"], app.value
    shown = edit.text()
    app.enter(edit, typed)
    assert (app.value, edit.text(), reason in problem.text()) == (before, typed, True)
    app.press("Esc")
    assert (edit.text(), problem.isVisible()) == (shown, False)


def test_a_name_that_is_typed_belongs_to_the_entry_that_it_was_typed_for(app):
    new_entry(app, "Boons")
    app.keys("Cloud Reader")
    app.row(app.page("Boons").ui.list, "Scrapper")
    assert (app.value.boons[-1].name, app.value.boons[:-1]) == ("Cloud Reader", DEFAULT.boons)
