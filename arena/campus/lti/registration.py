"""Dynamic registration: the arena and a course system tell each other their addresses."""

from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from arena.campus.http import ask
from arena.campus.lti.launch import Text
from arena.campus.lti.services import SCOPES
from arena.common.addresses import checked_url
from arena.storage.rows import Platform

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_CANVAS = "https://canvas.instructure.com/lti/"


class _Configuration(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    authorization_server: Text = ""


class _Tool(BaseModel):
    deployment_id: Text = ""


class _Registered(BaseModel):
    client_id: Text
    tool: _Tool = Field(_Tool(), alias=TOOL)


def checked_platform(platform: Platform) -> Platform:
    checked_url(platform.login_url, "The login URL")
    checked_url(platform.token_url, "The token URL")
    checked_url(platform.jwks_url, "The JWKS URL")
    return platform


async def register(configuration_url: str, token: str, origin: str) -> Platform:
    """Register the arena at `origin`. The deployment is empty if there is none yet."""
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    its = (await ask("GET", configuration_url, bearer)).read(_Configuration)
    urls = its.authorization_endpoint, its.token_endpoint, its.jwks_uri
    platform = checked_platform(Platform(its.issuer, "", "", *urls, its.authorization_server))
    answer = await ask("POST", its.registration_endpoint, bearer, json=_description(origin))
    registered = answer.read(_Registered)
    return platform._replace(
        client_id=registered.client_id, deployment=registered.tool.deployment_id
    )


def _description(origin: str) -> dict[str, Any]:
    launch = f"{origin}/lti/launch"
    link = {
        "type": "LtiResourceLinkRequest",
        "target_link_uri": launch,
        "label": "Dots Arena",
        "placements": [f"{_CANVAS}{each}" for each in ("link_selection", "assignment_selection")],
    }
    return {
        "application_type": "web",
        "client_name": "Dots Arena",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": f"{origin}/lti/login",
        "redirect_uris": [launch],
        "jwks_uri": f"{origin}/lti/jwks",
        "scope": " ".join(SCOPES),
        TOOL: {
            "domain": urlsplit(origin).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [link],
            f"{_CANVAS}privacy_level": "public",  # or Canvas shares no names
        },
    }
