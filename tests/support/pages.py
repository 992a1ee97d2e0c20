"""The parts of the game viewer that many tests look at."""

from playwright.sync_api import expect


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
