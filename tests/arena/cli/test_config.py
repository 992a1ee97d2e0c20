import pytest

from tests.support.bots import write
from tests.support.command import arena_json, read_games, refusal

CUP = """# Zoë's cup
bots = ["entries", "greedy"]
format = "swiss"
rounds = 2
games = 4
boxes = "2x3"
move-time = 60
seed = 9
db = "cup.db"
log = "cup.jsonl"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_paths_start_from_the_file_and_options_override_it(tmp_path, encoding):
    cup = tmp_path / "cup"
    write(cup / "entries" / "ann.py")
    (cup / "cup.toml").write_text(CUP, encoding=encoding, newline="\r\n")
    options = ("--config", "cup/cup.toml", "--games", 1, "--dots", "3x3")
    results = arena_json("tournament", *options, cwd=tmp_path)
    assert (results["format"], results["seed"], results["games"]) == ("swiss", 9, 2)
    assert results["settings"] == {"dots": [3, 3], "move_ms": 60_000}
    assert {row["name"] for row in results["standings"]} == {"ann", "greedy"}
    assert len(read_games(cup / "cup.jsonl")) == 2
    assert (cup / "cup.db").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('mvoe-time = "1s"', 'unknown key "mvoe-time". Did you mean move-time?'),
        ('games = "many"', "games must be a whole number"),
        ('games = "4"', "games must be a whole number without quotes"),
        ("```toml\ngames = 4\n```", "Delete the lines of backticks"),
        ("move-time = 1\nMove_Time = 2", "gives a key twice"),
        ("bots = 3", "bots must be a list"),
        ('log = "C:\\Users\\me"', "Put a Windows path in 'single quotes'"),
        ("games = " + "[" * 5000, "nested too deeply"),
        ("", "holds no settings"),
        ("[tournament]\n# games = 4", "holds no settings"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(tmp_path, text, message):
    write(tmp_path / "cup.toml", text)
    assert message in refusal("tournament", "--config", "cup.toml", cwd=tmp_path)
