import json
import re
from datetime import UTC, datetime

import pytest

from arena.common.errors import ArenaError, ArenaWarning
from arena.competition.file import read_competition
from arena.competition.rubric import FinalMark
from arena.competition.settings import CompetitionSettings
from arena.competition.template import write_competition
from arena.games import GAMES

WHOLE = """
name = "ai-2027"
title = "AI coursework"
boxes = ["5x5", "4x6"]
move-time = "500ms"
memory = "512MB"
roster = "lists/roster.csv"
deadline = 2027-03-01T17:00:00+01:00
entries = "uploads"
withhold = ["master", "chain-analysis"]
install = true
max-upload = "2MB"
absent = "5s"
opening = 2

[final]
format = "swiss"
games = 4

[[marks]]
title = "Beats greedy"
opponent = "greedy"
score = [0.5, 1]
points = 20

[[marks]]
title = "Standing"
final = true
points = 10
"""
MARK = '[[marks]]\ntitle = "A"\npoints = 1\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "c.toml").write_text(text, "utf-8")
        return read_competition(tmp_path / "c.toml")

    return read


@pytest.mark.parametrize(
    ("keys", "entries"),
    [
        ("", "any"),
        ("deadline = 2027-03-01T17:00:00Z", "uploads"),
        ('deadline = 2027-03-01T17:00:00Z\nentries = "any"', "any"),
    ],
)
def test_with_a_deadline_only_uploads_enter_by_default(read, keys, entries):
    assert read(f'name = "x"\n{keys}').entries == entries


def test_every_key_is_read(read, tmp_path):
    settings = read(WHOLE)
    assert settings.boards == ({"dots": [6, 6], "move_ms": 500}, {"dots": [5, 7], "move_ms": 500})
    assert settings.roster == tmp_path / "lists" / "roster.csv"
    [only] = settings.milestones
    assert only.deadline == datetime(2027, 3, 1, 16, tzinfo=UTC)
    assert (settings.entries, settings.install, settings.absent_ms) == ("uploads", True, 5000)
    assert (settings.sandbox.memory_bytes, settings.max_upload_bytes) == (2**29, 2**21)
    assert settings.sandbox.withhold == ("master", "chain-analysis")
    assert (only.final.format, only.final.games, only.final.opening) == ("swiss", 4, 2)
    beats, standing = only.marks
    assert (beats.opponent, beats.games, beats.score, beats.opening) == ("greedy", 40, (0.5, 1), 2)
    assert standing == FinalMark(title="Standing", points=10)


@pytest.mark.parametrize("text", [WHOLE, 'name = "x"'])
def test_settings_come_back_from_json(read, text):
    settings = read(text)
    assert CompetitionSettings.from_json(json.loads(json.dumps(settings.to_json()))) == settings


@pytest.mark.parametrize("typed", ['"2027-03-01 17:00 +01:00"', '"2027-03-01 16:00 UTC"'])
def test_a_deadline_may_be_in_quotes(read, typed):
    assert read(f'name = "x"\ndeadline = {typed}').milestone(None).deadline == datetime(
        2027, 3, 1, 16, tzinfo=UTC
    )


def test_a_deadline_without_an_offset_is_local_time_and_is_echoed(read):
    local = datetime(2027, 3, 1, 17).astimezone()
    with pytest.warns(ArenaWarning, match=re.escape(local.isoformat())):
        assert read('name = "x"\ndeadline = 2027-03-01T17:00:00').milestone(None).deadline == local


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("deadlin = 1", 'unknown key "deadlin". Did you mean deadline?'),
        ("deadline = 2027-03-01", 'deadline "2027-03-01" has no time of day'),
        ('deadline = "01/03/2027 17:00"', "Write the year first"),
        ("deadline = 01/03/2027", "like 2027-03-01T17:00:00+01:00"),
        ('move-time = "fast"', ': move-time "fast" is not a time'),
        ('boxes = ["5x5", "0x5"]', ": boxes: There is no board"),
        ("boxes = []", "boxes must be text"),
        ('game = "chess"', ": game: There is no game"),
        ("size = 5", "size is no option of Dots and Boxes"),
        ('withhold = ["mastr"]', ': withhold: Dots and Boxes has no house bot "mastr"'),
        ('entries = "all"', "entries must be"),
        ("sandbox = false", "sandbox cannot be turned off"),
        ("games = 4", "It belongs under [final]"),
        ("[final]\ninstall = true", "Move it to the top"),
        ("[final]\nrounds = 3", "[final]: rounds is only for a Swiss"),
        ("[final]\nopening = 900", "[final]: opening: A board of 5x5"),
        (MARK, "number 1 must have one key that says what is marked"),
        (MARK + 'opponent = "gredy"', "Did you mean greedy?"),
        (MARK + 'opponent = "greedy"\nscore = 75', "score must be a share from 0 to 1"),
        (MARK + 'opponent = "greedy"\nscore = [50, 90]', "or a scale of two, like [0.5, 0.9]"),
        (MARK + 'opponent = "greedy"\nscore = "0.5-0.9"', "or a scale of two"),
        (MARK + 'opponent = "greedy"\nscore = [0.9, 0.5]', "from a lower share to a higher"),
        (MARK + "manual = false", "manual can only be true"),
        (MARK + "manual = true\nscore = 0.5", 'unknown key "score"'),
        (MARK.replace("1", "0.0001") + "manual = true", "with 3 decimals at most"),
        (MARK + "final = true\ngames = 4", 'unknown key "games"'),
        ((MARK + "final = true\n") * 2, 'number 2: title "A" is that of another mark'),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(read, text, said):
    with pytest.raises(ArenaError, match=r"c\.toml.*" + re.escape(said)):
        read(f'name = "x"\n{text}')


@pytest.mark.parametrize("text", ['title = "x"', 'name = "AI 2027"', 'name = ".."'])
def test_it_needs_a_name_that_is_safe_in_an_address(read, text):
    with pytest.raises(ArenaError, match=": name "):
        read(text)


@pytest.mark.parametrize(
    ("line", "withheld"),
    [
        ("", ("master", "chain-analysis")),
        ("withhold = []", ()),
        ('game = "scrabble"', ("strategist", "greedy")),
    ],
)
def test_the_two_strongest_house_bots_are_withheld_by_default(read, line, withheld):
    assert read(f'name = "ai"\n{line}').sandbox.withhold == withheld


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_new_file_reads_with_its_comments_on_or_off(read, tmp_path, game):
    write_competition(path := tmp_path / "AI 2027.toml", game)
    assert (
        read_competition(path).name == "AI-2027"
        and read_competition(path).milestones[0].seed is None
    )
    assert read(re.sub(r"(?m)^# (?=[a-z-]+ = )", "", path.read_text())).entries == "any"
    with pytest.raises(ArenaError, match="exists already"):
        write_competition(path, game)
