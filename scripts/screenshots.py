"""Takes the README's pictures from a real server. With --every-page, pictures of the whole site."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.hosted import Server
from pictures.camera import Camera
from pictures.course import Course, before_the_deadlines, in_the_late_window, staff_pages
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.needs import chromium_path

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
WORD_GAMES = ("scrabble", "boggle", "wordsearch")
LADDER_GAMES = 24
README_SCREEN = {"width": 1200, "height": 800}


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


def run_arena(server: Server, *arguments: object) -> None:
    command = [sys.executable, "-m", "arena", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=server.folder, env=server.environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"arena {arguments[0]} failed: {done.stderr}")


def open_page(browser: Browser, is_dark: bool = False) -> Page:
    page = browser.new_page(viewport=README_SCREEN)
    page.emulate_media(color_scheme="dark" if is_dark else "light")
    return page


def readme_pictures(browser: Browser, server: Server, game_path: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    page = open_page(browser, is_dark=True)
    page.goto(server.url + game_path)
    page.wait_for_selector(".graph.margins")
    page.screenshot(path=IMAGES / "game.png")
    page = open_page(browser)
    page.goto(server.url)
    page.wait_for_selector(".boards a:nth-child(2) .letter", timeout=120_000)
    page.screenshot(path=IMAGES / "ladder.png")


def every_page(camera: Camera, game_path: str) -> None:
    page, server, shoot = camera.page, camera.server, camera.shoot
    for game in WORD_GAMES:
        run_arena(server, "match", "greedy", "random", "--game", game, "--games", 1)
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
    camera.open("/play")
    page.click(".target >> nth=8")
    shoot("play", shows="#viewer[data-at='2']")
    camera.unlock()
    shoot("organiser")
    shoot("editor", "/editor")
    if page.locator("#run").count():
        page.locator("#code textarea").focus()
        page.keyboard.press("Control+End")
        page.keyboard.press("Shift+ArrowUp")
        page.keyboard.insert_text("    print(len(moves), 'free')\n    return moves[20]\n")
        page.click("#run")
        shoot("editor-error", shows=".ace_error")
        page.click("#submit")
        page.keyboard.type("minimax-with-alpha-beta-depth-v4\n")
        shoot("token", shows="[data-part=done]")
        page.click("[data-part=done]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-page", type=Path, metavar="FOLDER")
    folder = parser.parse_args().every_page
    ENTRANTS.update(LONG_NAMES if folder else {})
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        with Server(Path(scratch)) as server, competition(server):
            game_path = "/games/{}#move={}".format(*thrown_game(server))
            if folder is None:
                readme_pictures(browser, server, game_path)
                return
            camera = Camera(browser, server, folder)
            every_page(camera, game_path)
            camera.page.close()
        with Course(Path(scratch, "course")) as course:
            visitor = partial(Camera, browser, course, folder)
            student = before_the_deadlines(visitor, course)
            in_the_late_window(student, course)
            student.page.close()
            staff_pages(visitor, course)


if __name__ == "__main__":
    main()
