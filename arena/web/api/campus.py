"""The staff's routes that take a course system's files: an earlier class's zip, or a gradebook."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Query, Request, Response

from arena.competition.people.roster import MAX_ROSTER_BYTES
from arena.protocol.messages import Label
from arena.similarity.ranking import DEFAULT_MIN_SHARE
from arena.web.api.identity import TheOrganiser, needs, staff_router
from arena.web.api.marks import WantedMarking
from arena.web.http.bodies import chunks_of, whole_body
from arena.web.queries.marks import FilledGradebook, write_gradebook
from arena.web.queries.shared_code import ARCHIVE, SharedCode, write_shared_code
from arena.web.site import ThisSite, as_response

router = staff_router()

MAX_ARCHIVE_BYTES = 2**30
_ANSWER = "answer.json"


@router.put("/gradebook", response_model=FilledGradebook, openapi_extra=needs("read"))
async def fill_gradebook(
    organiser: TheOrganiser,
    request: Request,
    wanted: WantedMarking,
    file: Label = "The file",
    column: Annotated[str | None, Query(max_length=300)] = None,
) -> Response:
    """Fill a marking's totals into the body, a Moodle grading worksheet or a Canvas gradebook."""
    content = await whole_body(request, MAX_ROSTER_BYTES, "A gradebook")
    async with organiser.scratch_folder() as folder:
        write = partial(write_gradebook, content=content, name=file, column=column)
        await organiser.export(write, wanted, folder / _ANSWER)
        return await _answer_in(folder)


@router.post("/similar", response_model=SharedCode, openapi_extra=needs("mark"))
async def shared_code(
    site: ThisSite,
    organiser: TheOrganiser,
    request: Request,
    milestone: Annotated[Label | None, Query(description="Default: the last.")] = None,
    min_share: Annotated[float, Query(gt=0, le=1)] = DEFAULT_MIN_SHARE,
    archive: Label = "earlier",
) -> Response:
    """Rank the pairs of entries by the code that they share, as `arena similar` does.

    A body is the zip of an earlier class to compare them with, whose label is `archive`.
    """
    async with organiser.scratch_folder() as folder:
        has_archive = await _save_body(request, folder / ARCHIVE)
        label = archive if has_archive else None
        write = partial(write_shared_code, milestone=milestone, min_share=min_share, archive=label)
        await organiser.export(write, site.about.name, folder / _ANSWER)
        return await _answer_in(folder)


async def _answer_in(folder: Path) -> Response:
    return as_response(await asyncio.to_thread((folder / _ANSWER).read_bytes))


async def _save_body(request: Request, file: Path) -> bool:
    """Write a request's body to a file, and return whether it had one."""
    with file.open("wb") as saved:
        async for chunk in chunks_of(request, MAX_ARCHIVE_BYTES, "An earlier class's zip"):
            await asyncio.to_thread(saved.write, chunk)
        return saved.tell() > 0
