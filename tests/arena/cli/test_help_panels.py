import re
from collections import Counter

import pytest
import typer

from arena.cli import help_panels
from arena.cli.main import build_app
from tests.support.command import run_arena


def every_command(command, name="arena"):
    yield name, command
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from every_command(subcommand, f"{name} {word}")


@pytest.fixture(scope="module")
def options():
    """Each command's options, with the panel of each."""
    arena = typer.main.get_command(build_app())
    help_panels.arrange(arena)
    return {
        name: {p.opts[0]: p.rich_help_panel for p in each.params if p.param_type_name == "option"}
        for name, each in every_command(arena)
    }


def test_no_panel_is_too_long_to_take_in(options):
    sizes = Counter((name, panel) for name, own in options.items() for panel in own.values())
    assert [each for each, size in sizes.items() if size > help_panels.MOST_IN_A_PANEL] == []


def test_every_listed_option_exists(options):
    listed = {name for names in help_panels.PANELS.values() for name in names}
    assert listed - {name for own in options.values() for name in own} == set()


def test_a_few_options_stay_together(options):
    assert set(options["arena results"].values()) == {None}


def test_a_command_shows_its_own_options_first_and_the_word_games_last(tmp_path):
    shown = run_arena("compare", "--help", cwd=tmp_path).stdout
    _, *parts = re.split(r"^\W+ (\w[\w ]*) \W+$", shown[shown.index("Arguments") :], flags=re.M)
    panels = dict(zip(parts[::2], parts[1::2], strict=True))
    assert list(panels)[:3] == ["Options", "Game", "Clock"]
    assert list(panels)[-1] == "Word games"
    assert "--elo" in panels["Options"] and "--memory" in panels["Sandbox"]
    assert "--min-length" in panels["Word games"]
