"""Writing a first bot for an author to start from."""

from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.files import cannot
from arena.common.text import quote, suggestion
from arena.games.base import Game
from arena.packages.source import house_file

LANGUAGES = ("python", "cpp", "java", "js")
_OTHER_NAMES = {"py": "python", "c++": "cpp", "javascript": "js", "node": "js"}


def write_starter(path: Path, game: Game, language: str, model: str | None) -> list[Path]:
    """Write a Python file, or a package in another language, and return its files.

    `model` is the name of a starter or a house bot.
    Nothing is written if any of them exists.
    """
    language = _OTHER_NAMES.get(language.lower(), language.lower())
    if language not in LANGUAGES:
        hint = suggestion(language, LANGUAGES)
        raise ArenaError(f"There is no starter in {quote(language)}. {hint}")
    if language == "python":
        files = {_with_suffix(path): house_file(_module(game, model))}
    elif model:
        raise ArenaError(
            "The searching starters and the house bots are in Python, so --from goes with no "
            "other --language."
        )
    else:
        files = _package(path, game, language)
    _copy(files)
    return list(files)


def _package(folder: Path, game: Game, language: str) -> dict[Path, Path]:
    starter = house_file(game.starter).parent / "packages" / game.name / language
    if not starter.is_dir():
        raise ArenaError(
            f"{game.title} has a starter only in Python. Leave out --language, or start from "
            "the one for Dots and Boxes, which talks to the arena in the same way."
        )
    if folder.suffix.lower() in (".py", ".cpp", ".java", ".js"):
        raise ArenaError(f"A bot in {language} is a folder. Name one, like {folder.stem}.")
    own_code_first = sorted(starter.iterdir(), key=lambda file: (file.stem.lower() != "bot", file))
    return {folder / file.name: file for file in own_code_first}


def _copy(files: dict[Path, Path]) -> None:
    target = next(iter(files))
    try:
        for target in files:
            if target.exists() or target.is_symlink():
                raise FileExistsError(0, "", str(target))
        for target, source in files.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("x", encoding="utf-8") as written:
                written.write(source.read_text(encoding="utf-8"))
    except FileExistsError as error:
        raise ArenaError(
            f"{error.filename} exists already, and is left alone. Choose another name."
        ) from None
    except OSError as error:
        raise ArenaError(cannot("write", target, error)) from error


def _module(game: Game, model: str | None) -> str:
    if model is None:
        return game.starter
    modules = {**game.other_starters, **{name: bot.module for name, bot in game.house_bots.items()}}
    if model not in modules:
        hint = suggestion(model, modules)
        raise ArenaError(f"{game.title} has no starter or house bot {quote(model)}. {hint}")
    return modules[model]


def _with_suffix(file: Path) -> Path:
    if file.suffix.lower() == ".py":
        return file
    if file.suffix or file.name in ("", ".."):
        raise ArenaError(f"{file} is no name for a Python file. End it in .py, like mybot.py.")
    return file.with_suffix(".py")
