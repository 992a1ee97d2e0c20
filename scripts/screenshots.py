"""Takes the README's pictures from a real server. With --every-page, pictures of the whole site."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.hosted import SECRET, Server
from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ENTRANTS = {
    "ada": "chain_analysis",
    "boxer": "safe_move",
    "double-cross": "chain_analysis",
    "grace": "safe_move",
    "nibbler": "greedy",
    "scribble": "random_move",
}
LONG_NAMES = {f"minimax-with-alpha-beta-depth-v{n}": "safe_move" for n in (2, 3)}
"""Of the greatest length, and alike but for their ends. The README's pictures leave them out."""
# It hurries until there is a ladder to show, and then slows down to be seen playing.
BOT = """
import os, random, time
from bots.{module} import calculate_move as choose

def calculate_move(gamestate):
    time.sleep(random.uniform(0.3, 1) * (0.5 if os.path.exists("watched") else 0.004))
    return choose(gamestate)
"""
COURSE = """
name = "ai"
title = "Artificial Intelligence: coursework 2"
boxes = "3x3"
roster = "roster.csv"
deadline = {deadline}
[[marks]]
title = "Beats random"
opponent = "random"
games = 4
points = 20
"""
ROSTER = """Team,Name,ID,Email
ada,First Student,0071,first@example.org
ada,Second Student,0072,second@example.org
boxer,Third Student,0073,third@example.org
grace,Fourth Student,0074,fourth@example.org
"""
HAND_INS = [("ada", "greedy"), ("boxer", "greedy"), ("ada", "safe_move"), ("ada", "misspelt")]
WORD_GAMES = ("scrabble", "boggle", "wordsearch")
LADDER_GAMES = 24
SCREENS = {"phone": (390, 844), "desktop": (1440, 900)}
README_SCREEN = (1200, 800)


def enter(server: Server, name: str) -> subprocess.Popen[bytes]:
    file = server.folder / f"{name}.py"
    file.write_text(BOT.format(module=ENTRANTS[name]), encoding="utf-8")
    command = [sys.executable, "-m", "arena", "connect", str(file), server.url]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, env=server.environment, stdout=quiet, stderr=quiet)


def wait_until(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + 300
    while not condition():
        if time.monotonic() > give_up:
            sys.exit("The competition has stalled.")
        time.sleep(0.2)


@contextmanager
def competition(server: Server) -> Iterator[None]:
    """A ladder with some history and two tournaments behind it, and its bots still playing."""

    def is_placed() -> bool:
        played = {row["name"]: row["played"] for row in server.get("/leaderboard")["standings"]}
        return all(played.get(name, 0) >= LADDER_GAMES for name in ENTRANTS)

    bots = [enter(server, name) for name in ENTRANTS]
    try:
        wait_until(is_placed)
        for format in ("round-robin", "knockout"):
            server.admin("/tournaments", {"format": format, "games": 4})
            wait_until(lambda: server.get("/tournaments")["tournaments"][0]["finished"])
        (server.folder / "watched").touch()
        yield
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()


def thrown_game(server: Server) -> tuple[int, int]:
    """A game between entrants in which the losing move is known, and that move."""
    for game in server.get("/games?tournament=t1&bot=boxer")["games"]:
        if move := server.get(f"/games/{game['id']}/analysis")["losing_move"]:
            return game["id"], move
    sys.exit("No game has a losing move that could be proved. Run this again.")


@contextmanager
def course(folder: Path) -> Iterator[Server]:
    """A course before its deadline, with uploads, marks and a game of each word game."""
    folder.mkdir()
    deadline = (datetime.now(UTC) + timedelta(hours=50)).isoformat(timespec="seconds")
    (folder / "course.toml").write_text(COURSE.format(deadline=deadline), encoding="utf-8")
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (folder / "words.toml").write_text('name = "words"\ngame = "boggle"', encoding="utf-8")
    with Server(folder, "course.toml", "words.toml") as server:
        tokens = {team["name"]: team["token"] for team in server.admin("/invites", {})["teams"]}
        for team, module in HAND_INS:
            file = folder / "bot.py"
            file.write_text(f"from bots.{module} import calculate_move\n", encoding="utf-8")
            submission = "submit", file, server.url, "--token", tokens[team]
            run_arena(server, *submission, may_fail=module == "misspelt")
        run_arena(server, "grade", "course.toml")
        yield server


def run_arena(server: Server, *arguments: object, may_fail: bool = False) -> None:
    command = [sys.executable, "-m", "arena", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=server.folder, env=server.environment, capture_output=True, text=True
    )
    if done.returncode and not may_fail:
        sys.exit(f"arena {arguments[0]} failed: {done.stderr}")


def take_picture(
    page: Page, server: Server, prefix: Path, name: str, path: str = "", shows: str = "main"
) -> None:
    if path:
        page.goto(server.url + path)
    page.wait_for_selector(shows)
    page.screenshot(path=f"{prefix}-{name}.png", full_page=True)


def unlock(page: Page, server: Server) -> None:
    page.goto(f"{server.url}/admin")
    page.fill("[name=secret]", SECRET)
    page.keyboard.press("Enter")


def open_page(browser: Browser, size: tuple[int, int], is_dark: bool = False) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.emulate_media(color_scheme="dark" if is_dark else "light")
    return page


def readme_pictures(browser: Browser, server: Server, game_path: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    page = open_page(browser, README_SCREEN, is_dark=True)
    page.goto(server.url + game_path)
    page.wait_for_selector(".graph.margins")
    page.screenshot(path=IMAGES / "game.png")
    page = open_page(browser, README_SCREEN)
    page.goto(server.url)
    page.wait_for_selector(".boards a:nth-child(2) .letter", timeout=120_000)
    page.screenshot(path=IMAGES / "ladder.png")


def every_page(page: Page, server: Server, game_path: str, prefix: Path) -> None:
    shoot = partial(take_picture, page, server, prefix)
    shoot("ladder", "/", ".boards a")
    shoot("game", game_path, ".graph.margins")
    shoot("games", "/games")
    shoot("tournaments", "/tournaments")
    shoot("round-robin", "/tournaments/t1")
    shoot("knockout", "/tournaments/t2")
    shoot("projector", "/tournaments/t2/projector")
    shoot("projector-standings", "/tournaments/t1/projector")
    for number, game in enumerate(WORD_GAMES, 3):  # their matches follow t1 and t2
        [played] = server.get(f"/games?tournament=t{number}")["games"]
        shoot(game, f"/games/{played['id']}", ".sheet")
    shoot("bot", "/bots/boxer")
    shoot("missing", "/games/999999")
    page.click("#account")
    shoot("sign-in")
    page.goto(f"{server.url}/play")
    page.click(".target >> nth=8")
    shoot("play", shows="#viewer[data-at='2']")
    unlock(page, server)
    shoot("organiser", shows="#entrants tr")
    shoot("editor", "/editor")
    if page.locator("#run").count():
        page.locator("#code textarea").focus()
        page.keyboard.press("Control+End")
        page.keyboard.press("Shift+ArrowUp")
        page.keyboard.insert_text("    print(len(moves), 'free')\n    return moves[20]\n")
        page.click("#run")
        shoot("editor-error", shows=".ace_error")
        page.click("#submit")
        page.keyboard.type(f"{prefix.name}\n")
        shoot("token", shows="[data-part=done]")
        page.click("[data-part=done]")


def course_pages(page: Page, server: Server, prefix: Path) -> None:
    shoot = partial(take_picture, page, server, prefix)
    shoot("course", "/", ".countdown[data-state]")
    shoot("competitions", "/competitions", ".countdown[data-state]")
    shoot("team-signed-out", "/team", "#sign-in")
    page.goto(server.admin("/invites", {})["teams"][0]["url"])
    page.click("#practice button")
    page.wait_for_selector("#matches .games a")
    page.click("text=Changes")
    shoot("team", shows="#diff ins")
    unlock(page, server)
    shoot("admin-teams", shows="#entrants tr")
    shoot("admin-team", "/admin#team=ada", "#team-uploads li")
    shoot("admin-tournaments", "/admin#tab=tournaments", "#final-state p")
    shoot("admin-queue", "/admin#tab=queue", "#queued-uploads *")
    shoot("admin-marks", "/admin#tab=marks", "#marks tr")
    shoot("admin-log", "/admin#tab=log", "#actions tr")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-page", type=Path, metavar="FOLDER")
    folder = parser.parse_args().every_page
    ENTRANTS.update(LONG_NAMES if folder else {})
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        competition(server),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        game_path = "/games/{}#move={}".format(*thrown_game(server))
        if folder is None:
            readme_pictures(browser, server, game_path)
            return
        for game in WORD_GAMES:
            run_arena(server, "match", "greedy", "random", "--game", game, "--games", 1)
        with course(Path(scratch, "course")) as course_server:
            for (screen, size), theme in product(SCREENS.items(), ("light", "dark")):
                page = open_page(browser, size, theme == "dark")
                every_page(page, server, game_path, folder / f"{screen}-{theme}")
                course_pages(page, course_server, folder / f"{screen}-{theme}")
                page.close()


if __name__ == "__main__":
    main()
