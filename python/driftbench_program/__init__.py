"""The program in the wheel. It stands apart, so that the command line never waits for pandas."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def path() -> str:
    """Return the program: the one that DRIFTBENCH_PROGRAM names, or else the wheel's."""
    name = "driftbench.exe" if os.name == "nt" else "driftbench"
    return os.environ.get("DRIFTBENCH_PROGRAM") or str(Path(__file__).with_name(name))


def main() -> None:
    """Be the command `driftbench`."""
    command = [path(), *sys.argv[1:]]
    if os.name == "nt":  # where exec would not wait
        signal.signal(signal.SIGINT, lambda *_: None)  # the program hears it too
        sys.exit(subprocess.call(command))
    os.execvp(command[0], command)
