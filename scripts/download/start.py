"""The one program in the Windows download. It is the game, or one of the game's children."""

import ctypes
import importlib
import sys

from voicegame.base.child import BUNDLED_CHILD


def _has_its_own_window() -> bool:
    """Then it was opened from Explorer, and the window will close with it."""
    processes = (ctypes.c_uint32 * 2)()
    return (
        sys.platform == "win32" and ctypes.windll.kernel32.GetConsoleProcessList(processes, 2) == 1
    )


def _start() -> int:
    if sys.argv[1:2] == [BUNDLED_CHILD]:
        module, sys.argv[1:] = sys.argv[2], sys.argv[3:]
        importlib.import_module(module).main()
        return 0
    from voicegame.cli.launch import main

    status = main()
    if status in (1, 2) and not sys.argv[1:] and _has_its_own_window():
        input("Press Enter to close.")
    return status


sys.exit(_start())
