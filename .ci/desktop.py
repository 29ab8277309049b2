"""Finding a window by its title and pressing keys in it: through xdotool on Linux, and through user32 on Windows."""

import ctypes
import re
import subprocess
import sys
import time

KEY_MS = 60


class X11:
    def _do(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], capture_output=True, text=True, timeout=30).stdout

    def focus(self, title: str) -> bool:
        found = self._do("search", "--onlyvisible", "--name", title).split()
        if found:
            self._do("windowfocus", "--sync", found[0])
        return bool(found)

    def press(self, *keys: str) -> None:
        self._do("key", "--delay", str(KEY_MS), *keys)


class Windows:
    CODES = (("ctrl", 0x11), ("Tab", 0x09), ("Return", 0x0D), ("Escape", 0x1B), ("Right", 0x27), ("F1", 0x70))
    KEY_UP = 2

    def __init__(self) -> None:
        self._user = ctypes.windll.user32

    def focus(self, title: str) -> bool:
        text = ctypes.create_unicode_buffer(256)
        window = 0
        while window := self._user.FindWindowExW(0, window, None, None):
            self._user.GetWindowTextW(window, text, len(text))
            if self._user.IsWindowVisible(window) and re.search(title, text.value):
                self._user.SetForegroundWindow(window)
                return self._user.GetForegroundWindow() == window
        return False

    def press(self, *keys: str) -> None:
        for chord in keys:
            codes = [dict(self.CODES).get(name) or ord(name.upper()) for name in chord.split("+")]
            for code in codes:
                self._user.keybd_event(code, 0, 0, 0)
            time.sleep(KEY_MS / 1000)
            for code in reversed(codes):
                self._user.keybd_event(code, 0, self.KEY_UP, 0)


desktop = Windows() if sys.platform == "win32" else X11()
