"""A launch: a course system sends a browser here, and says whose it is and from which course."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from arena.campus.http import with_query
from arena.campus.visits import Visit
from arena.common.text import one_line, quote, shorten
from arena.common.validation import first_problem
from arena.competition.people.roster import Identifier, Member
from arena.protocol.refusal import Refusal
from arena.storage.rows import Course, Identity, Platform, Role

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROSTER_CLAIM = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
GRADEBOOK_CLAIM = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_IN_THE_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_ROLES: dict[str, Role] = {
    # In this order, since Canvas calls an assistant an Instructor too.
    "Instructor#TeachingAssistant": "assistant",
    "TeachingAssistant": "assistant",
    "Instructor": "teacher",
    "Administrator": "teacher",
    "Learner": "student",
}


def _as_text(value: Any) -> Any:
    """Take null for nothing, and a number for its digits, as course systems mix them."""
    return "" if value is None else str(value) if type(value) is int else value


Text = Annotated[str, BeforeValidator(_as_text)]


class Described(BaseModel):
    """A person in a launch or a roster. The course system may keep all but the roles back."""

    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""

    def member(self, identity: Identity, student_id: str) -> Member:
        name = self.name or f"{self.given_name} {self.family_name}"
        name, student_id, email = (_tidy(each) for each in (name, student_id, self.email))
        ids = (Identifier("student", student_id),) if student_id else ()
        return Member(name, student_id, email, ids, identity)


class _Context(BaseModel):
    id: Annotated[Text, Field(min_length=1, max_length=255)]
    title: Text = ""
    label: Text = ""


class _Registry(BaseModel):
    person_sourcedid: Text = ""


class _Services(BaseModel):
    context_memberships_url: Text = ""
    lineitems: Text = ""
    lineitem: Text = ""


class _Claims(Described):
    sub: Annotated[Text, Field(min_length=1, max_length=255)]
    deployment: Annotated[Text, Field(alias=f"{CLAIM}deployment_id", min_length=1)]
    roles: list[str] = Field(alias=f"{CLAIM}roles")
    context: _Context = Field(alias=f"{CLAIM}context")
    target: Text = Field("", alias=f"{CLAIM}target_link_uri")
    registry: _Registry = Field(_Registry(), alias=f"{CLAIM}lis")
    roster: _Services = Field(_Services(), alias=ROSTER_CLAIM)
    gradebook: _Services = Field(_Services(), alias=GRADEBOOK_CLAIM)


class Launch(NamedTuple):
    """What a launch says, once its token has been checked."""

    member: Member
    role: Role | None
    course: Course
    target: str
    """The address that the link in the course has."""


def role_of(roles: Iterable[str]) -> Role | None:
    """Return somebody's role in a course. What they are in the institution counts for nothing."""
    held = {each.strip().removeprefix(_IN_THE_COURSE).lstrip("#/") for each in roles}
    return next((role for name, role in _ROLES.items() if name in held), None)


def login_address(platform: Platform, asked: Mapping[str, str], visit: Visit, back: str) -> str:
    """Return where a browser fetches its launch, which the course system then posts to `back`."""
    return with_query(
        platform.login_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=back,
        state=visit.state,
        nonce=visit.nonce,
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
    )


def read_launch(claims: dict[str, Any], platform: Platform) -> Launch:
    """Read a checked token. Its course has the deployment that the token names."""
    kind = claims.get(f"{CLAIM}message_type"), claims.get(f"{CLAIM}version")
    if kind != ("LtiResourceLinkRequest", "1.3.0"):
        message = f"The arena takes an LtiResourceLinkRequest of LTI 1.3.0, not {quote(kind)}."
        raise Refusal("bad_request", message)
    try:
        said = _Claims.model_validate(claims)
    except ValidationError as error:
        cause = first_problem(error)
        raise Refusal("bad_request", f"That is no launch from a course: {cause}.") from None
    course = Course(
        platform.issuer,
        platform.client_id,
        said.deployment,
        said.context.id,
        title=_tidy(said.context.title or said.context.label or said.context.id),
        members_url=said.roster.context_memberships_url,
        line_items_url=said.gradebook.lineitems,
        line_item_url=said.gradebook.lineitem,
    )
    member = said.member(Identity(platform.issuer, said.sub), said.registry.person_sourcedid)
    return Launch(member, role_of(said.roles), course, said.target)


def _tidy(text: str) -> str:
    return shorten(one_line(" ".join(text.split())), 200)
