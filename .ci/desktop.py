"""Finds a window by its title and presses keys in it, through xdotool on Linux and through user32 on Windows."""

import ctypes
import re
import subprocess
import sys
import time

KEY_DELAY_MS = 60


class X11:
    """A Linux desktop, controlled through xdotool."""

    def _xdotool(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], capture_output=True, text=True, timeout=30).stdout

    def focus(self, title: str) -> bool:
        """Focus the first visible window whose title matches the pattern, and return whether there was one."""
        found = self._xdotool("search", "--onlyvisible", "--name", title).split()
        if found:
            self._xdotool("windowfocus", "--sync", found[0])
        return bool(found)

    def press(self, *keys: str) -> None:
        """Press each key combination in turn, such as "ctrl+s"."""
        self._xdotool("key", "--delay", str(KEY_DELAY_MS), *keys)


class Windows:
    """A Windows desktop, controlled through user32."""

    CODES = (("ctrl", 0x11), ("Tab", 0x09), ("Return", 0x0D), ("Escape", 0x1B), ("Right", 0x27), ("F1", 0x70))
    KEY_UP = 2

    def __init__(self) -> None:
        self._user32 = ctypes.windll.user32

    def focus(self, title: str) -> bool:
        """Focus the first visible window whose title matches the pattern, and return whether that worked."""
        text = ctypes.create_unicode_buffer(256)
        window = 0
        while window := self._user32.FindWindowExW(0, window, None, None):
            self._user32.GetWindowTextW(window, text, len(text))
            if self._user32.IsWindowVisible(window) and re.search(title, text.value):
                self._user32.SetForegroundWindow(window)
                return self._user32.GetForegroundWindow() == window
        return False

    def press(self, *keys: str) -> None:
        """Press each key combination in turn, such as "ctrl+s"."""
        for chord in keys:
            codes = [dict(self.CODES).get(name) or ord(name.upper()) for name in chord.split("+")]
            for code in codes:
                self._user32.keybd_event(code, 0, 0, 0)
            time.sleep(KEY_DELAY_MS / 1000)
            for code in reversed(codes):
                self._user32.keybd_event(code, 0, self.KEY_UP, 0)


desktop = Windows() if sys.platform == "win32" else X11()
