"""Getting a bot ready to start on this machine: its libraries, its build, and its layout."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError, ArenaFault, BotFailure
from arena.packages import cache, transfer
from arena.packages.models import why_no_model
from arena.packages.ownership import HOW_TO_BRING_ALONG, bundle_of
from arena.packages.source import BotSource
from arena.runner.launch import BOT_FOLDER, Launch
from arena.runner.preparation.build import LOG_FILE, TOOLS, built_copy
from arena.runner.preparation.commands import CommandRunner
from arena.runner.preparation.imports import with_import_plan
from arena.runner.preparation.install import installed_libraries, requirements_file
from arena.runner.preparation.scripts import with_unix_scripts
from arena.runner.spawning import MODEL_VARIABLES

_LONGEST_LAUNCH = 120_000
"""It reaches the bot's process in one variable, of which Linux allows 128 KB."""

_LONGEST_LOG = 10_000
"""A package may bring a file of that name itself."""
_MISSING = re.compile("FileNotFound|ModuleNotFound|No such file|ENOENT|Cannot find module")


class PreparedBot(NamedTuple):
    """A bot whose process can be started."""

    source: BotSource
    launch: Launch
    files: transfer.Files = {}  # noqa: RUF012 - never changed
    """What its sandbox is to hold."""
    programs: tuple[str, ...] = ()
    """The programs that its sandbox is to show, wherever they are installed."""
    folder: Path | None = None
    """Where its files are on this machine: its own folder, or its built copy."""

    @property
    def build_log(self) -> str | None:
        """What its build printed, if it has one. This reads a file."""
        if not (self.source.build and self.folder and (self.folder / LOG_FILE).is_file()):
            return None
        with (self.folder / LOG_FILE).open(encoding="utf-8", errors="replace") as log:
            return log.read(_LONGEST_LOG)

    def with_authors_paths(self, text: str) -> str:
        """Return a text of the bot's, with its author's folder in place of its copy's."""
        if self.source.sandbox or not (self.launch.top and self.source.top):
            return text
        return text.replace(self.launch.top, str(self.source.top))

    def explained(self, cause: str) -> str:
        """Return a forfeit's cause in the author's paths, with the remedy for a missing file."""
        bot, (summary, newline, rest) = self.source, cause.partition("\n")
        if bot.top and bot.sandbox and not bot.is_package and _MISSING.search(cause):
            summary += f"; in the sandbox, {HOW_TO_BRING_ALONG}"
        if MODEL_VARIABLES in summary and not bot.sees_model_keys:
            summary += f"; the {MODEL_VARIABLES} variables are kept from it, so use another name"
        return self.with_authors_paths(summary + newline + rest)


def prepare(source: BotSource, commands: CommandRunner) -> PreparedBot:
    """Install and build what a bot needs, which may block for minutes.

    Raises BotFailure if the bot is at fault, and ArenaFault if the machine or the index is.
    """
    if source.is_model:
        raise ArenaError(why_no_model(source.name))
    try:
        with cache.holding() as hold:
            hold.add(source.played.top)
            bot = _prepared(source, commands)
    except OSError as error:
        raise ArenaFault(f"Cannot prepare {source.name}: {error}.") from error
    if len(json.dumps(bot.launch._asdict())) > _LONGEST_LAUNCH:
        raise BotFailure("Its parameters, command or imports are too long to start it with.")
    return bot


def _prepared(source: BotSource, commands: CommandRunner) -> PreparedBot:
    played = source.played
    top, entry = played.top, played.entry
    launch = Launch(
        "python" if entry else "exec", str(entry or played.target), params=source.params
    )
    if top is None:
        return PreparedBot(source, launch if entry else launch._replace(adapter="leuven"))
    requirements = requirements_file(played)
    if requirements and source.install:
        launch = launch._replace(libraries=installed_libraries(requirements, top, commands))
    launch = launch._replace(top=str(top), needs_install=bool(requirements and not source.install))
    if entry:
        launch = with_import_plan(launch, played)
    else:
        launch = launch._replace(workdir=Path(played.folder or "").relative_to(top).as_posix())
    # A program of a package always runs in a copy, so that what it writes changes no version.
    if source.build or (source.is_package and not entry and not source.sandbox):
        top = built_copy(source, launch.libraries, commands)
        launch, files = launch._replace(top=str(top)), transfer.files_under(top)
        files = {name: path for name, path in files.items() if name != LOG_FILE}
    elif source.sandbox:
        files, target = bundle_of(source)
        files = files if entry else with_unix_scripts(files)
        launch = launch._replace(target=target)
    else:
        return PreparedBot(source, launch)
    if not source.sandbox:
        return PreparedBot(source, launch, folder=top)
    return PreparedBot(source, launch._replace(top=BOT_FOLDER), files, _programs_of(source), top)


def _programs_of(source: BotSource) -> tuple[str, ...]:
    """The programs that a bot's sandbox shows."""
    # An entrant who could name any program could read any of the organiser's scripts.
    if source.is_package:
        return TOOLS
    return tuple(word for word in source.command[:1] if "/" not in word or word.startswith("/"))
