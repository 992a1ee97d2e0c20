"""The marks of a course that a real server hosts."""

import json

from tests.support.bots import FIRST_LINE, write
from tests.support.command import run_arena
from tests.support.hand_ins import pasted
from tests.support.hosted_course import Course
from tests.support.hosting import Hosted
from tests.support.needs import needs_sandbox
from tests.support.stores import execute

pytestmark = needs_sandbox


def test_the_uploads_are_marked_with_the_servers_final_while_half_its_versions_stand(tmp_path):
    with Course(tmp_path) as course:
        file = tmp_path / "course.toml"
        standing = '[[marks]]\ntitle = "Standing"\nfinal = true\npoints = 10\n'
        write(file, file.read_text().replace('["master"]', '["greedy"]') + standing)
        course.restart()
        copied = course.submit(
            "grey", course.tokens["grey"], "from bots.greedy import *\n" + FIRST_LINE
        )
        assert "withh" in copied.text
        versions = [course.hand_in(team, 1).json()["version"] for team in ("blue", "red")]
        final = course.admin("/final", {})["id"]
        course.finished_tournament(final)

        blue, grey, red = json.loads(course.arena("grade", "course.toml", "--json"))["teams"]
        assert [blue["version"], red["version"]] == versions
        assert (red["tournaments"], blue["total"] + red["total"]) == ({"Standing": [final]}, 10)
        assert "007" in [member["id"] for member in red["members"]]
        assert "may still hand in" in red["problem"]
        assert grey["total"] == 0 and "None of its uploads loads" in grey["problem"]

        course.arena("admin", "download", "entries")
        downloaded = json.loads(course.arena("grade", "course.toml", "entries", "--json"))["teams"]
        assert downloaded[0]["tournaments"] == {"Standing": [final]}

        course.hand_in("red", 2)
        done = run_arena("grade", "course.toml", "--json", cwd=tmp_path)
        assert json.loads(done.stdout)["teams"][0]["tournaments"] == {"Standing": [final]}
        course.hand_in("blue", 2)
        done = run_arena("grade", "course.toml", "--json", cwd=tmp_path)
        assert "Most teams had other bots" in done.stderr
        [own] = json.loads(done.stdout)["teams"][0]["tournaments"]["Standing"]
        assert own != final
        assert course.request("GET", f"/api/tournaments/{own}").status_code == 404


def test_a_pasted_house_bot_is_on_the_receipt_and_out_of_the_final_until_it_is_cleared(tmp_path):
    with Course(tmp_path) as course:
        file = tmp_path / "course.toml"
        standing = '[[marks]]\ntitle = "Standing"\nfinal = true\npoints = 10\n'
        write(file, file.read_text().replace('withhold = ["master"]', "") + standing)
        course.restart()
        write(tmp_path / "mine.py", pasted("chain-analysis") + "idle = 0\n")
        said = course.arena("submit", "mine.py", f"{course.url}/team#token={course.tokens['grey']}")
        assert "100% of its code is that of the house bot chain-analysis" in said
        assert not any(course.hand_in(team, 1).json()["held"] for team in ("blue", "red"))

        execute(tmp_path / "arena.db", "UPDATE versions SET copies = NULL")  # as from release 2
        course.restart()
        final = course.admin("/final", {})
        assert "until `arena admin clear`: grey." in final["notes"][0]
        assert course.finished_tournament(final["id"])["bots"] == 2
        blue, grey, _ = json.loads(course.arena("grade", "course.toml", "--json"))["teams"]
        assert (grey["held"], grey["total"]) == (True, 0)
        assert blue["tournaments"] == {"Standing": [final["id"]]}
        assert course.admin("/entrants")["held"] == ["grey"]

        assert "of grey is cleared" in course.arena("admin", "clear", "grey")
        assert "entrants/grey/clear" in course.arena("admin", "log")
        [receipt] = course.entry("grey")["uploads"]
        assert (receipt["held"], receipt["copies"][0]["bot"]) == (False, "chain-analysis")
        _, grey, _ = json.loads(course.arena("grade", "course.toml", "--json"))["teams"]
        assert "the teams of the final afterwards" in grey["evidence"]["Standing"]
        assert course.admin("/entrants/grey/clear", {"undo": True})["held"]


def test_a_site_that_shows_the_whole_store_shows_nothing_that_was_played_for_marks(tmp_path):
    mark = 'marks = [{ title = "M", opponent = "random", games = 2, points = 1 }]'
    write(tmp_path / "c.toml", f'name = "ai"\nboxes = "1x1"\nmove-time = "60s"\n{mark}')
    run_arena("grade", "c.toml", "greedy", cwd=tmp_path)
    run_arena("match", "greedy", "random", "--games", 1, "--boxes", "1x1", cwd=tmp_path)
    with Hosted(tmp_path) as server:
        shown = [game for game in server.get("/games")["games"] if not game["hosted"]]
        assert [game["id"] for game in shown] == [3]
        assert [each["id"] for each in server.get("/tournaments")["tournaments"]] == ["t2"]
        for path in ("/api/games/1", "/games/1", "/api/tournaments/t1", "/tournaments/t1"):
            assert server.request("GET", path).status_code == 404
