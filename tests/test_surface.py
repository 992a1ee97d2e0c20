"""The names that the manual shows must stay, since programs rely on them.

Each line of tests/data/surface.txt is a thing, a colon, and its names. Remove one only with an
upgrade step in the changelog. `python -m tests.test_surface` adds those that the manual has gained.
"""

import ast
import dataclasses
import inspect
import re
import typing
from collections import defaultdict

import typer

import arena
import arena.api
import arena.learn
import bots
import bots.scrabble
import bots.words
from arena.api.analyzing import GameAnalysis, Summary
from arena.api.game_list import GameList
from arena.api.results import Comparison, Results
from arena.cli.main import build_app
from arena.games import GAMES
from arena.packages.source import house_file
from arena.protocol import messages
from arena.protocol.limits import BOT_PATH
from arena.solver.solution import Solution
from arena.web.app import describe_api
from arena.web.pages import routes as pages
from tests.support.command import ROOT

LIST = ROOT / "tests" / "data" / "surface.txt"
PAGES = [page.read_text("utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))]

# Each function below yields a thing, its names, and the text of the manual that is about it.


def code_about(pattern, parts=PAGES):
    """What stands between backticks in those parts of the manual that match a pattern."""
    about = "\n".join(part for part in parts if re.search(pattern, part))
    return " ".join(re.findall(r"```.*?```|`.*?`", about, re.DOTALL))


ANYWHERE = code_about("")


def python_names():
    for package in (arena, arena.learn, bots, bots.scrabble, bots.words):
        yield f"python {package.__name__}", package.__all__, ANYWHERE
        for name in package.__all__:
            value = getattr(arena.api if name in arena.api.__all__ else package, name)
            if inspect.isfunction(value):
                parameters = [
                    f"{each.name}@{at}" if each.kind is each.POSITIONAL_OR_KEYWORD else each.name
                    for at, each in enumerate(inspect.signature(value).parameters.values())
                ]
                yield f"python {package.__name__}.{name}()", parameters, code_about(rf"\b{name}\(")
    yield "python arena.GameRecord", ["gamestate", "rows", "to_json"], code_about("GameRecord")
    for kind in (Results, Comparison, GameList, GameAnalysis, Summary):
        assigned = re.findall(r"self\.([a-z]\w*)", inspect.getsource(kind))
        names = {*assigned, *(name for name in vars(kind) if not name.startswith("_"))}
        yield f"python {kind.__name__}", names, code_about("^# The Python API")
    yield "python arena.learn.BatchEnv", vars(arena.learn.BatchEnv), code_about("BatchEnv")
    yield "python bots", [name for name in ("Board", "report") if hasattr(bots, name)], ANYWHERE
    of_board = code_about("^# The board")
    yield "python bots.Board", [name for name in dir(bots.Board()) if name[0] != "_"], of_board
    yield "python bots.Board()", inspect.signature(bots.Board).parameters, of_board
    yield "python bots.Chain", bots.Chain.__slots__, code_about("find_chains")
    yield "python bots.scrabble.Play", bots.scrabble.Play._fields, code_about("find_plays")
    yield (
        "python Solution",
        [each.name for each in dataclasses.fields(Solution)],
        code_about(r"solve\("),
    )


def copied_names():
    """`arena new` hands these files to authors, so what they import must stay where it is."""
    for game in GAMES.values():
        for module in (game.starter, *(bot.module for bot in game.house_bots.values())):
            for node in ast.walk(ast.parse(house_file(module).read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.module.startswith(("arena.", "bots.")):
                    yield f"copied {node.module}", [each.name for each in node.names], None


def command_names(command=None, words="arena"):
    command = command or typer.main.get_command(build_app())
    flags = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
    subcommands = getattr(command, "commands", {})
    yield f"command {words}", [*subcommands, *flags], code_about(words)
    for name, subcommand in subcommands.items():
        yield from command_names(subcommand, f"{words} {name}")


def format_names():
    for message in messages.Message.__subclasses__():
        yield f"wire {message.__name__.lower()}", message.model_fields, code_about("hello_first")
    yield "wire codes", typing.get_args(messages.ErrorCode), code_about("hello_first")
    schema = arena.GameRecord.model_json_schema()
    yield "log", fields_in(schema, schema["$defs"]), ANYWHERE
    for game in GAMES.values():
        yield f"house {game.name}", game.house_bots, ANYWHERE
        yield f"house modules {game.name}", [b.module for b in game.house_bots.values()], ANYWHERE
        record = arena.play("random", "random", game=game.name, seed=1)
        yield f"gamestate {game.name}", record.gamestate(0), ANYWHERE


def route_names():
    yield "route", [BOT_PATH, *(route.path_format for route in pages.router.routes)], ANYWHERE
    description = describe_api()
    models, lines = description["components"]["schemas"], "\n".join(PAGES).splitlines()
    receipt = fields_in(description["paths"]["/api/bots/{name}/uploads/{upload}"], models)
    paragraphs = "\n".join(PAGES).split("\n\n")
    yield "json receipt", receipt, code_about("^A receipt has", paragraphs)
    for path, methods in description["paths"].items():
        yield "route", [path], ANYWHERE
        for method, operation in methods.items():
            names = [
                each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
            ]
            answers = [each for code, each in operation["responses"].items() if code[0] == "2"]
            names += fields_in([operation.get("requestBody"), answers], models)
            yield f"json {method.upper()} {path}", names, code_about(pattern_for(path), lines)


def fields_in(schema, models):
    """The names of a JSON schema's fields, at any depth."""
    if isinstance(schema, list):
        return [name for each in schema for name in fields_in(each, models)]
    if not isinstance(schema, dict):
        return []
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return fields_in(models.get(name), models | {name: None})
    return [*schema.get("properties", ()), *fields_in(list(schema.values()), models)]


def pattern_for(name):
    """A route's `{parameter}` stands for any example, and `@` gives a parameter's position."""
    plain = re.sub(r"\\{.*?\\}", lambda _: r"[^/`\s]+", re.escape(name.partition("@")[0]))
    return rf"(?<![\w-]){plain}(?![\w/-])"


def surface():
    """All that is offered, and the part of it that the manual shows."""
    offered, shown = set(), set()
    for source in (python_names, copied_names, command_names, format_names, route_names):
        for thing, names, code in source():
            for name in names:
                offered.add((thing, name))
                if code is None or re.search(pattern_for(name), code):
                    shown.add((thing, name))
    return offered, shown


def promised():
    lines = (line.split(": ") for line in LIST.read_text("utf-8").splitlines())
    return {(thing, name) for thing, names in lines for name in names.split()}


def test_what_the_manual_shows_is_promised_and_what_is_promised_is_there():
    offered, shown = surface()
    assert sorted(promised() - offered) == [], "this would break programs"
    assert sorted(shown - promised()) == [], "run: python -m tests.test_surface"


if __name__ == "__main__":
    things = defaultdict(list)
    for thing, name in sorted(promised() | surface()[1]):
        things[thing].append(name)
    LIST.write_text("".join(f"{t}: {' '.join(names)}\n" for t, names in things.items()), "utf-8")
