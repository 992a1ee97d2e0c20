"""A small process that outlives the arena just long enough to end the bots that it left behind.

It reads `+PID` and `-PID` lines. Its input ends when the arena does, even by `kill -9`.
"""

import sys


def folder_prefix(tag_prefix: str) -> str:
    """For the temporary folders that should go when these bots do."""
    return f"dots-arena-{tag_prefix.rstrip(':')}-"


def main(tag_prefix: str) -> None:
    leaders: set[int] = set()
    for line in sys.stdin:
        if line.startswith("+"):
            leaders.add(int(line[1:]))
        else:
            leaders.discard(int(line[1:]))
    # Imported late, so that the reaper costs next to nothing while games are on.
    import shutil
    import tempfile
    from pathlib import Path

    from arena.runner.process_tree import end_process_trees

    end_process_trees(leaders, tag_prefix)
    for folder in Path(tempfile.gettempdir()).glob(f"{folder_prefix(tag_prefix)}*"):
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
