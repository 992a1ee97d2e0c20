"""Make the sample of a hosted course: a roster, a latecomer, uploads, an extension and marks.

    python -m tests.support.make_course_sample RELEASE/.venv/bin/arena tests/data/course-release-2

The store names the folder that it was served in, so that is a plain one.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted
from tests.support.roster import COURSE, sheet
from tests.support.server import SECRET

ROWS = "Équipe 7,Ann Lee,007,ann@u.example", "Équipe 7,Bo Berg,,", "blue,Cy,009,", ",Di,010,"


def make(arena, sample):
    (folder := Path("/tmp/course")).mkdir()
    write(folder / "course.toml", COURSE)
    write(folder / "roster.csv", sheet(*ROWS))
    server = Hosted(folder, "course.toml", XDG_CACHE_HOME=str(folder / "cache"))
    server.command = [arena]
    with server:
        late = server.request("PUT", "/api/admin/roster", SECRET, content=sheet("late,Ed,011,"))
        late.raise_for_status()
        tokens = {each["name"]: each["token"] for each in server.admin("/invites", {})["teams"]}
        for team in sorted(tokens.keys() - {"blue"}):
            server.submit(team, tokens[team], f"{FIRST_LINE}# {team}\n").raise_for_status()
        server.admin("/entrants/blue/extend", {"until": "2099-02-01T12:00:00Z"})
        teams = server.admin("/entrants")["entrants"]
    subprocess.run([arena, "grade", "course.toml"], cwd=folder, env=server.environment, check=True)
    sample.mkdir()
    with closing(sqlite3.connect(folder / "arena.db")) as store:
        store.execute("VACUUM INTO ?", [str(sample / "arena.db")])
    for name in ("course.toml", "roster.csv"):
        shutil.copy(folder / name, sample)
    kept = [{key: each[key] for key in ("name", "upload", "members")} for each in teams]
    write(sample / "expected.json", json.dumps({"tokens": tokens, "teams": kept}))
    shutil.rmtree(folder)


if __name__ == "__main__":
    make(sys.argv[1], Path(sys.argv[2]))
