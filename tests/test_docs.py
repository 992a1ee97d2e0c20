"""The manual's examples run, and its links lead somewhere."""

import csv
import re
import runpy
import shlex
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

import arena
from arena.campus.roster import parse_roster
from arena.competition.file import read_competition
from tests.support.bots import write
from tests.support.command import ROOT, arena_json, run_arena
from tests.support.hosting import Hosted
from tests.support.needs import needs_sandbox
from tests.support.waiting import wait_until

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


RULES, _, SEARCH = text_of("docs/authors/tutorial.md").partition("\n## 7. ")
STEPS, SEARCHING_STEPS = (
    [step for step in part.split("\n## ") if blocks(step, "python")] for part in (RULES, SEARCH)
)


@pytest.mark.parametrize("number", range(len(SEARCHING_STEPS)))
def test_each_searching_step_of_the_tutorial_beats_its_opponent_as_shown(tmp_path, number):
    """Both bots count nodes and have time to spare, so the machine's load changes no move."""
    run_arena(*shlex.split(blocks(SEARCH, "sh")[0])[1:], cwd=tmp_path)
    steps, bot = SEARCHING_STEPS[: number + 1], tmp_path / "searcher.py"
    write(bot, "\n\n".join([bot.read_text("utf-8"), *blocks("\n".join(steps), "python")]))
    [(score, games, opponent)] = re.findall(r"\*\*(\d+)\*\* of (\d+) against `(.+?)`", steps[-1])
    _, *words = shlex.split(*blocks(steps[-1], "sh"))
    winner, loser = arena_json(*words, cwd=tmp_path)["standings"]
    assert (loser["name"], winner["points"], winner["played"]) == (opponent, int(score), int(games))
    assert int(score) >= 2 / 3 * int(games)


@pytest.mark.parametrize("step", STEPS, ids=range(1, len(STEPS) + 1))
def test_each_tutorial_step_earns_the_score_shown(tmp_path, step):
    write(tmp_path / "mybot.py", *blocks(step, "python"))
    shown = re.findall(r"\*\*([\d.]+)\*\* of 100 against `([\w-]+)`", step)
    assert shown
    for score, opponent in shown:
        options = ("--games", 100, "--seed", 1, "--move-time", 60)
        rows = arena_json("match", "mybot.py", opponent, *options, cwd=tmp_path)["standings"]
        assert [row["points"] for row in rows if row["name"] == "mybot"] == [float(score)]


@needs_sandbox
def test_the_organisers_tutorial_gives_the_standings_shown(tmp_path):
    page = text_of("docs/organisers/tutorial.md")
    commands = [shlex.split(line)[1:] for line in "".join(blocks(page, "sh")).splitlines()]
    said = " ".join("".join(run_arena(*words, cwd=tmp_path).stdout for words in commands).split())
    [standings] = blocks(page, "text")
    for row in standings.splitlines():
        assert " ".join(row.split()) in said
    assert "ann" in (tmp_path / "standings.csv").read_text(encoding="utf-8-sig")
    assert (tmp_path / "game.html").exists()


@pytest.mark.parametrize("page", ["README.md", "docs/authors/reference/writing-a-bot.md"])
def test_a_pages_first_bot_plays_without_a_fault(tmp_path, page):
    record = arena.play(write(tmp_path / "mybot.py", blocks(text_of(page), "python")[0]), "random")
    assert record.result.reason == "completed"
    assert not any(move.invalid for move in record.moves)


def test_the_readmes_commands_run(tmp_path):
    readme = text_of("README.md")
    write(tmp_path / "mybot.py", blocks(readme, "python")[0])
    commands = re.findall(r"^scripts/run (.+)", "".join(blocks(readme, "sh")), re.MULTILINE)
    commands = [words for each in commands if (words := shlex.split(each, comments=True))]
    assert len(commands) >= 3
    for words in commands:
        assert run_arena(*words, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    "example", blocks(text_of("docs/authors/reference/python-api.md"), "python"), ids=[1, 2]
)
def test_the_api_examples_run(tmp_path, monkeypatch, capsys, example):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(write(tmp_path / "example.py", example))
    assert capsys.readouterr().out


def test_the_page_on_notebooks_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cells = blocks(text_of("docs/authors/how-to/notebooks.md"), "python")
    runpy.run_path(write(tmp_path / "cells.py", "\n".join(cells)), run_name="__main__")
    assert "Mistakes in 4 games" in capsys.readouterr().out


def test_the_pages_on_improving_a_bot_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "mybot.py", "from bots.safe_move import calculate_move\n")
    testing = text_of("docs/authors/how-to/testing.md")
    puzzles = text_of("docs/authors/reference/puzzles.md")
    openings = text_of("docs/authors/reference/openings.md")
    check = runpy.run_path(write(tmp_path / "check.py", *blocks(testing, "python")))
    check["test_it_takes_boxes_when_it_should"]()
    own_set = write(tmp_path / "set.jsonl", *blocks(puzzles, "json"))
    assert arena.take_puzzles("greedy", file=own_set).solved == 1
    example = runpy.run_path(write(tmp_path / "example.py", *blocks(openings, "python")))
    assert example["again"].result.reason == "completed"
    write(tmp_path / "mine.txt", *blocks(openings, "text"))
    match = ("match", "mybot.py", "greedy", "--openings", "mine.txt", "--games", 6)
    assert "3 openings" in run_arena(*match, cwd=tmp_path).stderr


def test_the_example_log_is_a_game(tmp_path):
    [record] = arena.read_log(
        write(tmp_path / "log", *blocks(text_of("docs/authors/reference/match-log.md"), "json"))
    )
    assert record.result.winner == 1


def test_the_example_config_is_a_tournament(tmp_path):
    write(
        tmp_path / "cup.toml", *blocks(text_of("docs/organisers/reference/tournaments.md"), "toml")
    )
    write(tmp_path / "submissions" / "ann.py")
    assert arena_json("tournament", "--config", "cup.toml", cwd=tmp_path)["games"] == 28


def test_the_example_competition_and_its_roster_are_read(tmp_path):
    page = text_of("docs/organisers/reference/competition-file.md")
    write(tmp_path / "roster.csv", *blocks(page, "csv"))
    settings = read_competition(write(tmp_path / "c.toml", *blocks(page, "toml")))
    teams = parse_roster(settings.roster.read_bytes(), "roster.csv")
    assert [team.name for team in teams] == ["Equipe-1", "Blue"]


def test_the_example_milestones_are_read(tmp_path):
    page = text_of("docs/organisers/reference/milestones.md")
    settings = read_competition(write(tmp_path / "c.toml", *blocks(page, "toml")))
    assert [(each.name, each.weight) for each in settings.milestones] == [("m1", 30), ("m2", 70)]


@needs_sandbox
def test_the_walk_through_a_term_runs(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "course", tmp_path / "course")
    file, server, links = folder / "term.toml", Hosted(folder, places_uploads=False), {}
    write(file, "seed = 1\n" + text_of(file).replace("[final]", "[final]\nseed = 1"))

    def pass_the_deadline():
        server.stop()
        write(
            file, text_of(file).replace("2099-03-01T17:00:00", now := f"{datetime.now(UTC):%FT%T}Z")
        )
        wait_until(lambda: f"{datetime.now(UTC):%FT%T}Z" > now)
        server.start()

    def as_student(address, path, body=None):
        method = "POST" if body else "GET"
        return server.request(method, f"/api/me/{path}", keys[address], json=body).json()

    with ExitStack() as stack:
        for command in "".join(
            blocks(text_of("docs/organisers/how-to/course.md"), "sh")
        ).splitlines():
            _, *words = shlex.split(command)
            if words[0] == "serve":
                server.options = words[1:]
                teams = stack.enter_context(server).admin("/invites", {})["teams"]
                keys = {each["email"]: each["token"] for team in teams for each in team["members"]}
                continue
            if words[:2] == ["submit", "blue"]:
                pass_the_deadline()
            if words[0] == "submit":
                teams = server.admin("/invites", {})["teams"]
                links = {f"{it['name'].upper()}_LINK": it["members"][0]["url"] for it in teams}
            if words[:2] == ["admin", "regrades"]:
                as_student("a@example.org", "regrades", {"mark": "Report", "question": "Tests?"})
            words = [links.get(word, word) for word in words]
            said = run_arena(*words, cwd=folder, env=server.environment).stdout
            if words[:2] == ["admin", "final"]:
                server.finished_tournament(re.findall(r"t\d+", said)[0])
        seen = {who: as_student(f"{who}@example.org", "marks")["milestones"] for who in "abc"}
    totals = {who: [(it["team"], it["total"]) for it in own] for who, own in seen.items()}
    assert totals == {
        "a": [("red", 29), ("red", 10)],
        "b": [("red", 29), ("blue", 0)],
        "c": [("blue", 5), ("blue", 0)],
    }
    assert seen["c"][0]["lines"][-1]["reason"] == "1 day late."
    grades = [row["Grade"] for row in csv.DictReader(text_of(folder / "filled.csv").splitlines())]
    assert list(map(float, grades)) == [29, 29, 5, 0, 0]
    assert "0071234" in text_of(folder / "invitations.csv")
    published = "".join(map(text_of, (folder / "site").rglob("*.html")))
    assert "red" in published and "Against greedy" not in published


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub("```.*?```", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_index_lists_every_page():
    listed = re.findall(r"\(([\w/-]+\.md)", text_of("docs/README.md"))
    assert {ROOT / "docs" / page for page in [*listed, "README.md"]} == set(PAGES[1:])


def test_no_command_has_single_quotes_which_cmd_exe_does_not_know():
    for file in (*PAGES, *(ROOT / "arena").rglob("*.py")):
        assert not re.findall(r"""pip install '\.|(?<!\()'(?:\w+=)?exec:[\w./ ]+'""", text_of(file))
