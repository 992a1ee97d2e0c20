"""From what the organiser or a team asks for to the plan of a hosted tournament or match."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.common.seeds import secret_seed
from arena.common.text import quote, suggestion
from arena.competition.ladder.ratings import Standing
from arena.competition.settings import CompetitionSettings
from arena.packages.source import BotSource
from arena.protocol.messages import Label
from arena.server import limits
from arena.server.house import house_name
from arena.server.participants import Participants
from arena.storage.rows import Team
from arena.tournament import formats
from arena.tournament.kinds import HOSTED, HOSTED_FINAL, PlanKind
from arena.tournament.options import FormatOptions
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules


class TournamentRequest(BaseModel, extra="forbid"):
    """What the organiser asks for. Whatever it leaves out is as on the ladder, or the default."""

    format: str = Rules.format
    games: int | None = Field(None, description="For each pairing. Default: by the format.")
    rounds: int | None = Field(None, le=1000, description="Of a Swiss. Default: by the bots.")
    opening: int = Field(0, le=10_000, description="Random lines to start each pair of games from.")
    boxes: str | None = Field(None, description="The board, like 4x6. Default: the ladder's.")
    bots: list[str] = Field(
        [], description="Entrants and house bots. Default: all that are connected or uploaded."
    )
    key: Label | None = Field(
        None,
        description="A request with an earlier one's key gets its tournament, and starts none.",
    )


class PracticeRequest(BaseModel, extra="forbid"):
    """The unrated games that a team asks for."""

    opponent: Label = Field(description="A house bot, another team, or the team itself.")
    version: Label | None = Field(None, description="Its own. Default: the one that plays.")
    opponent_version: Label | None = Field(None, description="Which, if it plays itself.")
    games: int = Field(2, ge=1, le=limits.MAX_PRACTICE_GAMES)


def tournament_plan(
    request: TournamentRequest, participants: Participants, ladder: Mapping[str, Standing]
) -> Plan:
    hosted = participants.competition.settings
    bots = [_entrant(name, participants) for name in request.bots]
    options = FormatOptions(
        format=request.format, rounds=request.rounds, games=request.games, opening=request.opening
    )
    boards = _boards(hosted, request.boxes)
    return _plan(hosted, options, bots or _everyone(participants, ladder), boards)


def final_plan(
    participants: Participants, ladder: Mapping[str, Standing], held: Sequence[str]
) -> Plan:
    """Return the final's plan. The teams that are `held` have a withheld bot's code."""
    hosted = participants.competition.settings
    entered = (bot for bot in _everyone(participants, ladder) if bot.name not in held)
    bots = [_pinned(bot, participants) if bot.is_connected else bot for bot in entered]
    if len(bots) < 2:
        why = f" Not cleared of a withheld bot's code: {', '.join(held[:20])}." if held else ""
        raise ArenaError(f"A final needs two entries, and {len(bots)} can play.{why}")
    return _plan(hosted, hosted.final, bots, hosted.boards, HOSTED_FINAL)


def practice_plan(team: str, request: PracticeRequest, participants: Participants) -> Plan:
    """The team that asked is its first bot."""
    hosted, own = participants.competition.settings, _upload(team, request.version, participants)
    if request.opponent.lower() == team.lower():
        if request.opponent_version is None:
            raise ArenaError("To play your own team, name one of its versions as the opponent's.")
        other = _upload(team, request.opponent_version, participants)
        other = replace(other, name=f"{team}@{other.version}")
    elif request.opponent_version is not None:
        raise ArenaError("Of another team, only the version that plays for it can be asked for.")
    elif house_bot := house_name(hosted.game, request.opponent):
        other = participants.house[hosted.game.name, house_bot]
    else:
        other = _upload(_team(request.opponent, participants).name, None, participants)
    return _plan(hosted, FormatOptions(games=request.games), [own, other], hosted.boards)


def _plan(
    hosted: CompetitionSettings,
    options: FormatOptions,
    bots: list[BotSource],
    boards: Sequence[dict[str, Any]],
    kind: PlanKind = HOSTED,
) -> Plan:
    seed = secret_seed() if options.seed is None else options.seed
    plan = Plan(
        kind=kind,
        game=hosted.game.name,
        settings=boards[0],
        boards=list(boards) if len(boards) > 1 else [],
        rules=replace(options.rules(hosted.game.name), seed=seed),
        opening=options.opening or 0,
        start_ms=hosted.start_ms,
        bots=bots,
    )
    plan.check()
    if formats.planned_games(plan.rules, plan.names) > limits.MAX_TOURNAMENT_GAMES:
        raise ArenaError(
            f"A hosted tournament has {limits.MAX_TOURNAMENT_GAMES:,} games at most. "
            "Give each pairing fewer, or play a Swiss."
        )
    return plan


def _boards(hosted: CompetitionSettings, boxes: str | None) -> Sequence[dict[str, Any]]:
    if boxes is None:
        return hosted.boards
    if not any(option.name == "boxes" for option in hosted.game.options):
        raise ArenaError(f"boxes is no option of {hosted.game.title}. Leave it out.")
    return [hosted.game_settings | hosted.game.settings_from_options({"boxes": boxes})]


def _everyone(participants: Participants, ladder: Mapping[str, Standing]) -> list[BotSource]:
    """All the teams that can play now, seeded by the ladder."""
    names = dict.fromkeys([*ladder, *(team.name for team in participants.teams)])
    return [
        bot
        for name in names
        if (bot := _connection(name, participants) or participants.upload(name))
    ]


def _entrant(name: str, participants: Participants) -> BotSource:
    """A connection comes before an upload, which stays at the version that it has now."""
    hosted = participants.competition.settings
    if house_bot := house_name(hosted.game, name):
        return participants.house[hosted.game.name, house_bot]
    name = _team(name, participants).name
    if hosted.entries == "uploads":
        return _upload(name, None, participants)
    return (
        _connection(name, participants)
        or participants.upload(name)
        or BotSource(name, "remote", "")
    )


def _connection(name: str, participants: Participants) -> BotSource | None:
    """Return a team's connected bot, unless it is not connected, or only to practise."""
    bot = BotSource(name, "remote", "")
    return bot if participants.is_here(bot) else None


def _pinned(bot: BotSource, participants: Participants) -> BotSource:
    """Return a connected bot with one version: the ladder's, or else its last connection's."""
    versions = [each.bot.version or "" for each in participants.connections(bot)]
    entered = participants.entries.versions.get(bot.name)
    return replace(bot, version=entered if entered in versions else versions[-1])


def _upload(team: str, version: str | None, participants: Participants) -> BotSource:
    uploads = participants.entries.uploads
    upload = participants.upload(team) if version is None else uploads.get((team, version))
    if upload is None or not participants.may_run(team):
        which = "" if version is None else f" of version {quote(version)}"
        raise ArenaError(f"{team} has no upload{which} that can play here.")
    return upload


def _team(name: str, participants: Participants) -> Team:
    if (team := participants.teams.find(name)) is None:
        house_bots = participants.competition.settings.game.house_bots
        known = [*house_bots, *(each.name for each in participants.teams)]
        raise ArenaError(f"There is no bot called {quote(name)}. {suggestion(name, known[:200])}")
    if team.banned:
        raise ArenaError(f"{team.name} is banned. Leave it out, or lift the ban.")
    return team
