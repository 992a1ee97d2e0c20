"""A hosted tournament's games, each of which must wait for its players to be here and free."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from arena.common.seeds import SEED_LIMIT
from arena.common.units import format_ms
from arena.competition.people.teams import team_of
from arena.execution.job import GameJob
from arena.execution.lanes import in_lanes
from arena.execution.slots import CHECKS
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket
from arena.games import find_game
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.referee.player import StandIn
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.tournament.schedule import Schedule
from arena.tournament.stored import StoredTournament

_MOST_LANES = 1000
_LANES_PER_BOT = 4
"""Many games wait for a bot that is busy, and the other bots must still find some."""


class HostedRun:
    """Gives a tournament's games to the queue, and says who takes each seat when one starts."""

    def __init__(
        self,
        stored: StoredTournament,
        resources: ServerResources,
        participants: Participants,
        live: LiveGames,
    ) -> None:
        self.stored = stored
        self._queue = resources.queue
        self._now = resources.clock.seconds
        self._participants = participants
        self._live = live
        self._absent_ms = participants.competition.settings.absent_ms
        self._connecting = [bot for bot in stored.plan.bots if bot.is_connected]
        self._away_since: dict[str, float] = {}
        self._banned_since: dict[str, float] = {}
        self._held: list[GameJob] = []
        """The games of banned teams."""
        self._games_of: dict[str, dict[Ticket[GameRecord], GameJob]] = defaultdict(dict)
        self._since: float | None = None
        """From when an absence counts. After a restart, none does until some entrant is back."""

    def expect_entrants(self) -> None:
        """Start the wait for those that are absent."""
        self._since = self._now()
        self._queue.wake()

    def awaited(self) -> list[str]:
        """Return the entrants that its games wait for, because they are not connected."""
        away = {bot.name for bot in self._connecting if not self._participants.is_here(bot)}
        return sorted(n for n in away - set(self.stored.plan.rules.banned) if self._games_of[n])

    def has_booked(self, name: str) -> bool:
        """Return whether a bot has a game to play against an opponent who is here."""
        due = (job for ticket, job in self._games_of.get(name, {}).items() if not ticket.task)
        return any(all(map(self._participants.is_here, job.bots)) for job in due)

    def waits(self) -> list[float]:
        """Return how many seconds each game has waited that is next in line."""
        tickets = {ticket for games in self._games_of.values() for ticket in games}
        return [self._now() - ticket.since for ticket in tickets if not ticket.task]

    async def play(self, schedule: Schedule) -> None:
        """Play a stage. A banned team's games come last, so that a wrong ban can be lifted."""
        await self._play_all(lambda lane: schedule.take(lane, 1))
        while self._held or self._banned():
            title = f"t{self.stored.id} waits before a ban puts a team out of it"
            ticket = Ticket(title, self._offer_end, competition=self.stored.competition)
            try:
                out = await self._queue.result(ticket)
            except JobCancelled:  # the organiser would rather not wait
                out = self._banned()
            if out:
                await asyncio.to_thread(self.stored.ban, out)
            await self._play_held()

    def void_banned_games(self) -> None:
        """Void the games of the entrants that have been banned, which are then held."""
        since = self._banned_since
        self._banned_since = {name: since.get(name, self._now()) for name in self._banned()}
        for name in self._banned_since:
            for ticket in list(self._games_of[name]):
                self._queue.cancel(ticket, "A player has been banned.")

    def tasks_of(self, team: str) -> list[asyncio.Future[GameRecord]]:
        """Return the tasks of a team's games in play."""
        games = (own for name, own in self._games_of.items() if team_of(name) == team)
        return [ticket.task for tickets in games for ticket in tickets if ticket.task]

    async def _play_held(self) -> None:
        held, self._held = self._held[::-1], []
        await self._play_all(lambda _: [held.pop()] if held else [])

    async def _play_all(self, take: Callable[[int], list[GameJob]]) -> None:
        async def step(lane: int) -> bool:
            for job in (jobs := take(lane)):
                while not self._banned(job.bots):
                    if await self._play(job):
                        return True
                self._held.append(job)
            return bool(jobs)

        await in_lanes(step, lambda: min(_MOST_LANES, _LANES_PER_BOT * len(self.stored.plan.bots)))

    def _banned(self, bots: Sequence[BotSource] | None = None) -> list[str]:
        """Return those, by default of all the entrants, that are banned but not yet put out."""
        plan, find = self.stored.plan, self._participants.teams.find
        names = (bot.name for bot in bots or plan.bots if not bot.is_house)
        banned = (name for name in names if (team := find(team_of(name))) and team.banned)
        return [name for name in banned if name not in plan.rules.banned]

    def _offer_end(self) -> Attempt[list[str]] | None:
        """Offer to end the wait for bans, with those to put out. Nobody, if some game can go on."""
        banned, now = self._banned(), self._now()
        if not banned or not all(self._banned(job.bots) for job in self._held):
            return Attempt(lambda: asyncio.sleep(0, []))
        last = max(self._banned_since.setdefault(name, now) for name in banned)
        is_over = self.stored.role == "practice" or now - last >= self._absent_ms / 1000
        is_due = is_over and not self.stored.is_paused
        return Attempt(lambda: asyncio.sleep(0, banned)) if is_due else None

    async def _play(self, job: GameJob) -> bool:
        """Return False if this try has been voided, since the game is still needed."""
        stored, is_practice = self.stored, self.stored.role == "practice"
        ticket = Ticket(
            f"Game {job.spec.id} of t{stored.id}: {job.title}",
            partial(self._offer, job),
            priority=Priority.LADDER if is_practice else Priority.TOURNAMENT,
            turn=f"practice {stored.competition}" if is_practice else f"tournament {stored.id}",
            competition=stored.competition,
            is_kept=True,
        )
        for bot in job.bots:
            self._games_of[bot.name][ticket] = job
        try:
            with suppress(JobCancelled):
                return bool(await self._queue.result(ticket))
            return False
        finally:
            for bot in job.bots:
                del self._games_of[bot.name][ticket]

    def _offer(self, job: GameJob) -> Attempt[GameRecord] | None:
        stored, everyone = self.stored, self._participants
        # While uploads wait for their load checks, those get the processor.
        if stored.is_paused or (stored.role == "practice" and CHECKS in self._queue.awaited):
            return None
        if self._since is None and any(map(everyone.is_here, self._connecting)):
            self._since = self._now()
        banned = [bot for bot in job.bots if bot.name in stored.plan.rules.banned]
        away = [bot for bot in job.bots if not everyone.is_here(bot)]
        for bot in job.bots:
            if bot in away:
                self._away_since.setdefault(bot.name, self._now())
            else:
                self._away_since.pop(bot.name, None)
        if not banned and not all(map(self._is_absent, away)):
            return None
        # An entrant that has lost its connection for good may have an upload to take over.
        if missing := banned or [bot for bot in away if not everyone.substitute(bot)]:
            why = f"The version that was entered was away for over {format_ms(self._absent_ms)}."
            absent = StandIn("absent", "The organiser banned it." if banned else why)
            seats = {n: absent if bot in missing else StandIn() for n, bot in enumerate(job.bots)}
            return Attempt(partial(self._live.start, replace(job, present=seats)))
        found = (everyone.substitute(b) if b in away else everyone.free(b) for b in job.bots)
        if len(bots := list(filter(None, found))) < len(job.bots):
            return None
        return Attempt(
            lambda: self._live.start(_as_played_by(job, bots)), self._live.slots_for(bots)
        )

    def _is_absent(self, bot: BotSource) -> bool:
        """Return whether the wait for it is over. That counts once an absence, not once a game."""
        if self._since is None:
            return False
        last_seen = max(self._since, self._away_since[bot.name])
        return self._now() - last_seen >= self._absent_ms / 1000


def _as_played_by(job: GameJob, bots: Sequence[BotSource]) -> GameJob:
    """Return the job with the versions that turned up."""
    spec = job.spec
    # A voided game has shown its secrets, so none is used again.
    seed = secrets.randbelow(SEED_LIMIT) if find_game(spec.game).has_secrets else spec.seed
    players = GameJob.of(bots, spec.game, spec.settings).spec.players
    return replace(job, spec=replace(spec, players=players, seed=seed), bots=tuple(bots))
