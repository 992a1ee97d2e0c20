"""The organiser's view of the server: the queue, the log of actions, and the metrics."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from arena.web.api.admin import NO_BODY
from arena.web.api.identity import require_organiser
from arena.web.api.uploads import Submitted, receipt_of
from arena.web.site import ThisSite

router = APIRouter(tags=["organiser"], dependencies=[Depends(require_organiser)])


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


class CancelledJob(BaseModel):
    id: int
    title: str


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


class Action(BaseModel):
    """A request that was made with the organiser's secret."""

    id: int
    at: str
    competition: str
    address: str
    """Where the request came from."""
    method: str
    path: str
    details: str
    """Its query and the keys of its body, in words."""
    status: int | None
    """Of the answer; null while it is under way, and if the server stopped before answering."""


class Actions(BaseModel):
    actions: list[Action]


@router.get("/api/admin/queue")
async def queue(site: ThisSite) -> WholeQueue:
    service, cluster = site.service, site.service.shared.cluster
    jobs, now = service.jobs(), service.shared.clock.seconds()
    return WholeQueue(
        uploads=[receipt_of(service, each.upload) for each in service.checks.queued.values()],
        tournaments=[
            WaitingTournament(
                id=f"t{number}",
                role=run.stored.role,
                paused=run.stored.is_paused,
                waiting_for=run.awaited(),
            )
            for number, run in service.tournaments.running.items()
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
        trouble=service.trouble,
        games_in_play=len(service.live_games.by_id),
        workers=[ClusterWorker(**vars(each)) for each in cluster.machines] if cluster else None,
        cluster_fault=cluster.fault if cluster else None,
    )


@router.post("/api/admin/jobs/{job}/cancel", dependencies=NO_BODY)
async def cancel(site: ThisSite, job: int) -> CancelledJob:
    """Take a job out of the queue, running or not. A tournament plays a cancelled game again."""
    return CancelledJob(id=job, title=site.service.cancel(job))


@router.get("/api/admin/actions")
async def actions(
    site: ThisSite, limit: Annotated[int, Query(ge=1, le=500)] = 100, before: int | None = None
) -> Actions:
    """What the organiser has done in all the competitions, the latest first."""
    found = await asyncio.to_thread(site.service.shared.store.actions.latest, limit, before)
    return Actions(actions=[Action(**each._asdict()) for each in found])


@router.get("/metrics", response_class=Response)
async def metrics(site: ThisSite) -> Response:
    """For Prometheus, of all the competitions."""
    return Response(generate_latest(site.server.metrics.registry), media_type=CONTENT_TYPE_LATEST)
