"""The `affray` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs this process's command line, and gives its exit code."""
    # Python's own handler would wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["affray", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
