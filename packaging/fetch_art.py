"""Copy icons from game-icons.net into resources/art, and credit their artists.

    python packaging/fetch_art.py dragon-head wolf-howl

The icons come from the npm package @iconify-json/game-icons, so npm must be installed. Their licence asks for the
artist's name, so only the icons in art_artists.tsv can be fetched. With no names, only the credits are written again.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ART = HERE.parent / "resources" / "art"
PACKAGE = "@iconify-json/game-icons@1.2.4"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{}</svg>\n'
NOTICE = """The art is from https://game-icons.net, drawn in other colours and without its background.
It is used under the Creative Commons Attribution 3.0 licence: https://creativecommons.org/licenses/by/3.0/
Where two artists have an icon of the same name, both are credited.
"""


def read_artists() -> dict[str, list[str]]:
    """Return the artists of each icon."""
    rows = (line.split("\t") for line in (HERE / "art_artists.tsv").read_text(encoding="utf-8").splitlines()[1:])
    return {icon: artists.split(" or ") for icon, artists in rows}


def download_icons() -> dict[str, dict[str, str]]:
    """Return every icon of the npm package, by name."""
    npm = shutil.which("npm") or sys.exit("npm is not installed, and the icons are fetched with it.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", "--silent", PACKAGE], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return json.load(archive.extractfile("package/icons.json"))["icons"]


def credits_text() -> str:
    """Return the notice that lists each artist with the shipped icons that they made."""
    artists = read_artists()
    icons_by_artist: dict[str, list[str]] = {}
    for icon in sorted(path.stem for path in ART.glob("*.svg")):
        for artist in artists[icon]:
            icons_by_artist.setdefault(artist, []).append(icon)
    lists = (f"\nIcons made by {artist}:\n{', '.join(icons)}\n" for artist, icons in sorted(icons_by_artist.items()))
    return NOTICE + "".join(lists)


def main(names: list[str]) -> None:
    if unknown := sorted(set(names) - set(read_artists())):
        sys.exit(f"These names are not in art_artists.tsv, so their artists are not known: {', '.join(unknown)}")
    icons = download_icons() if names else {}
    for name in names:
        (ART / f"{name}.svg").write_text(SVG.format(icons[name]["body"]), encoding="utf-8", newline="\n")
    (HERE / "notices" / "art.txt").write_text(credits_text(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
