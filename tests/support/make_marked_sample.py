"""Write a sample of a store with marks and analyses, by running a release's `arena` command.

    .venv/bin/python -m tests.support.make_marked_sample PATH/TO/arena FOLDER

The release opens release 1's sample, which has one analysis, analyses another game, and marks a
class of two. It then copies the store to PostgreSQL, which `postgres.sql` is the dump of.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.command import ROOT
from tests.support.postgres import Postgres, programs

FILES = {
    "red.py": "from bots.greedy import calculate_move\n",
    "blue.py": "from bots.random_move import calculate_move\n",
    "competition.toml": """\
name = "marked"
boxes = "2x2"
move-time = "60s"
seed = 1
withhold = []
final = { games = 2 }
marks = [
    { title = "Beats random", opponent = "random", games = 4, score = 0.5, points = 20 },
    { title = "Standing", final = true, points = 10 },
]
""",
}
GRADE = ("grade", "competition.toml", "red.py", "blue.py", "--no-sandbox")


def main(arena, target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:

        def run(*words):
            return subprocess.check_output(list(map(str, words)), cwd=scratch, text=True)

        shutil.copy(ROOT / "tests" / "data" / "release-1" / "arena.db", scratch)
        for name, text in FILES.items():
            for folder in (scratch, target):
                Path(folder, name).write_text(text, encoding="utf-8")
        expected = {
            "analysis": json.loads(run(arena, "analyze", 1, "--json")),
            "marks": json.loads(run(arena, *GRADE, "--json")),
        }
        run(arena, "copy", "arena.db", url := postgres.new_database())
        dump = run(programs() / "pg_dump", "--rows-per-insert=100", "--no-owner", url)
        shutil.copy(Path(scratch, "arena.db"), target)
    lines = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    (target / "postgres.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (target / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute())
