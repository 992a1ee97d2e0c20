"""The organiser's view of all that waits for the server's time."""

from pydantic import BaseModel

from arena.server.hosted.team import Submitted, receipt_of
from arena.server.parts import CompetitionParts

_LISTED_JOBS = 100


class WaitingTournament(BaseModel):
    """A tournament or practice match that has games left to play."""

    id: str
    role: str | None
    paused: bool
    waiting_for: list[str]


class ClusterWorker(BaseModel):
    """A Dask worker of the server's cluster."""

    address: str
    threads: int
    jobs: int
    problem: str | None
    """Why it gets no jobs."""
    is_slow: bool


class QueuedJob(BaseModel):
    """A job that is running, or waits."""

    id: int
    title: str
    is_running: bool
    seconds: int
    """How long it has run, or waited."""
    fault: str | None
    """The trouble of the arena's that holds it up."""


class WholeQueue(BaseModel):
    """All that waits for the server's time, in the order in which it gets some."""

    uploads: list[Submitted]
    tournaments: list[WaitingTournament]
    jobs: list[QueuedJob]
    """The first of them: those in trouble, then those that run, then by priority."""
    job_count: int
    trouble: str | None
    """Why health answers 503, if it does."""
    games_in_play: int
    workers: list[ClusterWorker] | None
    """None without a cluster."""
    cluster_fault: str | None


def whole_queue(parts: CompetitionParts) -> WholeQueue:
    resources = parts.resources
    cluster, now = resources.cluster, resources.clock.seconds()
    jobs = [
        job for job in resources.queue.tickets.values() if job.competition == parts.competition.id
    ]
    jobs.sort(key=lambda job: (not job.fault, not job.task, job.priority))
    return WholeQueue(
        uploads=[receipt_of(parts, each.upload) for each in parts.checks.queued.values()],
        tournaments=[
            WaitingTournament(
                id=f"t{number}",
                role=run.stored.role,
                paused=run.stored.is_paused,
                waiting_for=run.awaited(),
            )
            for number, run in parts.tournaments.running.items()
        ],
        jobs=[
            QueuedJob(
                id=job.id,
                title=job.title,
                is_running=bool(job.task),
                seconds=int(now - job.since),
                fault=job.fault,
            )
            for job in jobs[:_LISTED_JOBS]
        ],
        job_count=len(jobs),
        trouble=parts.trouble,
        games_in_play=len(parts.live_games.by_id),
        workers=[ClusterWorker(**vars(each)) for each in cluster.machines] if cluster else None,
        cluster_fault=cluster.fault if cluster else None,
    )
