"""Lists that we wrote in the shapes that people use. Each is read correctly, after any answers that are given here."""

import pytest

from davegui.rules.setting.setting import LIST_CATEGORIES
from tests.storage.importing.reading import lines_of, read, said

# For each file in cases/lists: the answers, the field to compare, and that field of each entry by kind.
SHAPES = {
    "bare-names.txt": (
        ["Gear"],
        "for_sale",
        {"gear": {"Boarding pike": False, "Powder horn": False, "Ship's cat": False}},
    ),
    "bold-bullets.md": (
        [],
        "text",
        {
            "boons": {
                "Ferryman's Patter": "Passengers tell you everything.",
                "Funeral Voice": "When you speak low, a room goes quiet.\n  - It does not work on the drunk.",
                "Old Friend": "You have Knack when asking for shelter.",
            },
            "edges": {"Marsh Blood": "Fever never takes you."},
        },
    ),
    "bracket-prices.txt": ([], "price", {"gear": {"Grapnel": 15, "Sea biscuit": 1, "Captain's seal": 0}}),
    "durations.csv": (
        [],
        "text",
        {"secrets": {"Gull Speech": "You talk with sea birds.", "Still Water": "Waves lie flat."}},
    ),
    "german.csv": (["Yes", "Gear"], "for_sale", {"gear": {"Enterhaken": False, "Öllampe": False}}),
    "grouped-by-stat.tsv": (
        [],
        "stat",
        {"boons": {"Mule Back": "vigor", "Oak Hide": "vigor", "Eel Wrists": "agility"}},
    ),
    "grouped.csv": (
        ["A heading"],
        "price",
        {"gear": {"Oilskin tent": 40, "Tinder tin": 2, "Iron spikes": 5, "Silk line": 30}},
    ),
    "grouped.txt": (
        ["A heading", "Boons"],
        "text",
        {
            "boons": {
                "Light Sleeper": "You wake at a footstep.",
                "Long Stride": "You walk a mile more each hour.",
                "Known Face": "Innkeepers give you credit.",
                "Back Streets": "You always know a second way out.",
            }
        },
    ),
    "heading-units.csv": ([100, 10], "price", {"gear": {"Harpoon": 1200, "Bait": 30}}),
    "headings.md": ([], "drawback", {"species": {"Reedfolk": "You wilt away from water.", "Mudlark": ""}}),
    "lined-up.txt": ([], "price", {"gear": {"Cutlass": 150, "Swivel gun": 2400}}),
    "mixed-kinds.csv": (
        [],
        "text",
        {
            "boons": {"Bilge Rat": "You can hide anywhere aboard.", "Weather Nose": "You smell a storm a day ahead."},
            "edges": {"Press-ganged": "You know every ship's routine."},
        },
    ),
    "no-headings.csv": (["No", "Gear"], "kind", {"gear": {"Shield": "other", "Storm lamp": "other"}}),
    "notes-below.csv": ([], "price", {"gear": {"Signal lamp": 12, "Sea chest": 20, "Chart of the reefs": 0}}),
    "notes-below.txt": (
        [],
        "text",
        {
            "qualities": {
                "Homing": "The item turns up in your pack by morning.",
                "Ever Dry": "Rain and river slide off the item.",
                "Whispering": "The item warns you of thieves.",
            }
        },
    ),
    "numbered-paragraphs.txt": (
        [],
        "drawback",
        {"edges": {"Old Debts": "You owe two.", "Storm Born": "Calm days make you restless."}},
    ),
    "numbered.txt": (
        [],
        "stat",
        {"boons": dict.fromkeys(("Star Reckoner", "Ledger Eye", "Tongue of the ports", "10-Minute Expert"), "smarts")},
    ),
    "pdf-pages.txt": (
        [],
        "text",
        {
            "boons": {
                "Rigging Rat": "You were born in the tops, and have never quite come\n"
                "down. You gain Knack on rolls to climb, and the\nCaptain\nknows it.",
                "Cold Reader": "One look tells you what a stranger wants to hear, and\nwhat they fear.",
            }
        },
    ),
    "price-list.txt": ([], "price", {"gear": {"Rope, tarred": 8, "Lantern": 12, "Whetstone": 1}}),
    "records.txt": ([], "cost", {"secrets": {"Fog Call": 3, "Dry Lightning": 8}}),
    "roll-table.tsv": (
        ["Yes", "Trinket", "Gear"],
        "price",
        {"gear": {"Glass eye": 3, "Bent key": 1, "Mermaid's comb": 40}},
    ),
    "run-in.txt": (
        [],
        "text",
        {
            "conditions": {
                "Soaked": "Your powder is wet. No firearm of yours will fire.",
                "Hag-Ridden": "You gain nothing from sleep.",
                "Marked by the Deep": "Sharks follow your boat.",
            }
        },
    ),
    "stat-blocks.txt": ([], "cost", {"secrets": {"Candle Ghost": 2, "Borrowed Face": 5}}),
    "traits.txt": (
        ["An entry, with"],
        "text",
        {
            "species": {
                "Gullkin": "Loud, grey and always hungry.\nWings: You glide from any height.\n"
                "Sharp Eyes: You see a sail before the lookout does.",
                "Selkie": "A seal at sea and a person on land.\nSecond Skin: You change shape in a minute.",
            }
        },
    ),
    "two-tables.md": (
        [],
        "text",
        {"gear": {"Eelskin coat": "", "Crab plate": "", "Either | or coin": "Heads\nor tails", "Bell": "Loud"}},
    ),
    "web-article.txt": (
        ["A heading", "Conditions"],
        "text",
        {
            "conditions": {
                "Seasick": "The deck will not hold still. You lose a die on every roll.",
                "Sun-blind": "You cannot see past arm's length.",
                "Becalmed": "You cannot spend Spark.",
            }
        },
    ),
    "web-table.txt": (
        ["A heading", 10, 100],
        "range",
        {"gear": {"Belaying pin": "close", "Gaff hook": "close", "Fowling bow": "ranged"}},
    ),
}


@pytest.mark.parametrize("is_pasted", [False, True])
@pytest.mark.parametrize("name", SHAPES)
def test_a_list_gives_exactly_its_entries(cases, name, is_pasted):
    answers, field, expected = SHAPES[name]
    file = cases / "lists" / name
    setting = read(file.read_text("utf-8") if is_pasted else file, answers=answers)
    lists = {kind: entries for kind in LIST_CATEGORIES if (entries := getattr(setting, kind))}
    assert {kind: {each.name: getattr(each, field) for each in entries} for kind, entries in lists.items()} == expected


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("notes-below.csv", ["Total", "Only sold", "Prices double"]),
        ("notes-below.txt", ["Ask your Director"]),
        ("two-tables.md", ["Armor is fitted", "Everything is sold"]),
        ("german.csv", ["Preis", "Beschreibung"]),
    ],
)
def test_whatever_is_left_out_is_named(cases, name, left_out):
    notes = said(cases / "lists" / name, "note", answers=SHAPES[name][0])
    assert all(words in note for words, note in zip(left_out, notes, strict=True))


def test_notes_for_the_director_never_go_into_the_text(cases):
    assert read(cases / "lists" / "mixed-kinds.csv").boons[0].directors_notes == "He was seen."
    assert read("Boon,Stat,Description (spoilers)\nOx,Vigor,He did it.").boons[0].text == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "BOONS\nOx\nYou gain these:\nStrong back\nwide hooves\nKeen Mind\nYou always know the hour.",
            ["Ox", "Keen Mind"],
        ),
        ("---\ntitle: Ours\n---\n# Boons\n## Ox\nYou pull.\n## Eel\nYou slip.", ["Ox", "Eel"]),
        ("BOONS\nOx: You pull.\nTruly. You do.\nEel: You slip.", ["Ox", "Eel"]),
        ("my boons\nox - pulls well\neel - slips away", ["ox", "eel"]),
        ("BOONS\nOx: You pull.\nDr. Bones: You heal.", ["Ox", "Dr. Bones"]),
        ("BOONS\nOx\nYou pull.\nLevel\tLoad\n1\tA cart\n\nEel\nYou slip.", ["Ox", "Eel"]),
        ("BOONS\nOx\nYou pull.\n\nTable 3-1\nSome loads.\n\nEel\nYou slip.\n\nCopyright 2020 Us", ["Ox", "Eel"]),
        ("Boon,Description\nTotal Recall,You remember.\nTotal,Just one", ["Total Recall"]),
    ],
)
def test_where_an_entry_starts(text, expected):
    assert [boon.name for boon in read(text).boons] == expected


def test_a_price_in_prose_is_told_from_other_numbers():
    text = "GEAR\nBackpack 5gp\nTorches (6)\nRope (50 ft)\nDagger (light, 7 gp)"
    assert [(item.name, item.text, item.price_text()) for item in read(text).gear] == [
        ("Backpack", "", "5"),
        ("Torches (6)", "", "Not for sale"),
        ("Rope", "50 ft", "Not for sale"),
        ("Dagger", "light", "7"),
    ]


def test_new_headings_and_unknown_subheadings_end_the_rows_above_them():
    text = "Name,Price\nArmor,\nCoat,9\nAmmunition,\nArrows,1\nWeapon,Cost\nPike,3"
    gear = read(text, answers=["A heading"]).gear
    assert [(item.name, item.kind) for item in gear] == [("Coat", "armor"), ("Arrows", "other"), ("Pike", "weapon")]


def test_an_entry_with_only_a_name_among_fuller_ones_is_pointed_out():
    lines = lines_of("Boon,Text\nOx,You pull.\nEel,You slip.\nMore to come,")
    assert [line.name for line in lines if "only a name" in line.remark] == ["More to come"]
