"""Whatever a release offered must still be there. Add to tests/data/surface.txt; never remove."""

import ast
import dataclasses
import inspect
import typing

import typer

import arena
import arena.learn
import bots
import bots.scrabble
import bots.words
from arena.cli.main import build_app
from arena.games import GAMES
from arena.packages.source import house_file
from arena.protocol import messages
from arena.protocol.limits import BOT_PATH
from arena.solver.solution import Solution
from arena.web.app import create_app
from arena.web.pages import routes as pages
from tests.support.command import ROOT


def python_names():
    for package in (arena, arena.learn, bots, bots.scrabble, bots.words):
        for name in package.__all__:
            value, full_name = getattr(package, name), f"{package.__name__}.{name}"
            yield f"python {full_name}"
            if inspect.isfunction(value):
                for at, each in enumerate(inspect.signature(value).parameters.values()):
                    place = at if each.kind is each.POSITIONAL_OR_KEYWORD else "keyword"
                    yield f"python {full_name} {place} {each.name}"
    yield from (
        f"python arena.GameRecord.{name}" for name in ("gamestate", "to_json", "_repr_svg_")
    )
    yield from (
        f"python arena.learn.BatchEnv.{name}"
        for name in vars(arena.learn.BatchEnv)
        if name[0] != "_"
    )
    yield from (f"python bots.Chain.{name}" for name in bots.Chain.__slots__)
    yield from (f"python bots.scrabble.Play.{name}" for name in bots.scrabble.Play._fields)
    yield from (f"python arena.solve().{each.name}" for each in dataclasses.fields(Solution))


def copied_names():
    """`arena new` hands these files to authors, so what they import must stay where it is."""
    for game in GAMES.values():
        for module in (game.starter, *(bot.module for bot in game.house_bots.values())):
            for node in ast.walk(ast.parse(house_file(module).read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.module.startswith(("arena.", "bots.")):
                    yield from (f"copied {node.module}.{each.name}" for each in node.names)


def command_names(command, words="arena"):
    yield f"command {words}"
    for parameter in command.params:
        yield from (f"command {words} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from command_names(subcommand, f"{words} {name}")


def wire_names():
    for message in messages.Message.__subclasses__():
        yield from (f"wire {message.__name__.lower()} {field}" for field in message.model_fields)
    yield from (f"wire code {code}" for code in typing.get_args(messages.ErrorCode))


def log_names():
    schema = arena.GameRecord.model_json_schema()
    for model in (schema, *schema["$defs"].values()):
        yield from (f"log {model['title']} {field}" for field in model["properties"])


def game_names():
    for game in GAMES.values():
        yield from (
            f"house {game.name} {name} {bot.module}" for name, bot in game.house_bots.items()
        )
        record = arena.play("random", "random", game=game.name, seed=1)
        yield from (f"gamestate {game.name} {key}" for key in record.gamestate(0))


def route_names():
    yield f"route {BOT_PATH}"
    yield from (f"route GET {route.path_format}" for route in pages.router.routes)
    description = create_app().openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield (route := f"route {method.upper()} {path}")
            yield from (f"{route} {each['name']}" for each in operation.get("parameters", ()))
    for name, model in description["components"]["schemas"].items():
        yield from (f"json {name} {field}" for field in model.get("properties", ()))


def surface():
    commands = command_names(typer.main.get_command(build_app()))
    others = python_names, copied_names, wire_names, log_names, game_names, route_names
    return {*commands, *(name for names in others for name in names())}


def test_the_public_names_are_those_promised():
    promised = set((ROOT / "tests" / "data" / "surface.txt").read_text().splitlines())
    offered = surface()
    assert sorted(promised - offered) == [], "this would break programs"
    assert sorted(offered - promised) == [], "list these, if they are meant to be public for good"
