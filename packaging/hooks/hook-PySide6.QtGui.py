"""Replaces PyInstaller's hook, which takes every plugin, and with them GTK, QML and the network libraries."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# Each folder of plugins, and words that the names of the wanted ones contain.
WANTED = {
    "platforms": ("xcb", "wayland", "windows", "cocoa", "offscreen"),
    "platformthemes": ("xdgdesktopportal",),
    "platforminputcontexts": ("compose", "ibus"),
    "iconengines": ("svg",),
    "imageformats": ("jpeg", "svg", "gif", "webp", "macheif"),
    "wayland-decoration-client": ("bradient", "adwaita"),
    "wayland-shell-integration": ("xdg-shell",),
}


def wanted(source: str, folder: str) -> bool:
    if "plugins" not in Path(folder).parts:
        return True
    name = Path(source).name
    return "egl" not in name and any(word in name for word in WANTED.get(Path(folder).name, ()))


hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [binary for binary in binaries if wanted(*binary)]
