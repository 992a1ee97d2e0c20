"""`python -m arena` is `arena`."""

import sys

# `-m` puts the working folder first, where somebody's random.py would shadow the real one.
if not sys.flags.safe_path:
    sys.path.append(sys.path.pop(0))

from arena.cli.main import main

main()
