"""Several boards in one tournament."""

from tests.support.command import arena_json, read_games, refusal, run_arena

BOTS = ("random", "greedy")
USUAL = ("--move-time", 60, "--log", "games.jsonl")


def boards_played(folder):
    return [game["settings"]["dots"] for game in read_games(folder / "games.jsonl")]


def test_each_pair_of_games_takes_the_next_board(tmp_path):
    boards = ("--boxes", "1x1", "--boxes", "2x1")
    results = arena_json("match", *BOTS, *boards, "--games", 6, *USUAL, cwd=tmp_path)
    assert boards_played(tmp_path) == [[2, 2], [2, 2], [3, 2], [3, 2], [2, 2], [2, 2]]
    assert [board["dots"] for board in results["boards"]] == [[2, 2], [3, 2]]
    assert "1x1 boxes and 2x1 boxes" in run_arena("results", cwd=tmp_path).stdout


def test_a_file_lists_boards_and_the_rounds_of_a_swiss_go_through_them(tmp_path):
    (tmp_path / "cup.toml").write_text('boxes = ["1x1", "2x1"]\nformat = "swiss"\nrounds = 2')
    run_arena("tournament", "--config", "cup.toml", *USUAL, cwd=tmp_path)
    assert boards_played(tmp_path) == [[2, 2]] * 4 + [[3, 2]] * 4


def test_no_board_is_silently_left_out(tmp_path):
    boards = ("--boxes", "5x5", "--boxes", "1x1")
    done = run_arena("match", *BOTS, *boards, "--games", 2, *USUAL, cwd=tmp_path)
    assert "only 1 of the 2 boards" in done.stderr
    assert "plays on one board" in refusal("play", "greedy", *boards, cwd=tmp_path)
    assert "1x1 boxes holds only" in refusal("match", *BOTS, *boards, "--opening", 9, cwd=tmp_path)
