"""Input that is past a limit is refused clearly, within 2 seconds and 300 MB, in every format."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.limits import MAX_COLUMNS, MAX_ROWS
from davegui.storage.importing.sources import from_text

CASES = Path(__file__).parents[2] / "cases"
# Runs the command, and prints the processor time and the peak memory in kilobytes that the whole process took.
MEASURED = """
import re, sys, time
from davegui.cli import main
print(main(sys.argv[1:]), time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def rezipped(name, parts):
    """Return one of the cases with some of the files inside it replaced."""
    file = io.BytesIO()
    with zipfile.ZipFile(CASES / name) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for part in old.namelist():
            new.writestr(part, parts.get(part) or old.read(part))
    return file.getvalue()


def xlsx(rows, first_string="Name", after=""):
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet {space}><sheetData>{rows}</sheetData>{after}</worksheet>",
        "xl/sharedStrings.xml": f"<sst {space}><si><t>{first_string}</t></si></sst>",
    }
    return rezipped("hidden.xlsx", parts)


def ods(rows):
    content = zipfile.ZipFile(CASES / "far-cell.ods").read("content.xml").decode()
    start, end = content.index("<table:table-row"), content.index("</table:table>")
    return rezipped("far-cell.ods", {"content.xml": content[:start] + rows + content[end:]})


def ods_row(cells=1, times=1, text="x"):
    cell = f'<table:table-cell table:number-columns-repeated="{cells}"><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{times}">{cell}</table:table-row>'


STRING = '<c t="s"><v>0</v></c>'
NUMBER = "<c><v>1.5</v></c>"
ODS_NUMBER = '<table:table-cell office:value-type="float" office:value="1"><text:p>1</text:p></table:table-cell>'
TOO_BIG = {
    "short rows.csv": (lambda: b"Name,Text\n" + b"a,b\n" * 3_500_000, "100,000 lines"),
    "one row too many.csv": (lambda: b"Name,Stat\n" + b"Ox,Vigor\n" * (MAX_ROWS + 1), "20,000 rows"),
    "full rows.csv": (lambda: b"Name,Text\n" + (b"ab," * 51 + b"ab\n") * 30_000, "20,000 rows"),
    "one long line.csv": (lambda: b"Name,Text\n" + b"a," * 7_000_000, "cells"),
    "one long line.tsv": (lambda: b"Name\tText\n" + b'"\t' * 2_000_000, "columns"),
    "wide.csv": (lambda: b"Name,Text\n" + b"a," * MAX_COLUMNS + b"a", "52 columns"),
    "huge.csv": (lambda: b"Name,Text\n" + b"a" * 60_000_000, "bytes of text"),
    "emoji.csv": (lambda: ("Name,Text\r\n🎲," + ("a," + "b" * 500 + "\r\n") * 30_000).encode(), "20,000 rows"),
    "lined up.txt": (lambda: b"Name  Text\n" + b"a  " * 5_000_000, "cells"),
    "prose.txt": (
        lambda: b"".join(b"Trick %d\nYou can do it.\nAnd twice.\n\n" % n for n in range(24_000)),
        "20,000 rows",
    ),
    "records.txt": (lambda: b"Name: Ox\nText: You pull.\n" * 40_000, "20,000 rows"),
    "table.md": (lambda: b"|Name|Text|\n|-|-|\n" + b"|a|b|\n" * 90_000, "20,000 lines of Markdown"),
    "wide.md": (lambda: b"|Name" * 3_000_000, "52 columns"),
    "far-cell.ods": (lambda: (CASES / "far-cell.ods").read_bytes(), "cell AMJ90000 is filled"),
    "repeated rows.ods": (lambda: ods(ods_row(times=10**9)), "20,000 rows"),
    "repeated cells.ods": (lambda: ods(ods_row(cells=52, times=20_000)), "200,000 cells"),
    "repeated text.ods": (lambda: ods(ods_row(cells=10, times=10_000, text="x" * 100_000)), "letters"),
    "many rows.ods": (lambda: ods(ods_row() * 100_000), "20,000 rows"),
    "far cell.xlsx": (lambda: xlsx(f'<row r="1000000">{"<c/>" * 16_000}{STRING}</row>'), "is filled"),
    "full rows.xlsx": (lambda: xlsx(f"<row>{NUMBER * 52}</row>" * 20_001), "200,000 cells"),
    "most cells.xlsx": (lambda: xlsx(f"<row>{NUMBER * 9}</row>" * 21_000), "20,000 rows"),
    "repeated text.xlsx": (lambda: xlsx(f"<row>{STRING * 10}</row>" * 10_000, "x" * 100_000), "letters"),
    "merged.xlsx": (
        lambda: xlsx(f"<row>{STRING}</row>" * 10_000, after='<mergeCell ref="A1:A1000000"/>' * 100_000),
        "200,000 cells",
    ),
    "most strings.xlsx": (
        lambda: xlsx(f"<row>{STRING * 9}</row>" * 21_000, "a</t></si><si><t>" * 190_000),
        "20,000 rows",
    ),
    "most cells.ods": (lambda: ods(f"<table:table-row>{ODS_NUMBER * 9}</table:table-row>" * 21_000), "20,000 rows"),
    "bomb.xlsx": (lambda: xlsx(" " * 70_000_000), "once it is unpacked"),
    "huge.xls": (lambda: (CASES / "gear.xls").read_bytes() + bytes(3_000_000), "save it as .xlsx"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize("name", TOO_BIG)
def test_a_file_past_a_limit_is_refused_quickly_and_in_little_memory(tmp_path, name):
    make, cause = TOO_BIG[name]
    (tmp_path / name).write_bytes(make())
    command = [sys.executable, "-c", MEASURED, "import", tmp_path / name, "-o", tmp_path / "out.json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=CASES.parents[1], timeout=60)
    status, seconds, kilobytes = map(float, done.stdout.split())
    print(f"{name}: {seconds:.2f} s, {kilobytes / 1000:.0f} MB")  # for docs/speed.md
    assert (status, cause in done.stderr) == (2, True), done.stderr
    assert (seconds < 2, kilobytes < 300_000) == (True, True), (seconds, kilobytes)


def test_the_limits_themselves_are_allowed():
    rows = "Name,Stat" + ",x" * (MAX_COLUMNS - 2) + "\n" + "Ox,Vigor\n" * MAX_ROWS
    assert len(from_text(rows).listings[0].rows) == MAX_ROWS
    with pytest.raises(InvalidContent, match="over 20,000 rows"):
        from_text(rows + "Eel,Agility")
