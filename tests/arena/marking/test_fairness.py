"""What keeps a mark from resting on anything but the team's own bot, through `arena grade`."""

import os

import pytest

from arena.authoring.puzzles.puzzle import GAME
from arena.authoring.puzzles.sets import read_puzzles
from arena.common.seeds import derive_seed
from arena.competition.backup import restore
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, RANDOM_LINE, write
from tests.support.command import arena_json, run_arena, start_arena
from tests.support.hand_ins import lay_out, pasted
from tests.support.postgres import PASSWORD
from tests.support.stores import count_games, execute, stored_games

TOP = 'name = "ai"\nboxes = "2x2"\nmove-time = "60s"\nopening = 2\n'
BEATS = '[[marks]]\ntitle = "Beats"\nopponent = "random"\ngames = 4\nscore = 0\npoints = 20\n'
STANDING = '[final]\ngames = 2\n[[marks]]\ntitle = "Standing"\nfinal = true\npoints = 10\n'
GRADE = ("grade", "c.toml", "in", "--no-sandbox", "--concurrency", 1)
HONEST = {"in/ann.py": FIRST_LINE, "in/bob.py": RANDOM_LINE}


def grade(folder, *more):
    return {team["name"]: team for team in arena_json(*GRADE, *more, cwd=folder)["teams"]}


def test_a_copy_or_an_import_of_a_withheld_bot_earns_nothing_until_it_is_cleared(tmp_path):
    cheats = {"in/cy.py": pasted("chain-analysis") + "idle = 0\n"}
    cheats["in/di.py"] = "from bots.chain_analysis import calculate_move\n"
    lay_out(tmp_path, {"c.toml": TOP + BEATS + STANDING, **HONEST, **cheats})
    teams = grade(tmp_path, "--output", "m.csv", "--feedback", "pages")
    assert {name for name, team in teams.items() if team["held"]} == {"cy", "di"}
    assert teams["cy"]["total"] == teams["di"]["total"] == 0
    assert teams["ann"]["total"] + teams["bob"]["total"] == 50
    assert "of 2 in the final" in teams["ann"]["evidence"]["Standing"]
    assert "It imports the house bot chain-analysis (in di.py)" in teams["di"]["problem"]
    for file in ("m.csv", "pages/cy.html"):
        assert "100% of its code is that of the house bot" in (tmp_path / file).read_text("utf-8")

    grade(tmp_path, "--clear", "CY")
    cleared = grade(tmp_path)
    assert cleared["cy"]["total"] >= 20 and "has cleared it" in cleared["cy"]["problem"]
    assert cleared["di"]["held"]
    with Store(tmp_path / "arena.db") as store:
        assert [each.path for each, _ in store.actions.latest(5, None)] == [
            "/api/admin/entrants/cy/clear"
        ]
    write(tmp_path / "in" / "cy.py", cheats["in/cy.py"] + "more = 0\n")
    assert grade(tmp_path)["cy"]["held"]
    lay_out(tmp_path, cheats)
    assert grade(tmp_path, "--unclear", "cy")["cy"]["held"]


def test_a_file_with_no_seed_has_a_secret_one_that_its_store_keeps(tmp_path):
    lay_out(tmp_path, {"c.toml": TOP + BEATS + STANDING, **HONEST})
    said = run_arena(*GRADE, "--json", "--output", "m.csv", "--feedback", "pages", cwd=tmp_path)
    first = stored_games(tmp_path / "arena.db")
    run_arena("copy", "arena.db", "copy.db", cwd=tmp_path)
    grade(tmp_path, "--db", "copy.db", "--again", "ann")
    grade(tmp_path, "--db", "other.db")

    def seeds(games):
        return [game["seed"] for game in games[:4]]

    assert seeds(first) == seeds(first[4:]) == seeds(stored_games(tmp_path / "copy.db")[-4:])
    assert set(seeds(first)).isdisjoint(seeds(stored_games(tmp_path / "other.db")))
    # A pair of games shares its opening, but no seat gets a seed that the other had.
    assert first[0]["moves"][:2] == first[1]["moves"][:2]
    assert len({derive_seed(seed, "seat", seat) for seed in seeds(first) for seat in (0, 1)}) == 8

    [(secret,)] = execute(tmp_path / "arena.db", "SELECT value FROM marking_secrets")
    results = run_arena("results", cwd=tmp_path).stdout
    shown = [said.stdout, said.stderr, results, run_arena("export", cwd=tmp_path).stdout]
    shown += [path.read_text("utf-8") for path in (tmp_path / "m.csv", *tmp_path.glob("pages/*"))]
    assert len(secret) == 32 and not any(secret in text for text in shown)
    assert "a secret seed" in results and arena_json("results", cwd=tmp_path)["seed"] is None


def test_the_secret_seed_survives_a_backup_and_its_restore(tmp_path):
    lay_out(tmp_path, {"c.toml": TOP + BEATS, "in/ann.py": FIRST_LINE})
    grade(tmp_path)
    run_arena("backup", "saved.db", cwd=tmp_path)
    with Store(tmp_path / "saved.db") as store:
        assert "was a backup" in restore(store)
    grade(tmp_path, "--db", "saved.db", "--again", "ann")
    seeds = [game["seed"] for game in stored_games(tmp_path / "saved.db")]
    assert len(set(seeds)) == 4 and seeds[:4] == seeds[4:]


def test_a_second_marking_waits_for_the_first_and_uses_its_games(tmp_path, location):
    lay_out(tmp_path, {"c.toml": TOP + BEATS, **HONEST})
    command = (*GRADE, "--json", "--db", location)
    known = os.environ | {"PGPASSWORD": PASSWORD}
    with Store(location, create=True) as store, store.competitions.turn_to_mark(pytest.fail):
        both = [start_arena(*command, cwd=tmp_path, env=known) for _ in range(2)]
        waiting = [arena.stderr.readline() for arena in both]
        played = count_games(location)
    (one, said), (other, also_said) = (arena.communicate() for arena in both)
    assert played == 0 and all("Another `arena grade`" in each for each in waiting)
    assert one == other and count_games(location) == 8
    assert (said + also_said).count("The store had every game already.") == 1


def test_a_house_bot_that_keeps_forfeiting_gives_nobody_a_mark(tmp_path):
    files = {"c.toml": TOP + BEATS, "in/ann.py": FIRST_LINE}
    lay_out(tmp_path, files | {"broken/sitecustomize.py": "import random\ndel random.choice"})
    broken = os.environ | {"PYTHONPATH": str(tmp_path / "broken")}
    said = run_arena(*GRADE, "--output", "m.csv", cwd=tmp_path, env=broken, status=2).stderr
    cause = " ".join(said.split()).rpartition("The house bot random forfeited")[2]
    assert "AttributeError" in cause and "No marks were given" in cause
    assert count_games(tmp_path / "arena.db") == 0 and not (tmp_path / "m.csv").exists()
    assert grade(tmp_path)["ann"]["total"] == 20


def test_stored_games_that_were_starved_or_that_a_house_bot_forfeited_are_played_anew(tmp_path):
    lay_out(
        tmp_path, {"c.toml": TOP + BEATS + STANDING, **HONEST, "in/cy.py": f"\n#\n{FIRST_LINE}"}
    )
    before, db = grade(tmp_path), tmp_path / "arena.db"
    for change, first, second in (
        ("forfeit1 = 'timeout'", "ann", "random"),
        ("forfeit0 = 'timeout'", "bob", "random"),
        ("starved = 1", "cy", "random"),
        ("starved = 1", "ann", "cy"),
    ):
        execute(db, f"UPDATE games SET {change} WHERE name0 = '{first}' AND name1 = '{second}'")
    played = count_games(db)
    after = grade(tmp_path)
    anew = ["-".join(sorted(p["name"] for p in g["players"])) for g in stored_games(db)[played:]]
    assert anew == ["ann-random"] * 4 + ["cy-random"] * 4 + ["ann-cy"] * 2
    assert after["ann"]["tournaments"] != before["ann"]["tournaments"]
    assert grade(tmp_path) == after


def test_a_rubric_gets_fresh_puzzles_which_are_made_once(tmp_path):
    mark = '[[marks]]\ntitle = "P"\npuzzles = true\ntheme = "control"\ndepth = "deep"\npoints = 1\n'
    lay_out(tmp_path, {"c.toml": TOP + mark, **HONEST})
    assert "Making fresh puzzles" in run_arena(*GRADE, cwd=tmp_path).stderr
    assert "Making" not in run_arena(*GRADE, "--again", "ann", cwd=tmp_path).stderr
    asked = [
        GAME.write_moves([each["move"] for each in game["moves"][:-1]])
        for game in stored_games(tmp_path / "arena.db")
    ]
    assert asked == asked[:10] * 3 and len(set(asked)) == 10
    assert {each.moves for each in read_puzzles()}.isdisjoint(asked)
