"""Using the site's editor and its accounts, as a person at a browser does."""

from playwright.sync_api import expect

_TEXT = "() => ace.edit('code').getValue()"


def code_of(page):
    return page.evaluate(_TEXT)


def expect_code(page, text):
    page.wait_for_function(f"text => ({_TEXT})() === text", arg=text)


def type_code(page, text):
    """In place of what is there, and all at once, so that the editor indents nothing."""
    page.locator("#code textarea").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    expect_code(page, text)


def sign_in(page, name, token):
    page.click("#account")
    if (choice := page.get_by_label("I have a token")).count():
        choice.check()
    page.get_by_label("or invitation link").fill(token)
    page.keyboard.press("Enter")
    expect(page.locator("#account")).to_have_text(name)


def sign_out(page):
    page.click("#account")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign out now").click()
    expect(page.locator("#account")).to_have_text("Sign in")


def register(page, name):
    """In the dialog, which is open. Gives the token."""
    page.locator("#account-dialog [name=name]").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#account-title")).to_have_text("Keep your token")
    token = page.locator("[data-part=token]").inner_text()
    page.get_by_role("button", name="I have kept it").click()
    return token


def open_editor(page, site):
    page.goto(f"{site}/editor")
    expect(page.locator("#code .ace_line").first).to_be_visible()
    expect(page.locator("#code")).not_to_have_attribute("aria-busy", "true")
    return page


def save(page, text):
    type_code(page, text)
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved on the server")
