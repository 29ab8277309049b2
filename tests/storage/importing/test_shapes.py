"""Lists that we wrote in the shapes that people use. Each is read correctly, after any answers that are given here."""

import pytest

from davegui.rules.setting.setting import LIST_CATEGORIES
from davegui.storage.importing.preview import summary
from tests.storage.importing.reading import YES, lines_of, read, said

# For each file in cases/lists: the answers, the field to compare, and that field of each entry by kind.
SHAPES = {
    "packing.txt": (
        [YES],
        "price",
        {"gear": {"Rope (50 ft)": 1, "Pitons": 5, "Tent, two-person": 2, "10 ft. pole": 1}},
    ),
    "energy-lines.md": ([YES], "cost", {"secrets": {"Slack Water": 2, "Undertow": 5, "Dry Lightning": 8}}),
    "brackets.txt": ([], "tags", {"qualities": dict.fromkeys(("Featherlight", "Grudging", "Singing"), ())}),
    "indented.txt": ([], "text", {"boons": {"Night Eyes": "You see by starlight.", "Mule Kick": "You kick doors in."}}),
    "quoted-chat.txt": (
        [{1: "out", 3: "entry", 4: "entry", 5: "entry", 6: "out"}, "Edges"],
        "drawback",
        {"edges": dict.fromkeys(("Hard Head", "Soft Hands", "Long Memory"), "")},
    ),
    "price-first.txt": (
        ["Gear"],
        "price",
        {"gear": {"Eel spear": 5, "Waders": 2, "Jar of leeches (medicinal)": 1, "Coracle, slightly leaky": 12}},
    ),
    "footer.csv": ([YES], "price", {"gear": {"Stiletto": 20, "Sabre": 90, "Pepperbox": 200, "Derringer": 150}}),
    "roman.txt": (
        [YES, "Edges"],
        "drawback",
        {"edges": dict.fromkeys(("The Raised Eyebrow", "The Well-Timed Cough", "Mrs. Grundy's Ear"), "")},
    ),
    "blog.txt": (
        [{19: "out"}, "Edges"],
        "drawback",
        {"edges": dict.fromkeys(("Second Breakfast", "Plot Armour", '"I Know a Guy"'), "")},
    ),
    "definitions.md": (
        [{13: "out"}],
        "text",
        {
            "edges": {
                "Noble Birth": "Doors open for you.",
                "Wanted": "You know every back road.",
                "Twin": "Somebody else has your face.",
            }
        },
    ),
    "chat.txt": (
        [YES, "Boons"],
        "stat",
        {"boons": {"Night Owl": "smarts", "Door Kicker": "vigor", "Quick Hands": "agility"}},
    ),
    "checklist.md": (
        [YES],
        "text",
        {
            "conditions": {
                "Winded": "You cannot run.",
                "Dazzled": "You cannot aim.",
                "Muddy": "You leave ~~no~~ clear tracks.",
            }
        },
    ),
    "market.txt": (
        [YES],
        "kind",
        {
            "gear": {
                "Boat hook": "weapon",
                "Sling": "weapon",
                "Torch": "other",
                "Smoked eel": "other",
            }
        },
    ),
    "numbered-edges.txt": (
        [YES],
        "drawback",
        {
            "edges": {
                "Sea Legs": "",
                "Old Debts": "you owe just as many.",
                "Powder Monkey": "",
                "Dead Reckoning": "",
                "Parrot-Friend": "",
                "Iron Stomach": "",
            }
        },
    ),
    **{
        name: (
            [answer],
            "drawback",
            {
                "species": {"Marshfolk": "You dry out in the sun.", "Cinderborn": ""},
                "edges": {"Mud Runner": "", "Hot Blooded": ""},
            },
        )
        for name, answer in (("peoples.txt", YES), ("peoples2.txt", {10: "text"}))
    },
    "perks.md": ([], "stat", {"boons": {"Bull Rush": "vigor", "Bookworm": "smarts", "Second Wind II": "vigor"}}),
    "shop.txt": (
        ["Gear", 100, 1, 10],
        "price",
        {
            "gear": {
                "Rope, 50 ft": 100,
                "Torch": 5,
                "Lantern, hooded": 250,
                "Arrows (20)": 100,
                "Ale, mug": 4,
                "Spyglass": 100_000,
                "Mule": 0,
                "Map of the marsh": 0,
            }
        },
    ),
    "web.txt": (
        [YES],
        "range",
        {"gear": {"Cudgel": "close", "Dirk": "close", "Hand Crossbow": "ranged", "Sling": "ranged"}},
    ),
    "bare-names.txt": (
        [YES, "Gear"],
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
        [YES],
        "price",
        {"gear": {"Oilskin tent": 40, "Tinder tin": 2, "Iron spikes": 5, "Silk line": 30}},
    ),
    "grouped.txt": (
        [YES, "Boons"],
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
    "headings.md": ([YES], "drawback", {"species": {"Reedfolk": "You wilt away from water.", "Mudlark": ""}}),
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
    "notes-below.csv": ([YES], "price", {"gear": {"Signal lamp": 12, "Sea chest": 20, "Chart of the reefs": 0}}),
    "notes-below.txt": (
        [YES],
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
        [YES],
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
        [YES],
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
        [YES],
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
        [{1: "out"}, "Conditions"],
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
        [YES, 10, 100],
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
        ("numbered-edges.txt", ["New Edges", "Ask me before"]),
        ("perks.md", ["Some extra options", "“Lucky” is struck through"]),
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
        ("Our Old Boons\n\nOx's back - You pull.\n\nEel - You slip.\n\nElk - You run.", ["Ox's back", "Eel", "Elk"]),
        ("BOONS\nOx: You pull.\n~~Elk~~: You run.\nEel: You slip.", ["Ox", "Eel"]),
        ("my boons\nox - pulls well\neel - slips away", ["ox", "eel"]),
        ("BOONS\nOx: You pull.\nDr. Bones: You heal.", ["Ox", "Dr. Bones"]),
        ("BOONS\nOx\nYou pull.\nLevel\tLoad\n1\tA cart\n\nEel\nYou slip.", ["Ox", "Eel"]),
        ("BOONS\nOx\nYou pull.\n\nTable 3-1\nSome loads.\n\nEel\nYou slip.\n\nCopyright 2020 Us", ["Ox", "Eel"]),
        ("Boon,Description\nTotal Recall,You remember.\nTotal,Just one", ["Total Recall"]),
    ],
)
def test_where_an_entry_starts(text, expected):
    answers = [YES] if said(text, "question") else []
    assert [boon.name for boon in read(text, answers=answers).boons] == expected


def test_a_price_in_prose_is_told_from_other_numbers():
    text = "GEAR\nBackpack 5gp\nTorches (6)\nRope (50 ft)\nDagger (light, 7 gp)"
    assert [(item.name, item.text, item.price_text()) for item in read(text, answers=[{2: "entry"}]).gear] == [
        ("Backpack", "", "5"),
        ("Torches (6)", "", "Not for sale"),
        ("Rope", "50 ft", "Not for sale"),
        ("Dagger", "light", "7"),
    ]


def test_new_headings_and_unknown_subheadings_end_the_rows_above_them():
    text = "Name,Price\nArmor,\nCoat,9\nAmmunition,\nArrows,1\nWeapon,Cost\nPike,3"
    gear = read(text, answers=[YES]).gear
    assert [(item.name, item.kind) for item in gear] == [("Coat", "armor"), ("Arrows", "other"), ("Pike", "weapon")]


@pytest.mark.parametrize(
    ("name", "answers", "words"),
    [
        ("armoury.csv", [YES], "“Updated by Sam 12/3” is not an entry"),
        ("armoury.csv", [YES], "It is taken to be for close combat."),
        ("letter.txt", [{13: "out", 14: "out"}, "Species"], "“Cheers,” is not an entry"),
        ("market.txt", [YES], "(Torch): Its count goes into the text."),
        ("numbered-edges.txt", [YES], "(Sea Legs): Its Knack names no Stat"),
        ("shop.txt", ["Gear", 100, 1, 10], "(Mule): Under Price, “8-10 gp” is not a number"),
        ("spells.txt", [], "(Undertow): It names no Strangecraft."),
        ("stock.xlsx", [], "The column “Qty” is left out."),
        ("stock.xlsx", [], "“15.5” is not a whole number"),
    ],
)
def test_what_is_in_doubt_is_pointed_out(cases, name, answers, words):
    assert any(words in line.says for line in lines_of(cases / "lists" / name, answers=answers))


def test_a_shops_stock_is_not_a_quantity_and_each_is_not_a_coin(cases):
    file = cases / "lists" / "stock.xlsx"
    assert [(item.price, item.quantity) for item in read(file).gear] == [(120, 1), (0, 1), (40, 1), (5, 1)]
    assert summary(lines_of(file)) == "4 new and 2 left out"


def test_the_question_about_coins_quotes_the_cells_as_they_are():
    (question,) = said("Item,Cost ($)\nAxe,40\nLint,5 gp each", "question")
    assert "“40” under “Cost ($)” and “5 gp each”. What is 1 $ worth in Units?" in question


def test_a_subheading_that_entries_share_is_asked_about_and_ends_a_drawback():
    text = "SPECIES\nElk\nTall.\nDrawback - Antlers.\n\nDiet\nMoss.\n\nEel\nLong.\n\nDiet\nFish."
    species = read(text, answers=[YES]).species
    assert [(each.text, each.drawback) for each in species] == [
        ("Tall.\nDiet\nMoss.", "Antlers."),
        ("Long.\n\nDiet\nFish.", ""),
    ]


def test_a_title_that_holds_under_a_subheading_is_pointed_out():
    (note,) = said("Weapons\n- Pike, 3 gp\n\nFood\n- Eel, 1 gp\n- Bread, 1 gp", "note", answers=[YES])
    assert "still gives the entries under it the Kind “weapon”" in note


def test_a_letter_is_not_part_of_a_name_and_energy_in_brackets_is_a_cost(cases):
    secrets = read(cases / "lists" / "spells.txt").secrets
    assert {each.name: each.cost for each in secrets} == {"Slack Water": 2, "Undertow": 5, "Spring Tide": 9}
