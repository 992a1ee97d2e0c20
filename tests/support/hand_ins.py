"""Zips, notebooks and course systems' exports, made on the spot."""

import io
import json
import re
import zipfile

from arena.games import GAMES
from arena.packages.source import house_file
from tests.support.bots import FIRST_LINE

WITH_HELPER = "import helper\ndef calculate_move(gamestate):\n    return helper.pick(gamestate)\n"
HELPER = 'def pick(gamestate):\n    return next(e for e in gamestate["Grid"] if e[2] == -1)\n'
WITH_WEIGHTS = (
    "from pathlib import Path\n"
    'INDEX = int((Path(__file__).parent / "{}").read_text())\n'
    "def calculate_move(gamestate):\n"
    '    return findLegalMoves(gamestate["Grid"])[INDEX]\n'
)


def zipped(files):
    """A zip's bytes. A name may be a ZipInfo."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells, output=""):
    outputs = [{"output_type": "stream", "name": "stdout", "text": [output]}]
    code = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": outputs}
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "Hi"}, *code]})


def lay_out(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def in_moodle(teams, between="/"):
    return {
        f"{team}_{number}_assignsubmission_file{between}{name}": content
        for number, (team, files) in enumerate(teams.items(), 101)
        for name, content in files.items()
    }


def in_canvas(teams):
    return {
        f"{canvas_name(team)}_{number}_{number * 100 + upload}_{name}": content
        for number, (team, files) in enumerate(teams.items(), 101)
        for upload, (name, content) in enumerate(files.items())
    }


def canvas_name(team):
    return "".join(filter(str.isalnum, team)).lower()


WORKING = {
    "Team 1": {"bot.py": FIRST_LINE},
    "Team 2": {"agent.py": WITH_HELPER, "helper.py": HELPER, "report.pdf": "%PDF"},
    "Team 3": {"Final Version (2).py": FIRST_LINE},
    "Équipe Zoë": {"bot.zip": zipped({"bot.py": WITH_HELPER, "helper.py": HELPER})},
    "Mac": {
        "Archive.zip": zipped(
            {
                "dots/dots/main.py": FIRST_LINE,
                "__MACOSX/dots/dots/._main.py": "\0calculate_move",
                "dots/venv/pyvenv.cfg": "",
                "dots/venv/lib/bot.py": FIRST_LINE,
            }
        )
    },
    "Windows": {
        "code.ZIP": zipped(
            {
                "src\\bot.py": WITH_WEIGHTS.format("../weights/w.txt"),
                "weights\\w.txt": "-1",
                "tests\\opponent.py": FIRST_LINE,
            }
        )
    },
    "Colab": {
        "Untitled3.ipynb": notebook(
            "!pip install numpy\nfrom google.colab import drive\ndrive.mount('/content/drive')",
            "INDEX = int(open('/content/drive/MyDrive/ai/w.txt').read())",
            FIRST_LINE.replace("[0]", "[INDEX]"),
        ),
        "w.txt": "0",
    },
    "Declared": {
        "bot.toml": 'name = "winner"\nentry = "second.py"',
        "first.py": "def calculate_move(gamestate): 1 / 0",
        "second.py": FIRST_LINE,
    },
    "Twice": {"outer.zip": zipped({"inner.zip": zipped({"bot.py": FIRST_LINE})})},
    "Zipped data": {
        "bot.py": WITH_WEIGHTS.format("data/w.txt"),
        "data.zip": zipped({"data/w.txt": "0"}),
    },
    "Zipped code": {
        "code.zip": zipped({"code/bot.py": WITH_WEIGHTS.format("w.txt")}),
        "w.txt": "0",
    },
}
NOT_WORKING = {
    "Java": {"Bot.java": "class Bot {}"},
    "Cut off": {"bot.zip": zipped({"bot.py": FIRST_LINE})[:-30]},
    "Essay": {"report.pdf": "%PDF"},
}


def pasted(house_bot, game="dots"):
    """One file with all the code of a house bot, which plays without importing any of it."""
    bot = GAMES[game].house_bots[house_bot]
    text = "".join(house_file(name).read_text() for name in (*bot.own_modules, bot.module))
    return re.sub(f"^from ({'|'.join(bot.own_modules)}) import .*", "", text, flags=re.M)
