"""Makes a folder of downloads ready to publish: python3 release.py TAG FOLDER.

It writes their checksums there, and prints the release's notes, which are the changelog's section for that version.
"""

import hashlib
import re
import sys
from pathlib import Path

CHANGELOG = Path(__file__).resolve().parents[1] / "CHANGELOG.md"
SYSTEMS = ("linux-x86_64.tar.xz", "macos-arm64.dmg", "macos-x86_64.dmg", "windows-amd64-setup.exe")


def release_notes(changelog: str, version: str) -> str:
    """Return the changelog's section for that version."""
    section = re.search(rf"^## {re.escape(version)}(?: [^\n]*)?\n(.*?)(?=^## |\Z)", changelog, re.MULTILINE | re.DOTALL)
    if section is None:
        sys.exit(f"release.py: the changelog has no section for {version}")
    return section[1].strip()


def write_checksums(folder: Path, version: str) -> None:
    """Write SHA256SUMS.txt for the downloads of that version, or exit if a download is missing.

    Downloads are named after davegui.__version__, so a tag with a different version finds none.
    """
    lines = []
    for path in (folder / f"davegui-{version}-{system}" for system in SYSTEMS):
        if not path.exists():
            sys.exit(f"release.py: there is no {path.name}. Is the tag that of davegui.__version__?")
        lines.append(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n")
    (folder / "SHA256SUMS.txt").write_bytes("".join(lines).encode())


if __name__ == "__main__":
    version = sys.argv[1].removeprefix("v")
    write_checksums(Path(sys.argv[2]), version)
    sys.stdout.buffer.write(f"{release_notes(CHANGELOG.read_text('utf-8'), version)}\n".encode())
