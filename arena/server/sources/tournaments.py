"""The tournaments that a server is running, practice matches included."""

import asyncio
from functools import partial

from arena.common.errors import ArenaError
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.change import Change
from arena.competition.people.teams import team_of
from arena.execution.ticket import Attempt, JobCancelled, Ticket
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.server.background import Tasks
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sources.hosted_run import HostedRun
from arena.tournament.plan import Plan
from arena.tournament.running import next_stage, schedules
from arena.tournament.stored import Role, StoredTournament


class Tournaments:
    """Starts, holds and stops a competition's tournaments."""

    def __init__(
        self, resources: ServerResources, participants: Participants, live_games: LiveGames
    ) -> None:
        self.running: dict[int, HostedRun] = {}
        """The oldest first, paused ones included."""
        self._resources = resources
        self._store = resources.store
        self._competition = participants.competition.id
        self._teams = participants.teams
        self._new_run = partial(
            HostedRun, resources=resources, participants=participants, live=live_games
        )
        self._tasks = Tasks()
        self._runs: dict[int, tuple[Ticket[None], asyncio.Task[None]]] = {}
        self._starting = asyncio.Lock()
        self._by_key: dict[str, int] = {}
        self._practice_rate = HourlyLimit(limits.PRACTICE_MATCHES_PER_HOUR)
        participants.teams.listeners.append(self._follow_bans)

    @property
    def public(self) -> list[int]:
        """All that are running but the practice matches."""
        return [number for number, run in self.running.items() if run.stored.role != "practice"]

    @property
    def contests(self) -> list[HostedRun]:
        """Those of the `public` ones that are not paused."""
        return [run for n in self.public if not (run := self.running[n]).stored.is_paused]

    @property
    def entrants(self) -> set[str]:
        return {name for run in self.contests for name in run.stored.plan.names}

    def have_booked(self, name: str) -> bool:
        return any(run.has_booked(name) for run in self.contests)

    def awaited(self, number: int) -> list[str]:
        """Return the entrants that a tournament is waiting for, if it is being played."""
        run = self.running.get(number)
        return run.awaited() if run and not run.stored.is_paused else []

    def practice_of(self, team: str) -> int | None:
        asked = (run.stored for run in self.running.values() if run.stored.role == "practice")
        names = self._teams.names_of(team)
        return next((each.id for each in asked if team_of(each.plan.names[0]) in names), None)

    async def start(
        self,
        plan: Plan,
        role: Role | None = None,
        key: str | None = None,
        milestone: str | None = None,
    ) -> int:
        """Start a tournament and return its number, or that of an earlier one with this `key`."""
        async with self._starting:
            if key and key in self._by_key:
                return self._by_key[key]
            self._check_room_for(plan, role)
            arguments = self._store, plan, self._competition, role, (), milestone
            stored = await asyncio.to_thread(StoredTournament.create, *arguments)
            self._begin(stored).expect_entrants()
            if key:
                self._by_key[key] = stored.id
        return stored.id

    async def resume_all(self) -> None:
        unfinished = self._store.tournaments.unfinished
        for number in await asyncio.to_thread(unfinished, self._competition):
            self._begin(await asyncio.to_thread(StoredTournament, self._store, number))

    async def set_paused(self, number: int, paused: bool) -> None:
        """Hold a tournament or let it go on. Its games in play go on either way."""
        run = self._find(number)
        await asyncio.to_thread(run.stored.set_paused, paused)
        run.expect_entrants()

    async def stop(self, number: int) -> None:
        """End a tournament for good, with the standings so far. Its games in play are voided."""
        self._find(number)
        ticket, task = self._runs[number]
        self._resources.queue.cancel(ticket, "The organiser stopped it.")
        await asyncio.shield(task)

    async def ban(self, team: str) -> None:
        """Wait until a team that has been banned is out of the games that it was playing."""
        runs, names = self.running.values(), self._teams.names_of(team)
        if tasks := [task for run in runs for name in names for task in run.tasks_of(name)]:
            await asyncio.wait(tasks)

    async def close(self) -> None:
        await self._tasks.close()

    def _follow_bans(self, change: Change) -> None:
        # At once, since a banned bot is disconnected next, and would lose its game by that.
        for run in () if change.only_adds else self.running.values():
            run.void_banned_games()

    def _find(self, number: int) -> HostedRun:
        if number not in self.running:
            raise ArenaError(f"This server is not running a tournament t{number}.")
        return self.running[number]

    def _check_room_for(self, plan: Plan, role: Role | None) -> None:
        if role == "final":
            for number in (n for n, run in self.running.items() if run.stored.role == "final"):
                message = f"The final is being played already, as t{number}."
                raise Refusal("under_way", message)
        elif role == "practice":
            if number := self.practice_of(team := plan.names[0]) or 0:
                message = f"A team may have one match at a time. Wait for t{number} to end."
                raise Refusal("under_way", message)
            if not self._practice_rate.take(team):
                message = f"A team may ask for {limits.PRACTICE_MATCHES_PER_HOUR} matches an hour."
                raise Refusal("rate_limit", message)

    def _begin(self, stored: StoredTournament) -> HostedRun:
        run = self.running[stored.id] = self._new_run(stored)
        # It is a job itself, which holds no slot, so that pairing is tried again like all else.
        attempt = Attempt(partial(self._play, run))
        ticket = Ticket(stored.title, lambda: attempt, competition=self._competition, is_kept=True)
        self._runs[stored.id] = ticket, self._tasks.start(self._see_through(stored, ticket))
        return run

    async def _see_through(self, stored: StoredTournament, ticket: Ticket[None]) -> None:
        try:
            await self._resources.queue.result(ticket)
        except JobCancelled:
            await asyncio.to_thread(stored.finish)
        finally:
            del self.running[stored.id], self._runs[stored.id]

    async def _play(self, run: HostedRun) -> None:
        stored, (ticket, _) = run.stored, self._runs[run.stored.id]
        finished = await asyncio.to_thread(self._store.tournaments.seeds, stored.id)
        # In this process, pairing would hold the GIL.
        pair = partial(self._resources.workers.pairing.call, next_stage, stored.id)
        async for schedule in schedules(stored, stored.plan, finished, pair):
            ticket.fault = None
            await run.play(schedule)
