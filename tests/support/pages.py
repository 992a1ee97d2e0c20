"""What many tests do on the pages, and the parts of them that they look at."""

from playwright.sync_api import expect

from tests.support.server import SECRET


def open_as_organiser(page, url):
    page.goto(url)
    page.locator("#unlock input").fill(SECRET)
    page.keyboard.press("Enter")


def exact_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_move(page, number):
    expect(page.locator("#viewer")).to_have_attribute("data-at", str(number))


def status(page):
    return page.locator("#viewer [data-part=status]")


_CUT_NAMES = """() => {
  const isCut = (name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const own = text.getBoundingClientRect();
    for (let around = name; around; around = around.parentElement) {
      const style = getComputedStyle(around), box = around.getBoundingClientRect();
      if ([style.overflowX, style.overflowY].includes("auto")) return false;
      if (["inline", "contents"].includes(style.display)) continue;
      if (own.left < box.left - 1 || own.right > box.right + 1) return true;
      if (own.top < box.top - 6 || own.bottom > box.bottom + 6) return true;
    }
    return false;
  };
  const names = [...document.querySelectorAll(".name, #account, h1")];
  const isShown = (each) => each.checkVisibility() && each.offsetWidth > 1 && each.textContent;
  return names.filter((each) => isShown(each) && isCut(each)).map((each) => each.textContent);
}"""


def cut_names(page):
    """The names that are cut short, or that spill out of their place or off the screen."""
    return page.evaluate(_CUT_NAMES)
