"""The `gpudistance` command: the one that the package holds, or else one that is installed beside it."""

import locale
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

from . import _engine

_LACK = (
    "this gpudistance package was built without ITK, so it has no command line and cannot read files; install the "
    "wheel that scripts/build-wheel.sh makes, or build the command with CMake and put it on the PATH "
    "(see docs/installing.md)"
)


def _run_own(arguments: list[str]) -> int:
    # Python has taken over these signals, and would never hear of them while the program runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "win32":
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")  # The C library then takes file names as Python encodes them.
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    return _engine.run_program([os.fsencode(argument) for argument in arguments])


def _run_other(arguments: list[str]) -> int:
    """Runs the first `gpudistance` on the PATH.

    That may be this package's own script, which searches again. So it gets only the rest of the PATH.
    """
    folders = os.get_exec_path()
    for at, folder in enumerate(folders):
        program = Path(folder, "gpudistance" + sysconfig.get_config_var("EXE"))
        if program.is_absolute() and program.is_file() and os.access(program, os.X_OK):
            environment = {**os.environ, "PATH": os.pathsep.join(folders[at + 1 :])}
            if sys.platform == "win32":
                return subprocess.call([program, *arguments], env=environment)
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            os.execve(program, [str(program), *arguments], environment)
    print(f"gpudistance: error: {_LACK}", file=sys.stderr)
    return 1


def main() -> int:
    return (_run_own if hasattr(_engine, "run_program") else _run_other)(sys.argv[1:])
