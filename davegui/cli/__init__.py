"""The command line. Each command imports only what it needs, so those that do not draw start without Qt."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence

from davegui.cli.arguments import make_parser
from davegui.cli.input_files import expand_wildcards, print_error
from davegui.qt_import import import_qt
from davegui.rules.basics.values import Refused
from davegui.storage.errors import FileError

COMMANDS = ("open", "export", "import", "merge", "check", "random", "odds", "forecast")
# The statuses that a shell reports for a program that Ctrl+C stopped, and for one whose output pipe was closed.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    _set_encodings()
    try:
        args = make_parser().parse_args(_with_command(words))
        if "files" in args:
            args.files = [path for pattern in args.files for path in expand_wildcards(pattern)]
        status = _run(args)
        print(end="", flush=True)
    except (FileError, Refused) as error:
        print_error(error)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:  # Windows raises EINVAL
            raise
        # The pipe was closed, as in `davegui check *.json | head`. Python flushes again at exit, so send that output to
        # the null device.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def _set_encodings() -> None:
    # Windows gives a pipe or a file the code page of its region, which lacks most of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")  # for letters that a terminal lacks


def _with_command(words: list[str]) -> list[str]:
    """Insert "open" if no command is given. A plain word that names no file is refused as a mistyped command."""
    if words and words[0] in (*COMMANDS, "-h", "--help", "--version"):
        return words
    if words and words[0].isalpha() and not os.path.lexists(words[0]):
        raise Refused(f"{words[0]} is neither a file nor a command; the commands are {', '.join(COMMANDS)}")
    return ["open", *words]


def _open(args: argparse.Namespace) -> int:
    from davegui.storage.single_instance import hand_over_or_lock

    with hand_over_or_lock(args.files) as was_handed_over:
        if was_handed_over:
            print("davegui is already running, so its window was used.")
            return 0
        import_qt()
        from davegui.views.shell.app import run

        return run(args.files)


def _run(args: argparse.Namespace) -> int:
    match args.command:
        case "export":
            from davegui.cli.export import run
        case "import":
            from davegui.cli.importing import run
        case "merge":
            from davegui.cli.merge import run
        case "check":
            from davegui.cli.check import run
        case "random":
            from davegui.cli.random import run
        case "odds":
            from davegui.cli.odds import run
        case "forecast":
            from davegui.cli.forecast import run
        case _:
            return _open(args)
    return run(args)
