"""`arena similar`, on classes as they are handed in."""

import re

import pytest

from tests.support.bots import FIRST_LINE
from tests.support.browser import chromium, launcher, watched_page  # noqa: F401
from tests.support.command import arena_json, refusal, run_arena
from tests.support.hand_ins import in_canvas, in_moodle, lay_out, notebook, zipped
from tests.support.random_code import code


def bot(*seeds):
    return "".join(map(code, seeds)) + FIRST_LINE


def alike(*arguments, cwd):
    pairs = arena_json("similar", *arguments, cwd=cwd)["pairs"]
    return {"+".join(sorted((pair["a"], pair["b"]))): pair["share"] for pair in pairs}


@pytest.mark.parametrize("export", [in_moodle, in_canvas])
def test_copies_are_found_however_they_are_packed(tmp_path, export):
    teams = {
        "Ann": {"bot.py": bot(1, 2)},
        "Bob": {"bot.zip": zipped({"bot.py": bot(2), "lib/tools.py": code(1)})},
        "Cy": {"bot.ipynb": notebook("!ls", code(3), FIRST_LINE)},
        "Di": {"bot.ipynb": notebook("!ls", code(3), FIRST_LINE)},
        "Ed": {"mcts.py": bot(4), "minimax.py": bot(5)},
        "Flo": {"report.pdf": "%PDF"},
    }
    (tmp_path / "class.zip").write_bytes(zipped(export(teams)))
    report = arena_json("similar", "class.zip", cwd=tmp_path)
    pairs = {(pair["a"].title(), pair["b"].title()): pair["share"] for pair in report["pairs"]}
    assert set(pairs) == {("Cy", "Di"), ("Ann", "Bob")}
    assert min(pairs.values()) > 0.95
    assert report["compared"] == 5
    assert [each["name"].title() for each in report["skipped"]] == ["Flo"]


def test_what_the_arena_adds_to_a_notebook_is_not_shared_code(tmp_path):
    def cells(seed):
        return [line.strip() for line in code(seed, 12).splitlines()[1:]] + [FIRST_LINE]

    lay_out(tmp_path, {"a.ipynb": notebook(*cells(1)), "b.ipynb": notebook(*cells(2))})
    lay_out(tmp_path, {"c.py": "\n".join(cells(1))})
    assert alike("a.ipynb", "b.ipynb", "c.py", "--min-share", "35%", cwd=tmp_path) == {"a+c": 1}


@pytest.mark.parametrize(
    ("language", "file"), [("cpp", "bot.cpp"), ("java", "Bot.java"), ("js", "bot.js")]
)
def test_other_languages_are_compared_without_their_starters(tmp_path, language, file):
    for name, seed in {"ann": 1, "bob": 1, "cy": 2}.items():
        run_arena("new", f"class/{name}", "--language", language, cwd=tmp_path)
        own = re.sub(r"\b[abc]\b", rf"{name}_\g<0>", code(seed)).replace("\n", f"; // {name}\n")
        with (tmp_path / "class" / name / file).open("a") as source:
            source.write(own)
    assert alike("class", "--min-share", "0.2", cwd=tmp_path) == {"ann+bob": 1}


def test_a_house_bot_that_was_started_from_does_not_count(tmp_path):
    for seed, name in enumerate(("ann.py", "bob.py")):
        run_arena("new", name, "--from", "chain-analysis", cwd=tmp_path)
        with (tmp_path / name).open("a") as source:
            source.write(code(seed))
    assert alike("ann.py", "bob.py", "greedy", "ann.py", cwd=tmp_path) == {}


@pytest.mark.parametrize("starter", ["given", "given/lib.py", "given.zip", "given.ipynb"])
def test_a_starter_is_a_bot_or_just_code(tmp_path, starter):
    files = {"ann.py": bot(1, 8, 9), "bob.py": bot(2, 8, 9), "given/lib.py": code(8) + code(9)}
    files |= {"given.zip": zipped({"bot.py": bot(8, 9)}), "given.ipynb": notebook(bot(8, 9))}
    lay_out(tmp_path, files)
    assert list(alike("ann.py", "bob.py", cwd=tmp_path)) == ["ann+bob"]
    assert alike("ann.py", "bob.py", "--starter", starter, cwd=tmp_path) == {}


def test_a_loose_file_has_what_it_imports_and_not_its_neighbours(tmp_path):
    files = {"ann.py": "import tools\n" + FIRST_LINE, "tools.py": code(1), "notes.py": code(2)}
    lay_out(tmp_path, files | {"bob.py": bot(1), "cy.py": bot(2)})
    assert list(alike("ann.py", "bob.py", "cy.py", cwd=tmp_path)) == ["ann+bob"]


def test_a_huge_file_is_named_and_the_rest_is_compared(tmp_path):
    files = {"ann/bot.py": bot(1), "ann/table.py": "x = 1\n" * 100_000, "bob.py": bot(1)}
    printed = run_arena("similar", "ann/bot.py", "bob.py", cwd=lay_out(tmp_path, files)).stdout
    assert "Skipped" not in printed  # a loose file does not import it
    printed = run_arena("similar", "ann", "bob.py", cwd=tmp_path).stdout
    assert "Skipped ann (table.py): it is larger than 512 KB." in printed
    assert re.search(r"100% +ann +bob", printed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["greedy"], "not two bots"),
        (["bob.py", "--min-share", "40"], "like 40% or 0.4"),
        (["bob.py", "--html", "bob.py"], "End it in .html"),
        (["bob.py", "--html", "none/a.html"], "Cannot write"),
        (["bob.py", "--starter", "none.py"], "There is no file or folder"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, cause):
    lay_out(tmp_path, {"ann.py": bot(1), "bob.py": bot(1)})
    assert cause in refusal("similar", "ann.py", *arguments, cwd=tmp_path)


def test_the_page_shows_both_sides_as_text(tmp_path, page):
    markup = "</pre><script>alert(1)</script>"
    lay_out(tmp_path, {"ann.py": bot(1, 2), "bob.py": bot(2).replace("\n", f"  # {markup}\n")})
    run_arena("similar", "<i>ann=ann.py", "bob.py", "--html", "similar.html", cwd=tmp_path)
    page.goto((tmp_path / "similar.html").as_uri())
    assert page.inner_text("summary").split() == ["100%", "<i>ann", "and", "bob"]
    left, right = page.locator("pre").all()[:2]
    assert "def f2" in left.inner_text() and "def f1" not in left.inner_text()
    assert markup in right.locator(".shared").first.inner_text()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]


@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": bot(1)},
        {"bot.ipynb": notebook(bot(1))},
        {"bot.zip": zipped({"bot.toml": 'run = "node bot.js"', "bot.js": code(1)})},
    ],
    ids=["python", "notebook", "js"],
)
def test_two_people_of_one_name_with_the_same_files_are_a_pair(tmp_path, files):
    folders = [f"Ann Lee_{number}_assignsubmission_file" for number in (1, 2)]
    export = {f"{folder}/{name}": text for folder in folders for name, text in files.items()}
    (tmp_path / "class.zip").write_bytes(zipped(export))
    assert list(alike("class.zip", cwd=tmp_path).values()) == [1]


def test_earlier_classes_are_labelled_and_not_compared_among_themselves(tmp_path):
    old = {f"p{n}": {"bot.py": bot(1)} for n in range(12)} | {"Ann": {"bot.py": bot(2)}}
    (tmp_path / "old.zip").write_bytes(zipped(in_moodle(old)))
    lay_out(tmp_path / "now", {"Ann.py": bot(1), "Bo.py": bot(3), "2025/Cy.py": bot(2, 3)})
    archives = ("--archive", "2026=old.zip", "--archive", "now/2025")
    report = arena_json("similar", "now", *archives, cwd=tmp_path)
    assert {(pair["a"], pair["b"], pair["archive"]) for pair in report["pairs"]} == {
        *(("Ann", f"2026: p{n}", "2026") for n in range(12)),
        ("Bo", "2025: Cy", "2025"),
    }
    assert (report["compared"], report["archived"]) == (2, 14)


def test_every_source_file_is_read_or_named_as_unread(tmp_path):
    for name in ("ash", "birch"):
        files = {
            "bot.toml": 'run = "./bot"',
            "main.cpp": '#include "lib/engine.hxx"',
            "lib/engine.hxx": '#include "deep.txt"',
            "lib/deep.txt": code(1).replace("\n", ";\n"),
            "search.ml": "let depth = 3",
            "extra.jar": b"PK\0",
            "README.md": "A bot.",
            "weights.npy": b"\0\1",
        }
        lay_out(tmp_path / "class" / name, files)
    report = arena_json("similar", "class", cwd=tmp_path)
    assert report["pairs"] == [{"a": "ash", "b": "birch", "share": 1}]
    unread = [each["path"] for each in report["skipped"] if each["name"] == "ash"]
    assert unread == ["extra.jar", "search.ml"]
