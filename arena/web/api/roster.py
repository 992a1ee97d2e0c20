"""The routes by which staff see the class and change it."""

from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field

from arena.competition.people.loading import RosterChanges
from arena.competition.people.roster import MAX_ROSTER_BYTES
from arena.protocol.messages import Label
from arena.server.hosted.roster import Done, Student, StudentFilter, Students
from arena.web.api.identity import TheOrganiser, needs, staff_router
from arena.web.http.bodies import whole_body
from arena.web.queries.tournaments import forget_standings
from arena.web.site import ThisSite

router = staff_router()

Words = Annotated[str, Query(max_length=300)]
Offset = Annotated[int, Query(ge=0)]


class Somebody(BaseModel, extra="forbid"):
    """A request about one person."""

    person: str = Field(max_length=300, description="One of their ids, or their address.")


class MoveRequest(Somebody):
    team: Label
    new: bool = Field(False, description="Make the team.")
    since: Label | None = Field(None, description="A frozen milestone from which it is to count.")


class Withdrawal(Somebody):
    undo: bool = Field(False, description="Take them back, into the team that they left.")


class Renaming(BaseModel, extra="forbid"):
    name: Label


@router.get("/students", openapi_extra=needs("read"))
async def students(
    organiser: TheOrganiser,
    find: Words = "",
    only: StudentFilter | None = None,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Students:
    """A page of the students by name. `find` looks in names, ids, addresses and teams."""
    return organiser.roster.students(find, only, offset, limit)


@router.get("/person", openapi_extra=needs("read"))
async def person(organiser: TheOrganiser, known_as: Words) -> Student:
    return organiser.roster.student(known_as)


@router.put("/roster", openapi_extra=needs("manage"))
async def load_roster(
    organiser: TheOrganiser,
    request: Request,
    file: Label = "The roster",
    add: bool = False,
    dry_run: bool = False,
    confirm: Label | None = None,
) -> RosterChanges:
    """Load the body, a CSV file or a workbook. Unless it is to `add`, the missing are withdrawn."""
    content = await whole_body(request, MAX_ROSTER_BYTES, "A roster")
    return await organiser.roster.load_file(
        content, file, add=add, dry_run=dry_run, confirm=confirm
    )


@router.post("/move", openapi_extra=needs("manage"))
async def move(organiser: TheOrganiser, asked: MoveRequest) -> Done:
    return await organiser.roster.move(asked.person, asked.team, new=asked.new, since=asked.since)


@router.post("/withdraw", openapi_extra=needs("manage"))
async def withdraw(organiser: TheOrganiser, asked: Withdrawal) -> Done:
    roster = organiser.roster
    return await (roster.restore if asked.undo else roster.withdraw)(asked.person)


@router.post("/erase", openapi_extra=needs("manage"))
async def erase(site: ThisSite, organiser: TheOrganiser, asked: Somebody) -> Done:
    """Remove a person's name, ids and address from the store, for good."""
    done = await organiser.roster.erase(asked.person, organiser.person)
    await site.read(forget_standings)
    return done


@router.post("/entrants/{name}/rename", openapi_extra=needs("manage"))
async def rename(organiser: TheOrganiser, name: str, asked: Renaming) -> Done:
    return await organiser.roster.rename(name, asked.name)
