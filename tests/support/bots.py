"""Bot files and finished games, made on the spot."""

import textwrap

FIRST_LINE = 'def calculate_move(gamestate):\n    return findLegalMoves(gamestate["Grid"])[0]\n'
REPORTS = f"import bots\n{FIRST_LINE}".replace(
    "    return", "    bots.report(depth=7, plan='wait')\n    return"
)
RANDOM_LINE = (
    "import random\n"
    "def calculate_move(gamestate):\n"
    '    return random.choice(findLegalMoves(gamestate["Grid"]))\n'
)


def write(path, text=FIRST_LINE):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def games_of(name, games):
    """Each game that a bot played, with its seat."""
    return [
        (game, seat)
        for game in games
        for seat, player in enumerate(game["players"])
        if player["name"] == name
    ]


def printed_by(game, seat):
    return "".join(each["text"] for each in game["players"][seat].get("output", []))


def courses(games):
    """What must be the same whenever a seed is played: who met whom, and every move."""
    return sorted(
        (
            game["round"],
            game["seed"],
            [player["name"] for player in game["players"]],
            [move["move"] for move in game["moves"]],
        )
        for game in games
    )


def package(folder, top="", each_move="", files=None):
    """A folder whose bot.py runs `top` as it loads."""
    move = textwrap.indent(textwrap.dedent(each_move).strip("\n"), "    ")
    code = FIRST_LINE.replace("    return", f"{move}\n    return")
    write(folder / "bot.py", f"{textwrap.dedent(top)}\n{code}")
    for name, text in (files or {}).items():
        write(folder / name, text)
    return folder


def reasons(games):
    """Why each game ended, with the cause of a forfeit, so that a failed test shows it."""
    return [
        " ".join(each.get("detail") or each["reason"] for each in game["result"]["forfeits"])
        if game["result"].get("forfeits")
        else game["result"]["reason"]
        for game in games
    ]
