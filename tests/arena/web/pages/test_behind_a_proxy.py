"""A course as it is deployed: behind nginx with TLS, on PostgreSQL, and restarted while in use."""

import socket

from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE, write
from tests.support.browser import in_both_browsers, new_page
from tests.support.certificates import make_certificate
from tests.support.editor import expect_code, open_editor, save, sign_in, sign_out, type_code
from tests.support.hosting import Hosted
from tests.support.needs import needs_chromium, needs_nginx, needs_sandbox
from tests.support.proxy import nginx

pytestmark = [needs_chromium, needs_nginx, needs_sandbox]


@in_both_browsers
def test_signing_in_editing_and_a_restart(page, postgres_url, tmp_path):
    make_certificate(tmp_path, "DNS:localhost")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = f"https://localhost:{port}"
    write(tmp_path / "ai.csv", "team,name,id\nred,Ann,007\nred,Bo,008\n")
    write(tmp_path / "ai.toml", 'name = "ai"\nroster = "ai.csv"\nboxes = "2x2"\nmove-time = "60s"')
    options = "ai.toml", "--public-url", site, "--db", postgres_url
    with (
        Hosted(tmp_path, *options, places_uploads=False) as server,
        nginx(tmp_path, port, server.port),
        new_page(page.context.browser, ignore_https_errors=True) as anns,
    ):
        ann, bo = server.admin("/invites", {})["teams"][0]["members"]
        anns.goto(ann["url"])
        expect(anns.locator("#account")).to_have_text("Ann")
        save(open_editor(anns, site), "before = 1")

        server.kill()
        type_code(anns, FIRST_LINE)
        anns.keyboard.press("Control+s")
        expect(anns.locator("#saved")).to_contain_text("Not saved on the server")
        server.start()
        expect(anns.locator("#saved")).to_have_text("Saved on the server")
        anns.click("#submit")
        expect(anns.locator("#result")).to_contain_text("is entered")

        sign_out(anns)
        sign_in(anns, "Bo", bo["token"])
        expect(anns.locator("#plays")).to_contain_text("plays")
        anns.click("#earlier")
        anns.get_by_role("button", name="Ann's draft").click()
        expect_code(anns, FIRST_LINE)
        assert server.request("GET", "/api/me", ann["url"].partition("=")[2]).status_code == 401
