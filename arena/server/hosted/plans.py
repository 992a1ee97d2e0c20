"""From what the organiser or a team asks for to the plan of a tournament, a final or a match."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.common.seeds import secret_seed
from arena.common.text import count, quote, shorten
from arena.competition.entries.uploads import is_held
from arena.competition.milestones import Milestone
from arena.competition.settings import CompetitionSettings
from arena.games.levels import house_hint
from arena.packages.source import BotSource
from arena.protocol.messages import Label
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.server.participants import Participants
from arena.server.parts import CompetitionParts
from arena.server.sources.load_checks import QueuedUpload
from arena.storage.rows import Team, Upload
from arena.tournament import formats
from arena.tournament.kinds import HOSTED, HOSTED_FINAL, PlanKind
from arena.tournament.options import FormatOptions
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

_PATIENCE_SECONDS = 15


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


class Contender(BaseModel):
    """A team that may be entered in a tournament."""

    name: str
    connections: int
    uploaded: bool
    version: str | None
    rating: float | None


class Contenders(BaseModel):
    teams: list[Contender]


def contenders(parts: CompetitionParts) -> Contenders:
    """Return every team that is not banned, with little enough of each for a class of thousands."""
    entries, standings = parts.entries, parts.leaderboard.standings
    names = sorted((team.name for team in parts.enrolment if not team.banned), key=str.lower)
    teams = (
        Contender(
            name=name,
            connections=len(parts.lobby.by_name.get(name, ())),
            uploaded=name in entries.chosen_uploads,
            version=entries.versions.get(name),
            rating=standings[name].rating if name in standings else None,
        )
        for name in names
    )
    return Contenders(teams=list(teams))


def tournament_plan(request: TournamentRequest, parts: CompetitionParts) -> Plan:
    hosted = parts.competition.settings
    bots = [_entrant(name, parts.participants) for name in request.bots] or _everyone(parts)
    options = FormatOptions(
        format=request.format, rounds=request.rounds, games=request.games, opening=request.opening
    )
    return _plan(hosted, options, bots, _boards(hosted, request.boxes))


def practice_plan(team: str, request: PracticeRequest, participants: Participants) -> Plan:
    """Return a practice match's plan, in which the team that asked is the first bot."""
    hosted, own = participants.competition.settings, _upload(team, request.version, participants)
    if request.opponent.lower() == team.lower():
        if request.opponent_version is None:
            raise ArenaError("To play your own team, name one of its versions as the opponent's.")
        other = _upload(team, request.opponent_version, participants)
        other = replace(other, name=f"{team}@{other.version}")
    elif request.opponent_version is not None:
        raise ArenaError("Of another team, only the version that plays for it can be asked for.")
    elif house_bot := participants.house_bot(request.opponent):
        other = house_bot
    else:
        other = _upload(_team(request.opponent, participants).name, None, participants)
    return _plan(hosted, FormatOptions(games=request.games), [own, other], hosted.boards)


async def start_final(parts: CompetitionParts, milestone: Milestone) -> tuple[int, list[str]]:
    """Start the final. Return its number, and what the organiser should know about who plays."""
    if checks := [each.settled for each in _unchecked(parts, milestone)]:
        await asyncio.wait(checks, timeout=_PATIENCE_SECONDS)
    unchecked = (each.upload.team for each in _unchecked(parts, milestone))
    if teams := [*unchecked, *parts.uploads.arriving]:
        message = (
            f"The server has yet to check {count(len(teams), 'upload')}, of "
            f"{shorten(', '.join(dict.fromkeys(teams)), 200)}. Start the final after that, or "
            "cancel the checks that `arena admin queue` lists."
        )
        raise Refusal("under_way", message)
    plan, notes = await plan_final(parts, milestone)
    return await parts.tournaments.start(plan, "final", milestone=milestone.name), notes


async def plan_final(parts: CompetitionParts, milestone: Milestone) -> tuple[Plan, list[str]]:
    """Return the final as it would be now, and what the organiser should know about who plays."""
    participants, queries = parts.participants, parts.resources.store.entries
    entered = _finalists(parts, milestone)
    for upload in (each for team in entered for each in parts.entries.of(team).uploads):
        # It may have come before anything was withheld.
        is_due = upload.status == "passed" and upload.version == entered[upload.team].version
        if is_due and (measured := await parts.packages.measured(upload)).copies != upload.copies:
            await asyncio.to_thread(queries.save_copies, upload.id, measured.copies or "[]")
            parts.entries.note(measured)
    held = await held_teams(parts, milestone)
    bots = [
        _pinned(bot, participants) if bot.is_connected else bot
        for team, bot in entered.items()
        if team not in held
    ]
    if len(bots) < 2:
        why = f" Not cleared of a withheld bot's code: {', '.join(held[:20])}." if held else ""
        raise ArenaError(f"A final needs two entries, and {len(bots)} can play.{why}")
    hosted = parts.competition.settings
    plan = _plan(hosted, milestone.final, bots, hosted.boards, HOSTED_FINAL)
    return plan, _notes(parts, milestone, plan, held)


async def held_teams(parts: CompetitionParts, milestone: Milestone | None = None) -> list[str]:
    """Return the teams whose entries have a withheld bot's code, and are not cleared.

    The entries are those for a milestone, or by default those that play on the ladder.
    """
    competition, entries = parts.competition, parts.entries

    def is_entered(upload: Upload) -> bool:
        if milestone is None:
            return entries.playing(upload.team) == upload.version
        counted = entries.of(upload.team).entry(milestone)
        return counted is not None and counted.upload.version == upload.version

    # From the store, since `arena grade` may clear a team too.
    found = await asyncio.to_thread(parts.resources.store.entries.with_copies, competition.id)
    return sorted({u.team for u in found if is_held(u, competition.settings) and is_entered(u)})


def _finalists(parts: CompetitionParts, milestone: Milestone) -> dict[str, BotSource]:
    """Return who would play each team's part in a final, seeded by the ladder."""
    # A connected bot's code cannot be frozen, so it is no earlier milestone's entry.
    is_last, finalists = milestone == parts.competition.settings.milestones[-1], {}
    for bot in _everyone(parts):
        if bot.is_connected and is_last:
            finalists[bot.name] = bot
        elif counted := parts.entries.of(bot.name).entry(milestone):
            finalists[bot.name] = parts.entries.uploads[bot.name, counted.upload.version]
    return finalists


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


def _everyone(parts: CompetitionParts) -> list[BotSource]:
    """Return all the teams that can play now, seeded by the ladder."""
    names = dict.fromkeys([*parts.leaderboard.standings, *(team.name for team in parts.enrolment)])
    return [bot for name in names if (bot := _playing_as(name, parts.participants))]


def _entrant(name: str, participants: Participants) -> BotSource:
    """Return who plays under a name. An upload stays at the version that it has now."""
    if house_bot := participants.house_bot(name):
        return house_bot
    name = _team(name, participants).name
    if participants.competition.settings.entries == "uploads":
        return _upload(name, None, participants)
    return _playing_as(name, participants) or BotSource(name, "remote", "")


def _playing_as(team: str, participants: Participants) -> BotSource | None:
    """Return a team's connected bot, unless that only practises; or else its upload."""
    bot = BotSource(team, "remote", "")
    return bot if participants.is_here(bot) else participants.upload(team)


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
        teams = [each.name for each in participants.teams][:200]
        hint = house_hint(name, participants.competition.settings.game, teams)
        raise ArenaError(f"There is no bot called {quote(name)}. {hint}")
    if team.banned:
        raise ArenaError(f"{team.name} is banned. Leave it out, or lift the ban.")
    return team


def _unchecked(parts: CompetitionParts, milestone: Milestone) -> list[QueuedUpload]:
    """Return the uploads that wait for their checks, and may count for a milestone."""
    return [
        each
        for each in parts.checks.queued.values()
        if parts.participants.may_run(team := each.upload.team)
        and parts.entries.of(team).lateness(each.upload, milestone) is not None
    ]


def _notes(parts: CompetitionParts, milestone: Milestone, plan: Plan, held: list[str]) -> list[str]:
    playing, entered = set(plan.names), parts.entries.versions
    teams = [team.name for team in parts.enrolment if not team.banned]
    teams = [t for t in teams if parts.enrolment.has_roster or t in playing or t in entered]
    deadlines, now = parts.timetable.deadlines, parts.resources.clock.utc()
    states = {t: deadlines.state(t, milestone, now) for t in teams if milestone.deadline}
    groups = {
        "Left out, for want of a bot that can play": [
            team for team in teams if team not in playing and team not in held
        ],
        "Left out for a withheld bot's code, until `arena admin clear`": [
            team for team in teams if team in held
        ],
        "Playing over a connection, and not as an upload": [
            bot.name for bot in plan.bots if bot.is_connected
        ],
        "Still before their deadline, though no later upload joins this final": [
            team for team, state in states.items() if state in ("upcoming", "open")
        ],
        "Still in their late window, though no later upload joins this final": [
            team for team, state in states.items() if state == "late"
        ],
    }
    return [f"{what}: {shorten(', '.join(who), 500)}." for what, who in groups.items() if who]
