"""A server with two competitions from files, one of them with a roster and a deadline."""

import csv
import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.bots import FIRST_LINE, package, write
from tests.support.command import refusal, run_arena
from tests.support.hand_ins import zipped
from tests.support.hosted_course import ROSTER, Course
from tests.support.hosting import Hosted, playing
from tests.support.needs import needs_sandbox
from tests.support.stores import execute
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with Course(tmp_path_factory.mktemp("course")) as course:
        yield course


def test_each_competition_has_its_address_rules_and_games(course):
    assert course.get("/server") == course.request("GET", "/c/AI/api/server").json()
    assert "AI &lt;coursework&gt;" in course.request("GET", "/c/ai").text
    assert 'href="/c/open/games"' in course.request("GET", "/c/open/").text
    assert "Did you mean open?" in course.request("GET", "/c/opn/api/server").json()["message"]

    stranger = WireBot(course, path="/c/open/ws/bot")
    stranger.play("random")
    assert stranger.start["settings"]["dots"] == [3, 3]
    assert course.request("GET", f"/c/open/api/games/{stranger.game}").status_code == 200
    assert course.request("GET", f"/c/ai/api/games/{stranger.game}").status_code == 404
    assert stranger.game not in [game["id"] for game in course.get("/games")["games"]]
    assert stranger.again().answer["code"] == WireBot(course).answer["code"] == "not_offered"
    assert course.submit(stranger.name, stranger.token, FIRST_LINE).status_code == 401


def test_invitations_suit_a_mail_merge_and_members_are_for_the_organiser_alone(course):
    rows = list(csv.DictReader(course.arena("admin", "invites").splitlines()))
    assert [(row["team"], row["name"], row["id"]) for row in rows[2:]] == [
        ("red", "Ann Secret", "007"),
        ("red", "'=Bo", "008"),
    ]
    assert rows[2]["url"].startswith(f"{course.url}/c/ai/team#token=")
    assert len({row[column] for row in rows for column in ("url", "token")}) == 2 * len(rows)
    for path in ("/", "/bots/red", "/api/bots/red", "/api/bots/red/entry", "/api/admin/entrants"):
        assert "Secret" not in course.request("GET", path, course.tokens["red"]).text


def test_a_package_is_submitted_built_listed_fetched_and_chosen(course):
    files = {"bot.toml": 'name = "blue"\nbuild = "echo 5 > built.txt"', "data/weights": "1"}
    folder = package(course.folder / "mine", "assert open('built.txt').read()", files=files)
    link = f"{course.url}/c/ai/team#token={course.tokens['red']}"
    first = json.loads(course.arena("submit", "mine", link, "--json"))
    assert (first["team"], first["status"], first["plays"]) == ("red", "passed", True)

    write(folder / "bot.toml", 'build = "echo no compiler >&2; exit 3"')
    failed = course.arena("submit", "mine", course.url, status=1)  # the token is remembered
    assert "no compiler" in failed and "your entry is as it was" in failed
    second = course.hand_in("red", 2).json()
    entry = course.entry("red")
    assert [each["status"] for each in entry["uploads"][:3]] == ["passed", "failed", "passed"]
    assert entry["version"] == second["version"]

    token, choice = course.tokens["red"], {"version": first["version"]}
    assert course.request("POST", "/api/bots/red/entry", token, json=choice).status_code == 200
    assert course.request("GET", "/api/bots/red/source", token).content.startswith(b"PK")
    assert (
        course.request(
            "GET", f"/api/bots/blue/uploads/{first['id']}", course.tokens["blue"]
        ).status_code
        == 404
    )

    asked = {"opponent": "red", "opponent_version": second["version"], "games": 4}
    match = course.request("POST", "/api/bots/red/matches", token, json=asked).json()["id"]
    older = f"red@{second['version']}"
    assert course.finished_tournament(match)["versions"] == {
        "red": [first["version"]],
        older: [second["version"]],
    }
    games = course.get(f"/games?tournament={match}")["games"]
    assert sorted(sum(game["scores"]) for game in games if not game["rated"]) == [1, 1, 2, 2]
    assert "private" in course.request("GET", f"/api/games/{games[0]['id']}", token).text
    assert match not in [each["id"] for each in course.get("/tournaments")["tournaments"]]


def test_a_loose_file_takes_along_only_what_it_plays_with(course):
    write(course.folder / "desk" / "mybot.py", f"import helper\nopen('book.txt')\n{FIRST_LINE}")
    for name in ("helper.py", "book.txt", "diary.txt"):
        write(course.folder / "desk" / name, FIRST_LINE)
    done = run_arena(
        "submit", "desk/mybot.py", f"{course.url}/c/open", cwd=course.folder, env=course.environment
    )
    assert "Sending book.txt, helper.py, mybot.py" in done.stderr
    assert "It loads, and it is your entry" in done.stdout


def test_a_withheld_bot_cannot_be_handed_in(course):
    answer = course.submit("blue", course.tokens["blue"], "from bots.master import calculate_move")
    assert (answer.status_code, "withh" in answer.json()["message"]) == (422, True)


def test_an_upload_past_the_organisers_limit_is_refused(course):
    for body in (b"#" * (2**20 + 1), iter([b"#" * 2**19] * 3)):
        answer = course.submit("grey", course.tokens["grey"], body)
        assert (answer.status_code, "1 MB" in answer.json()["message"]) == (413, True)
    assert course.entry("grey")["uploads"] == []


def test_the_deadline_the_final_and_what_comes_after(tmp_path):
    with Course(tmp_path, places_uploads=True) as course:
        red = course.hand_in("red", 1).json()["version"]
        hold = "import time\nwhile time.time() < {}: time.sleep(0.1)\n"
        slow = zipped(
            {
                "bot.py": hold.format(datetime.now().timestamp() + 2) + FIRST_LINE,
                "bot.toml": 'name = "red"',
            }
        )
        blue = course.request(
            "PUT", "/api/bots/blue/source?wait=false", course.tokens["blue"], content=slow
        )
        assert blue.status_code == 202
        course.set_deadline(hours=0)
        passed = datetime.now(UTC) + timedelta(seconds=1)
        course.restart()
        wait_until(lambda: datetime.now(UTC) > passed)
        wait_until(lambda: course.entry("blue")["version"] == blue.json()["version"])
        late = course.hand_in("red", 2)
        assert (late.status_code, late.json()["code"]) == (403, "closed")

        assert "The deadline of grey is" in course.arena("admin", "extend", "grey", "2d")
        assert (
            course.submit("grey", course.tokens["grey"], "def calculate_move(:").status_code == 422
        )
        laptop = WireBot(course, "red", token=course.tokens["red"], version="laptop")
        laptop.send("queue")
        laptop.play()
        assert not course.get(f"/games?before={laptop.game + 1}&bot=red")["games"][0]["rated"]

        final = json.loads(course.arena("admin", "final", "--json"))
        assert "for want of a bot that can play: grey." in final["notes"][0]
        versions = {"red": [red], "blue": [blue.json()["version"]]}
        assert course.finished_tournament(final["id"])["versions"] == versions

        assert "grey: None of its uploads loads" in course.arena("admin", "download", "entries")
        course.arena("tournament", "entries", "--games", 1, "--boxes", "1x1", "--db", "own.db")
        [(plan,)] = execute(tmp_path / "own.db", "SELECT plan FROM tournaments")
        assert {bot["name"]: [bot["version"]] for bot in json.loads(plan)["bots"]} == versions
        assert course.arena("admin", "ladder").startswith("rank,name,version")

        for _ in range(2):
            course.arena("publish", "site")
            course.arena("backup", "copy.db")
        tokens = course.tokens
    pages = {page.name: page.read_text("utf-8") for page in (tmp_path / "site").iterdir()}
    assert f'href="games-{laptop.game}.html"' in "".join(pages.values())
    assert red in pages[f"tournaments-{final['id']}.html"]
    assert not [name for name, text in pages.items() if "private" in text or 'href="/' in text]

    (elsewhere := tmp_path / "elsewhere").mkdir()
    shutil.copy(tmp_path / "copy.db", elsewhere / "arena.db")
    with Hosted(elsewhere, ARENA_ADMIN_SECRET="") as restored:
        assert {t["name"]: t["token"] for t in restored.admin("/invites", {})["teams"]} == tokens
        assert restored.submit("red", tokens["red"], FIRST_LINE).json()["code"] == "closed"
        assert (elsewhere / "arena.db-files" / "ai" / "roster.csv").read_text() == ROSTER


def test_a_tournament_holds_when_paused_and_waits_for_its_entrants_after_a_restart(tmp_path):
    with Hosted(tmp_path, "--boxes", "1x1", "--move-time", "60s", "--absent-time", "1ms") as server:
        bot = WireBot(server)
        number = server.admin("/tournaments", {"bots": [bot.name, "random"], "games": 3})["id"]
        bot.begin()
        server.admin(f"/tournaments/{number}/pause", {})
        bot.finish()
        bot.play("greedy")
        assert bot.start["opponent"] == "greedy"
        server.admin(f"/tournaments/{number}/resume", {})
        bot.begin()
        server.kill()
        server.start()
        wait_until(lambda: server.get(f"/tournaments/{number}")["waiting_for"] == [bot.name])
        WireBot(server).play("random")  # so the scheduler has had its turns
        assert server.get(f"/tournaments/{number}")["games"] == 1
        with playing(bot.again()):
            rows = server.finished_tournament(number)["standings"]
        assert [(row["played"], row["forfeits"]) for row in rows] == [(3, {})] * 2


def test_an_upload_takes_over_from_a_lost_connection_and_a_banned_team_forfeits(tmp_path):
    with Hosted(tmp_path, "--boxes", "1x1", "--move-time", "60s", "--absent-time", "1ms") as server:
        bot, cheat = WireBot(server, version="laptop"), WireBot(server)
        number = server.admin("/tournaments", {"bots": [bot.name, "random"], "games": 3})["id"]
        bot.begin()
        uploaded = server.submit(bot.name, bot.token, FIRST_LINE).json()["version"]
        server.admin(f"/tournaments/{number}/pause", {})
        bot.finish()
        bot.socket.close()
        wait_until(lambda: server.get("/health")["bots"] == 1)
        server.admin(f"/tournaments/{number}/resume", {})
        finished = server.finished_tournament(number)
        assert set(finished["versions"][bot.name]) == {"laptop", uploaded}
        assert not any(row["forfeits"] for row in finished["standings"])

        number = server.admin("/tournaments", {"bots": [cheat.name, "random"], "games": 2})["id"]
        cheat.begin()
        server.admin(f"/entrants/{cheat.name}/ban", {})
        assert server.finished_tournament(number)["standings"][1]["forfeits"] == {"absent": 2}


def test_a_check_that_a_killed_server_had_begun_counts_against_nobody(tmp_path):
    with Course(tmp_path) as course:
        version = course.hand_in("red", 1).json()["version"]
        course.kill()
        execute(tmp_path / "arena.db", "UPDATE versions SET status = 'queued'")
        execute(tmp_path / "arena.db", "DELETE FROM entries")
        course.start()
        wait_until(lambda: course.entry("red")["version"] == version)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serve", "course.toml", "--boxes", "3x3"], "set in the file"),
        (["serve", "course.toml", "course.toml", "--port", 0, "--db", "x.db"], "both called ai"),
        (["backup", "copy.db", "--db", "none.db"], "There is no store"),
        (["backup", "roster.csv"], "is no backup"),
        (["backup", "arena.db"], "the store itself"),
        (["publish", "."], "is not empty"),
        (["admin", "download", "."], "is not empty"),
        (["admin", "extend", "red", "soon"], "like 48h"),
        (["admin", "final", "--competition", "ai"], "A final needs two entries"),
        (["admin", "roster", "roster.csv", "--competition", "open"], "open to all"),
    ],
)
def test_a_mistake_gets_one_line(course, arguments, message):
    assert message in refusal(*arguments, cwd=course.folder, env=course.environment)
