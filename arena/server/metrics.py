"""A server's figures for Prometheus. They are read from memory, so they outlast any outage."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from time import monotonic
from typing import get_args

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from arena.records.record import Reason
from arena.server.background import IDLE_SECONDS
from arena.server.parts import CompetitionParts
from arena.server.resources import ServerResources

_FORFEIT_REASONS = [reason for reason in get_args(Reason) if reason != "completed"]
_LAG_SAMPLE_SECONDS = 0.1
_LAG_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(Collector):
    """The registry of one server, and the collector of what its parts count."""

    def __init__(
        self, resources: ServerResources, competitions: Sequence[CompetitionParts]
    ) -> None:
        self._resources = resources
        self._competitions = competitions
        self.registry = CollectorRegistry()
        self.registry.register(self)
        ProcessCollector(registry=self.registry)
        self._lag = Histogram(
            "arena_loop_lag_seconds",
            "How late the loop that holds the deadlines was for a timer.",
            buckets=_LAG_BUCKETS,
            registry=self.registry,
        )

    async def measure_lag(self) -> None:
        while True:
            is_playing = any(each.live_games.by_id for each in self._competitions)
            due = monotonic() + (pause := _LAG_SAMPLE_SECONDS if is_playing else IDLE_SECONDS)
            await asyncio.sleep(pause)
            self._lag.observe(max(0, monotonic() - due))

    def collect(self) -> Iterator[Metric]:
        yield from self._queues()
        yield from self._games()
        yield from self._workers()
        faults = (each.live_games.store_fault for each in self._competitions)
        is_up = not (self._resources.store.outage or any(faults))
        yield GaugeMetricFamily("arena_store_up", "Whether the store can be written.", is_up)

    def _queues(self) -> Iterator[Metric]:
        labels = ["competition", "queue"]
        depth = GaugeMetricFamily("arena_queue_depth", "How many are waiting.", labels=labels)
        age = GaugeMetricFamily("arena_queue_age_seconds", "The longest wait.", labels=labels)
        for parts in self._competitions:
            for queue, waits in self._waits_in(parts).items():
                depth.add_metric([_name(parts), queue], len(waits))
                age.add_metric([_name(parts), queue], max([0, *waits]))
        yield from (depth, age)

    def _waits_in(self, parts: CompetitionParts) -> dict[str, list[float]]:
        now = datetime.now(UTC)  # the clock's whole seconds would make a new upload's age 0
        received = (each.upload.received_at for each in parts.checks.queued.values())
        return {
            "uploads": [(now - datetime.fromisoformat(at)).total_seconds() for at in received],
            "placement": parts.ladder.placement_waits(),
            "ladder": parts.ladder.waits(),
            "tournaments": [s for run in parts.tournaments.running.values() for s in run.waits()],
        }

    def _games(self) -> Iterator[Metric]:
        ended = CounterMetricFamily(
            "arena_games", "Games that have ended.", labels=["competition", "outcome"]
        )
        forfeits = CounterMetricFamily(
            "arena_forfeits", "Forfeits in stored games.", labels=["competition", "reason"]
        )
        playing = GaugeMetricFamily("arena_games_in_play", "Games in play.", labels=["competition"])
        bots = GaugeMetricFamily("arena_connected_bots", "Names connected.", labels=["competition"])
        for parts in self._competitions:
            name, live = _name(parts), parts.live_games
            for outcome in ("completed", "forfeited", "voided"):
                ended.add_metric([name, outcome], live.outcomes[outcome])
            for reason in _FORFEIT_REASONS:
                forfeits.add_metric([name, reason], live.forfeits[reason])
            playing.add_metric([name], len(live.by_id))
            bots.add_metric([name], len(parts.lobby.by_name))
        yield from (ended, forfeits, playing, bots)

    def _workers(self) -> Iterator[Metric]:
        resources = self._resources
        machines = resources.cluster.machines if resources.cluster else []
        fit = sum(each.is_fit for each in machines)
        yield GaugeMetricFamily("arena_cluster_workers", "Workers that are given games.", fit)
        yield GaugeMetricFamily(
            "arena_cluster_unfit_workers", "Workers that are given none.", len(machines) - fit
        )
        places = resources.queue.executor.concurrency
        yield GaugeMetricFamily("arena_concurrency", "Games of uploads that fit at once.", places)
        calls = GaugeMetricFamily(
            "arena_worker_calls", "Calls that a worker process owes an answer.", labels=["worker"]
        )
        for name, worker in vars(resources.workers).items():
            calls.add_metric([name], len(worker.calls))
        yield calls


def _name(parts: CompetitionParts) -> str:
    return parts.competition.settings.name
