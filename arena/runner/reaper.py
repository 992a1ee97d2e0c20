"""A small process that outlives the arena just long enough to end the bots that it left behind.

It reads `+PID` and `-PID` lines. Its input ends when the arena does, even by `kill -9`.
"""

import sys

from arena.runner.process_tree import end_process_trees, find_process


def main(tag_prefix: str) -> None:
    leaders = {}
    for line in sys.stdin:
        pid = int(line[1:])
        if line.startswith("+"):
            leaders[pid] = find_process(pid)
        else:
            leaders.pop(pid, None)
    end_process_trees(leaders.values(), tag_prefix)


if __name__ == "__main__":
    main(sys.argv[1])
