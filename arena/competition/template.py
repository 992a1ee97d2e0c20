"""Writing a commented competition's file for an organiser to start from."""

import json
import re
import secrets
from datetime import datetime, timedelta
from pathlib import Path
from string import Template

from arena.common.errors import ArenaError
from arena.common.files import cannot
from arena.common.seeds import SEED_LIMIT
from arena.common.text import one_line
from arena.games.base import Game

_BOARDS = '# boxes = ["5x5", "4x6"]  # each pair of games takes the next board\n'
_SCALE = """[[marks]]
title = "Against {0}"
opponent = "{0}"
games = {1}
score = [0.6, 0.9]
points = 6

"""
_GAMES = 30, 50, 60, 60
"""Against each house bot, the weakest first. The stronger ones tell most teams apart."""


def write_competition(path: Path, game: Game) -> None:
    """Write a competition's file for a game, but never over a file that exists."""
    in_a_month = datetime.now() + timedelta(days=30)
    deadline = in_a_month.replace(hour=17, minute=0, second=0, microsecond=0).astimezone()
    text = Template(Path(__file__).with_suffix(".toml").read_text("utf-8")).substitute(
        file=one_line(path.name),
        name="-".join(re.findall("[A-Za-z0-9]+", path.stem))[:64] or "competition",
        game=game.name,
        board=_BOARDS if any(option.name == "boxes" for option in game.options) else "",
        strongest=json.dumps(game.strongest_bots),
        scales="".join(map(_SCALE.format, game.default_bots, _GAMES)).removesuffix("\n"),
        deadline=deadline.isoformat(),
        seed=secrets.randbelow(SEED_LIMIT),
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise ArenaError(
            f"{path} exists already, and is left alone. Choose another name."
        ) from None
    except OSError as error:
        raise ArenaError(cannot("write", path, error)) from error
