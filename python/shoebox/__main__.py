"""Runs the `shoebox` program that was installed or built with this package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    package = Path(__file__).absolute().parent
    # A wheel has its own; otherwise the package lies in a prefix or a build folder.
    for prefix in [package / "_runtime", *package.parents]:
        program = prefix / "bin" / "shoebox"
        if program.is_file() and (prefix / "share" / "shoebox").is_dir():
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec keeps that.
            os.execv(program, [str(program), *sys.argv[1:]])
    sys.exit("shoebox: the program is missing from this installation. Install Shoebox again.")


if __name__ == "__main__":
    main()
