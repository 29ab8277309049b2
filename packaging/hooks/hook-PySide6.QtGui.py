"""Replaces PyInstaller's own hook, which bundles every Qt plugin, and with them GTK, QML and the network libraries."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# Each folder of plugins, and words that the names of the wanted ones contain.
WANTED = {
    "platforms": ("xcb", "wayland.", "wayland-generic", "windows", "cocoa", "offscreen"),
    "platformthemes": ("xdgdesktopportal",),
    "platforminputcontexts": ("compose", "ibus"),
    "iconengines": ("svg",),
    "imageformats": ("jpeg", "svg", "gif", "webp", "macheif"),
    "wayland-decoration-client": ("bradient", "adwaita"),
    # Without it Qt draws no title bar, and GNOME and weston leave that to each program.
    "wayland-graphics-integration-client": ("wayland-egl",),
    "wayland-shell-integration": ("xdg-shell",),
}


def is_wanted(source: str, folder: str) -> bool:
    """Return whether to bundle this binary: every library is bundled, but only the plugins listed in WANTED."""
    if "plugins" not in Path(folder).parts:
        return True
    return any(word in Path(source).name for word in WANTED.get(Path(folder).name, ()))


hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [binary for binary in binaries if is_wanted(*binary)]
