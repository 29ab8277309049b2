import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace
from unicodedata import normalize

import pdfplumber
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtGui import QImage

from davegui import __version__
from davegui.rules.basics.entries import Boon
from davegui.rules.building.review import review
from davegui.sheet.drawing.colours import ACCENTS
from davegui.storage.formats import encode, load
from tests.builders import star
from tests.sheet.printed import noise
from tests.storage.importing.reading import EMPTY, read
from tests.storage.pdf_filler import filled_in

DAVEGUI = [sys.executable, "-m", "davegui"]


@pytest.fixture
def mara(cases):
    return cases / "typed-by-hand.json"


def without_display(*words, **options):
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run([*DAVEGUI, *words], env=env | options, capture_output=True, encoding="utf-8", timeout=60)


def test_check_gives_the_figures_as_json(run, mara):
    status, out, err = run("check", "--json", mara)
    report = json.loads(out)
    assert "Choose 5 more Boons." in report.pop("todo")
    assert (status, err) == (0, "")
    assert report == {
        "name": "Mara Voss",
        "problems": [],
        "stat_points_left": 0,
        "energy_max": 60,
        "energy": 60,
        "wounds": 0,
        "money": 1000,
        "spark": 5,
        "xp_earned": 43,
        "xp_left": 43,
        "qualities_earned": 2,
        "rations_per_day": 3,
        "exposure_hours": 6,
        "recovery_days": 3,
    }


def test_check_reads_tables_and_settings(run, cases):
    status, out, _ = run("check", cases / "table.json", cases / "v1-setting.json", "--json")
    names = [json.loads(line)["name"] for line in out.splitlines()]
    assert (status, names) == (0, ["Mara Voss", "Lieutenant Orr", "Deckhand 1", "Sky Ports"])


def test_check_exits_with_the_worst_and_reads_every_file(run, tmp_path, mara):
    (tmp_path / "greedy.json").write_bytes(encode(star(5)))
    status, out, _ = run("check", "greedy.json", mara)
    assert status == 1
    assert out.startswith("greedy.json: Mara: breaks the rules\n  Problem: Stats cost 4 points too many.\n  To do: ")
    assert run("check", "gone.json", "greedy.json", mara) == (
        2,
        out,
        "davegui: gone.json: No such file or directory.\n",
    )


@pytest.mark.parametrize(
    ("words", "report"),
    [
        ("1", {"successes": {"0": "2/3", "1": "1/6", "2": "1/6"}}),
        ("1 --knack --bane", {"successes": {"0": "1/2", "1": "1/3", "3": "1/6"}}),
        ("1 --bane --exhausted --reroll", {"successes": {"0": "4/9", "1": "5/9"}}),
        ("1 --against 2 --against-knack", {"successes": {"0": "2/3", "1": "1/6", "2": "1/6"}, "win": "11/27"}),
    ],
)
def test_odds_as_json(run, words, report):
    assert run("odds", *words.split(), "--json") == (0, json.dumps(report) + "\n", "")


def test_odds_in_words(run):
    assert "70.37%" in run("odds", 3)[1]
    assert run("odds", 3, "--against-knack") == (2, "", "davegui: --against-knack needs --against DICE\n")


@pytest.mark.parametrize("words", ["odds 0", "odds 6", "odds 1 --against 6", "check", "random", "--wings"])
def test_wrong_arguments_exit_with_2(run, words):
    with pytest.raises(SystemExit, match="2"):
        run(*words.split())


def test_random_writes_a_finished_character_and_never_over_a_file(run, tmp_path):
    assert run("random", "-o", "a.json", "--rank", "Co-Star", "--setting", "wasteland")[0] == 0
    character = load(tmp_path / "a.json")
    assert (character.rank, character.setting, review(character)) == ("co-star", "Wasteland", [])
    status, _, err = run("random", "-o", "a.json")
    assert (status, "exists already" in err, load(tmp_path / "a.json")) == (2, True, character)


def test_a_seed_repeats_from_one_process_to_the_next(tmp_path):
    for name in "12":
        without_display("random", "--seed", "7", "--setting", "fantasy", "-o", tmp_path / name, PYTHONHASHSEED=name)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_random_takes_a_settings_file_and_lists_the_names_for_an_unknown_one(run, cases, tmp_path):
    run("random", "-o", "a.json", "--setting", cases / "v1-setting.json")
    assert load(tmp_path / "a.json").setting == "Sky Ports"
    status, _, err = run("random", "-o", "b.json", "--setting", "western")
    assert (status, "Default, Fantasy, Space, Wasteland" in err, (tmp_path / "b.json").exists()) == (2, True, False)


def test_export_needs_no_display_and_replaces_an_earlier_pdf(tmp_path, cases, mara):
    out = tmp_path / "out.pdf"
    without_display("export", mara, "-o", out)
    done = without_display("export", mara, cases / "table.json", "-o", out, "--paper", "Letter")
    assert (done.returncode, done.stderr) == (0, "")
    with pdfplumber.open(out) as pdf:
        sheet, _, cast = pdf.pages
        assert (sheet.width, sheet.height) == (612, 792)
        assert "last word" in sheet.extract_text().lower()
        assert "deckhand 1" in cast.extract_text().lower()


@pytest.mark.parametrize("what", ["--blank", "empty.json"])
def test_a_blank_sheet_and_an_empty_table_are_one_page(qapp, run, tmp_path, what):
    (tmp_path / "empty.json").write_text('{"format": "dave-table"}')
    assert run("export", what, "-o", "out.pdf", "--paper", "a4") == (0, "", "")
    with pdfplumber.open(tmp_path / "out.pdf") as pdf:
        assert [round(page.width) for page in pdf.pages] == [595]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o out.pdf", "name a file"),
        ("mara.json -o mara.json", "must end in .pdf, .png, .md or .xlsx"),
        ("mara.json -o out.png --fillable", "--fillable is for a .pdf"),
        ("mara.json -o out.md --layout cards", "--layout is for a .pdf"),
        ("mara.json -o out.pdf --token", "--token is for a .png"),
        ("mara.json mara.json -o out.png", "one character"),
        ("mara.json mara.json -o out.pdf --fillable", "one character"),
        ("mara.json --blank -o out.pdf --fillable", "one character"),
        ("mara.json -o out.pdf --fillable --layout cards", "nothing to fill in"),
        ("mara.json -o out.pdf --layout cards", "no Boon, Edge, Secret or Trademark Item"),
        ("mara.json gone.json -o out.pdf", "gone.json"),
        ("mara.json -o gone/out.pdf", "folder does not exist"),
        ("setting.json mara.json -o out.pdf", "a Setting is exported by itself"),
        ("setting.json -o out.png", "a Setting is exported as a handbook"),
        ("setting.json -o out.pdf --fillable", "--fillable is not for a Setting"),
        ("mara.json -o out.xlsx", "a workbook is for a Setting"),
        ("mara.json -o out.pdf --director", "--director is for a Setting"),
    ],
)
def test_an_export_that_fails_writes_nothing(qapp, run, tmp_path, words, cause):
    files = {tmp_path / "mara.json": encode(star()), tmp_path / "setting.json": b'{"format": "dave-setting"}'}
    for path, data in files.items():
        path.write_bytes(data)
    status, _, err = run("export", *words.split())
    assert (status, cause in err, err.count("\n")) == (2, True, 1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(("layout", "pages"), [("full", 2), ("Compact", 1), ("cards", 1)])
def test_export_takes_a_layout_and_the_settings_look(qapp, run, tmp_path, layout, pages):
    run("random", "-o", "a.json", "--setting", "space", "--rank", "co-star", "--seed", 1)
    colours = []
    for more in ([], ["--ink-saver"]):
        assert run("export", "a.json", "-o", "out.PDF", "--layout", layout, *more) == (0, "", "")
        with pdfplumber.open(tmp_path / "out.PDF") as pdf:
            assert len(pdf.pages) == pages
            fills = (shape["non_stroking_color"] for shape in pdf.pages[0].curves if shape["fill"])
            colours.append({"#" + bytes(round(255 * part) for part in fill).hex() for fill in fills})
    assert [ACCENTS["navy"] in found for found in colours] == [True, False]


def test_export_gives_text_and_pictures(qapp, run, tmp_path, cases):
    (tmp_path / "a.json").write_bytes(encode(star(notes="Owes the troll.", portrait=noise(64, 64))))
    for words in ("whole.md", "bare.md --no-notes", "short.md --short", "card.png", "token.png --token"):
        assert run("export", "a.json", "-o", *words.split()) == (0, "", "")
    whole, bare, short = ((tmp_path / f"{name}.md").read_text("utf-8") for name in ("whole", "bare", "short"))
    assert ("troll" in whole, "troll" in bare, bare.startswith("# Mara"), short[:8]) == (True, False, True, "**Mara**")
    assert [QImage(str(tmp_path / name)).width() for name in ("card.png", "token.png")] == [1080, 512]
    run("export", cases / "table.json", "-o", "cast.md", "--short")
    assert "Deckhand 1" in (tmp_path / "cast.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["out.pdf", "out.png", "out.md"])
def test_an_export_replaces_an_earlier_one_and_nobody_elses_file(qapp, run, tmp_path, mara, cases, name):
    out = tmp_path / name
    assert run("export", cases / "v1-character.json", "-o", name)[0] == 0
    first = out.read_bytes()
    assert (run("export", mara, "-o", name)[0], out.read_bytes() != first) == (0, True)
    if name == "out.md":
        out.write_text("My own notes, not made with davegui.")
    else:
        Image.new("RGB", (9, 9)).save(out)
    theirs = out.read_bytes()
    status, _, err = run("export", mara, "-o", name)
    assert (status, "not an export of davegui" in err, out.read_bytes()) == (2, True, theirs)


def test_an_export_replaces_a_markdown_file_only_if_nobody_has_edited_it(qapp, run, tmp_path, mara):
    export, path = ("export", mara, "-o", "mara.md"), tmp_path / "mara.md"
    assert [run(*export)[0] for _ in range(2)] == [0, 0]
    edited = path.read_text("utf-8").replace("\n", "\nMy own line\n", 1)
    path.write_text(edited, "utf-8")
    status, _, errors = run(*export)
    assert (status, "may have been edited" in errors, path.read_text("utf-8")) == (2, True, edited)


def test_check_and_export_read_a_fillable_sheet_which_is_never_replaced(qapp, run, tmp_path, mara):
    run("export", mara, "-o", "sheet.pdf", "--fillable")
    assert run("check", "sheet.pdf", "--json") == run("check", mara, "--json")
    sheet = tmp_path / "sheet.pdf"
    sheet.write_bytes(filled_in(sheet.read_bytes(), energy="17", money="lots", wound_1=True, spark_spent_5=True))
    status, out, err = run("check", "sheet.pdf", "--json")
    assert (status, *(json.loads(out)[name] for name in ("energy", "wounds", "spark"))) == (1, 17, 1, 4)
    assert (
        err
        == "davegui: sheet.pdf: The Money field holds “lots”, which is not a whole number, so it is left as it was.\n"
    )
    assert run("export", "sheet.pdf", "-o", "sheet.md")[0] == 0
    assert "17/60" in (tmp_path / "sheet.md").read_text("utf-8")
    before = sheet.read_bytes()
    status, _, err = run("export", mara, "-o", "sheet.pdf", "--fillable")
    assert (status, "filled in" in err, sheet.read_bytes()) == (2, True, before)


def test_one_plain_sheet_is_exported_without_pypdf(mara, tmp_path):
    done = without_display("export", mara, "-o", tmp_path / "out.pdf", PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, "davegui.sheet" in done.stderr, "pypdf" in done.stderr) == (0, True, False)


@pytest.mark.parametrize("words", [[], ["a.json", "b.json"], ["open", "check"]])
def test_files_alone_open_the_window(run, monkeypatch, words):
    opened = []
    monkeypatch.setitem(
        sys.modules, "davegui.views.shell.app", SimpleNamespace(run=lambda files: opened.append(files) or 0)
    )
    assert run(*words)[0] == 0
    assert [[path.name for path in files] for files in opened] == [[word for word in words if word != "open"]]


def test_a_mistyped_command_does_not_start_the_window(run):
    status, _, err = run("chek", "x.json", "--json")
    assert (status, err.startswith("davegui: chek is neither a file nor a command")) == (2, True)


def test_check_and_odds_start_without_qt(mara):
    for words in (["check", mara], ["odds", "3"]):
        done = without_display(*words, PYTHONPROFILEIMPORTTIME="1")
        assert (done.returncode, "davegui.rules" in done.stderr, "PySide6" in done.stderr) == (0, True, False)


def test_a_name_reaches_a_pipe_as_it_is_written(cases):
    assert "Żaneta" in without_display("check", cases / "v1-character.json").stdout


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["*.json"], ["Ann", "bo", "Cy [old]"]),
        (["??.json", "A*"], ["bo", "Ann"]),
        (["* [old].json"], ["Cy [old]"]),
        (["Cy [old].json"], ["Cy [old]"]),
        (["{here}/b*.json"], ["bo"]),
        (["*/*.json"], ["party/Di"]),
    ],
)
def test_wildcards_that_the_prompt_left_are_expanded(run, tmp_path, words, names):
    (tmp_path / "party").mkdir()
    for name in ("Cy [old]", "bo", "Ann", "party/Di"):
        (tmp_path / f"{name}.json").write_bytes(encode(star(name=name)))
    status, out, _ = run("check", "--json", *(word.format(here=tmp_path) for word in words))
    assert (status, [json.loads(line)["name"] for line in out.splitlines()]) == (0, names)


def test_a_wildcard_that_matches_nothing_says_so(run):
    assert run("export", "*.jsn", "-o", "all.pdf") == (2, "", "davegui: no file matches *.jsn\n")


@pytest.mark.skipif(sys.platform == "linux", reason="Linux may have no Chinese font")
def test_an_export_uses_the_systems_fonts(tmp_path):
    (tmp_path / "lin.json").write_bytes(encode(star(name="林明")))
    done = without_display("export", tmp_path / "lin.json", "-o", tmp_path / "lin.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    with pdfplumber.open(tmp_path / "lin.pdf") as pdf:
        assert "林明" in normalize("NFKC", pdf.pages[0].extract_text())


def test_a_name_that_the_terminal_cannot_show_is_escaped(cases):
    assert "\\u017baneta" in without_display("check", cases / "v1-character.json", PYTHONIOENCODING="ascii").stdout


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([*DAVEGUI, "odds", "3"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_a_command_quietly(run, monkeypatch):
    monkeypatch.setattr("davegui.cli.odds.run", lambda args: signal.default_int_handler(signal.SIGINT, None))
    assert run("odds", 3) == (130, "", "")


def test_the_version():
    assert without_display("--version").stdout == f"davegui {__version__}\n"


def test_a_markdown_sheet_defines_the_conditions_that_it_names(qapp, run, tmp_path):
    (tmp_path / "bo.json").write_bytes(encode(star(boons=(Boon("Thump", "A foe is Stunned."),))))
    run("export", "bo.json", "-o", "bo.md")
    assert "- **Stunned** Cannot act." in (tmp_path / "bo.md").read_text("utf-8")


def test_a_blank_sheet_refuses_a_layout_that_it_would_ignore(qapp, run):
    status, _, errors = run("export", "--blank", "--layout", "cards", "-o", "blank.pdf")
    assert (status, "has only one layout" in errors) == (2, True)


def test_importing_the_players_workbook_keeps_the_directors_notes(qapp, run, tmp_path):
    pact = Boon("Pact", "You owe.", id="pact", directors_notes="To the Eel.")
    (tmp_path / "eel.json").write_bytes(encode(replace(EMPTY, boons=(pact,))))
    assert run("export", "eel.json", "-o", "players.xlsx")[0] == 0
    assert read(tmp_path / "players.xlsx", load(tmp_path / "eel.json")).boons == (pact,)
