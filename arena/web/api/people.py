"""The routes about people: what each does for themselves, and how staff let them in."""

from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from arena.common.spreadsheets import csv_text
from arena.competition.people.roles import Right, rights_of
from arena.competition.people.roster import invitation_rows
from arena.protocol.messages import Label
from arena.server.hosted.access import Enrolled, Invitations, Invited
from arena.server.hosted.person import BrowserKey, OwnKey, OwnTeam, SignedIn
from arena.storage.rows import Role
from arena.web.api.identity import Me, TheOrganiser, needs
from arena.web.api.organiser import NO_BODY
from arena.web.site import Hosted, ThisSite, csv_file

router = APIRouter(prefix="/api", tags=["people"])
_MANAGE = needs("manage")


class NewTeam(BaseModel, extra="forbid"):
    name: Label


class TeamCode(BaseModel, extra="forbid"):
    code: Label


class KeyRequest(BaseModel, extra="forbid"):
    """A request for another key of one's own."""

    label: Label = Field("", description="What it is for, such as a laptop.")
    replace: bool = Field(False, description="End all the others, as when one is lost.")


class ShownKey(BaseModel, extra="forbid"):
    token: Label


class EndedKeys(BaseModel, extra="forbid"):
    """A browser's own key, and those of the links that it has opened."""

    tokens: list[Label] = Field(max_length=1000)


class NewKey(BaseModel):
    """A key, which the server does not keep."""

    token: str


class OwnKeys(BaseModel):
    keys: list[OwnKey]


class Acting(BaseModel):
    """Who is using the staff's routes, and what they may do."""

    name: str
    role: Role | Literal["organiser"]
    rights: list[Right]


class Appointment(BaseModel, extra="forbid"):
    """A request to put somebody on the staff, change their role, or take them off it."""

    address: Label
    role: Literal["assistant", "teacher", "none"]
    name: Label = ""


class Members(BaseModel):
    members: list[Enrolled]


class Staff(BaseModel):
    staff: list[Enrolled]


# For oneself


@router.post("/browsers", status_code=HTTPStatus.CREATED)
async def sign_browser_in(hosted: Hosted, shown: ShownKey) -> BrowserKey:
    """Give a browser a key of its own, for any key of the same person or team."""
    return await hosted.sign_browser_in(shown.token)


@router.post("/browsers/sign-out", status_code=HTTPStatus.NO_CONTENT)
async def sign_browser_out(hosted: Hosted, ended: EndedKeys) -> None:
    """End browsers' keys and links. Any other kind of key goes on working."""
    await hosted.sign_browser_out(ended.tokens)


@router.get("/me")
async def me(me: Me) -> SignedIn:
    """Whose key this is."""
    return me.signed_in()


@router.get("/me/team")
async def own_team(me: Me) -> OwnTeam:
    return me.team()


@router.post("/me/team", status_code=HTTPStatus.CREATED)
async def make_team(me: Me, asked: NewTeam) -> OwnTeam:
    await me.make_team(asked.name.strip())
    return me.team()


@router.post("/me/team/join")
async def join_team(me: Me, asked: TeamCode) -> OwnTeam:
    await me.join_team(asked.code)
    return me.team()


@router.post("/me/team/leave", dependencies=NO_BODY)
async def leave_team(me: Me) -> OwnTeam:
    """The team keeps all its uploads, and they close to whoever leaves."""
    await me.leave_team()
    return me.team()


@router.post("/me/token", dependencies=NO_BODY)
async def lasting_token(me: Me) -> NewKey:
    """The token of one's invitation, which outlasts signing out."""
    return NewKey(token=await me.lasting_token())


@router.get("/me/keys")
async def own_keys(me: Me) -> OwnKeys:
    return OwnKeys(keys=me.keys())


@router.post("/me/keys", status_code=HTTPStatus.CREATED)
async def add_key(me: Me, asked: KeyRequest) -> NewKey:
    return NewKey(token=await me.add_key(asked.label.strip(), replaces_all=asked.replace))


@router.post("/me/keys/{key}/revoke", dependencies=NO_BODY)
async def revoke_key(me: Me, key: str) -> OwnKeys:
    await me.revoke_key(key)
    return OwnKeys(keys=me.keys())


# For staff. A `person` is an id or an address.


@router.get("/admin/me", openapi_extra=needs("read"))
async def acting(organiser: TheOrganiser) -> Acting:
    role = organiser.person.role if organiser.person else "organiser"
    return Acting(name=organiser.author, role=role, rights=list(rights_of(organiser.person)))


@router.get("/admin/entrants/{name}/members", openapi_extra=needs("read"))
async def members(organiser: TheOrganiser, name: str) -> Members:
    return Members(members=organiser.access.members(name))


@router.post("/admin/invites", dependencies=NO_BODY, openapi_extra=_MANAGE)
async def invites(site: ThisSite, organiser: TheOrganiser) -> Invitations:
    """Every team's and student's invitation. Each is the same every time, until it is revoked."""
    return await organiser.access.invite_all(site.about.url)


@router.post(
    "/admin/invites.csv", dependencies=NO_BODY, response_class=Response, openapi_extra=_MANAGE
)
async def invites_csv(site: ThisSite, organiser: TheOrganiser) -> Response:
    """The invitations with a row a person, for a mail merge."""
    rows = invitation_rows((await invites(site, organiser)).model_dump())
    return csv_file(csv_text(rows), f"{site.about.name}-invitations.csv")


@router.post("/admin/people/{person}/invite", dependencies=NO_BODY, openapi_extra=_MANAGE)
async def invite_person(site: ThisSite, organiser: TheOrganiser, person: str) -> Invited:
    """One person's invitation, to send again."""
    return await organiser.access.invite(person, site.about.url)


@router.post("/admin/people/{person}/reset", dependencies=NO_BODY, openapi_extra=_MANAGE)
async def reset_person(site: ThisSite, organiser: TheOrganiser, person: str) -> Invited:
    """End all of one person's keys, and give their new invitation."""
    return await organiser.access.invite(person, site.about.url, is_reset=True)


@router.post("/admin/people/{person}/ban", dependencies=NO_BODY, openapi_extra=_MANAGE)
async def ban_person(organiser: TheOrganiser, person: str) -> Enrolled:
    return await organiser.access.set_banned(person, True)


@router.post("/admin/people/{person}/unban", dependencies=NO_BODY, openapi_extra=_MANAGE)
async def unban_person(organiser: TheOrganiser, person: str) -> Enrolled:
    return await organiser.access.set_banned(person, False)


@router.get("/admin/staff", openapi_extra=needs("read"))
async def staff(organiser: TheOrganiser) -> Staff:
    return Staff(staff=organiser.access.staff())


@router.post("/admin/staff", openapi_extra=_MANAGE)
async def appoint(
    site: ThisSite, organiser: TheOrganiser, asked: Appointment
) -> Invited | Enrolled:
    """Give a role and the invitation that goes with it, or with `none` take both away."""
    if asked.role == "none":
        return await organiser.access.dismiss(asked.address)
    return await organiser.access.appoint(asked.address, asked.role, asked.name, site.about.url)
