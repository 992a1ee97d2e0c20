"""Checks of the campus's servers: each competition's sign-in, and the course systems."""

import asyncio
from collections.abc import Iterator

from arena.campus.oidc import DONE_PATH, Provider, client_secret
from arena.campus.tokens import Signer
from arena.client.remote import Remote
from arena.common import user_config
from arena.common.errors import ArenaError
from arena.common.text import count
from arena.competition.file import read_competition
from arena.doctor.findings import Finding, Setup, failure, ok, skipped

_REMEDY = "Check the address, and that this machine may connect to it and trusts its certificate."


def check_sign_in(setup: Setup) -> Iterator[Finding]:
    wanted = [(s.name, s.sign_in) for s in map(read_competition, setup.files) if s.sign_in]
    if not wanted:
        yield skipped("No file that was named has [sign-in].")
    for name, settings in wanted:
        try:
            client_secret(name)
        except ArenaError as error:
            yield failure(str(error))
        try:
            keys = asyncio.run(_keys_of(Provider(settings, name, setup.clock)))
        except ArenaError as error:
            yield failure(f"Nobody can sign in to {name}. {error}", _REMEDY)
        else:
            back = (setup.public.url if setup.public else "") + DONE_PATH
            said = f"{settings.issuer} answers, with {count(keys, 'key')}."
            yield ok(f"{said} Its client {settings.client_id} must allow a return to {back}.")


def check_platforms(setup: Setup) -> Iterator[Finding]:
    # The server is asked, since opening its store here might upgrade that.
    try:
        keys = user_config.read_keys(setup.store)
        path = "/api/admin/lti/platforms"
        platforms = (
            Remote.parse(keys.url).call(path, None, keys.secret)["platforms"] if keys else []
        )
    except ArenaError:
        yield skipped("They are checked while the server runs.")
        return
    if not platforms:
        yield skipped("None is registered.")
    for issuer, url in dict.fromkeys((each["issuer"], each["jwks_url"]) for each in platforms):
        try:
            number = asyncio.run(Signer(url, setup.clock).fetch_keys())
        except ArenaError as error:
            yield failure(f"No launch from {issuer} can be checked. {error}", _REMEDY)
        else:
            yield ok(f"{issuer} answers, with {count(number, 'key')}.")


async def _keys_of(provider: Provider) -> int:
    _, signer = await provider.discover()
    return await signer.fetch_keys()
