"""What counts as shared code, apart from any file."""

import inspect
import re
import shlex
import textwrap
from random import Random

import pytest

from arena.similarity.passages import passages_of
from arena.similarity.ranking import SHORT_TOKENS, rank
from arena.similarity.sources import SourceFile, Submission
from arena.similarity.tokens import tokens_of
from tests.support.random_code import code


def ranked(*texts, given="", language="python", min_share=0):
    def files(text):
        return [SourceFile("bot", language, text)]

    bots = [Submission(str(number), "", files(text)) for number, text in enumerate(texts)]
    return rank(bots, files(given), min_share)


def share(*texts, **options):
    return max((pair.share for pair in ranked(*texts, **options).pairs), default=0)


@pytest.mark.parametrize(
    ("language", "plain", "dressed"),
    [
        (
            "python",
            "def f(a, b=1):\n  c = g(a)[b]\n  return c, 'x'",
            "import os\nfrom x import (\n y,\n z)\ndef é(p: list[int], q: 'é' = 2.5,) -> int:\n"
            '\t"Mine."\n\t# mine\n\tr: int = (self.h(\n\t\tp,\n\t)[q])\n\treturn (r, "y" "z")',
        ),
        (
            "cpp",
            "int f(vector<int> a) { if (a[0]) return 1; }",
            "#include <x>\n/* mine */ int g(const std::vector<int> b)\n{ if (b[1]) { return 2; } }",
        ),
        (
            "java",
            "int f(int a) { return a + 1; }",
            "import java.util.List;\npublic static int g(final int b) {\n// mine\nreturn b + 2;}",
        ),
        ("javascript", "var a = f(b, 'x')", 'const c = this.g(d, "y"); // mine'),
        ("python", "a = [0]", "a = [[0, -1], [2, (3, 4)]]"),
    ],
)
def test_what_is_easy_to_change_leaves_the_tokens_as_they_are(language, plain, dressed):
    one, other = ([token.kind for token in tokens_of(text, language)] for text in (plain, dressed))
    assert one == other != []


def test_renaming_and_reordering_hide_nothing():
    renamed = re.sub(r"\b[abc]\b", r"my_\g<0>", code(3) + code(1) + code(2))
    assert share(code(1) + code(2) + code(3), renamed) == 1


def test_the_same_signs_between_other_names_are_not_alike():
    chance = Random(1)
    assert share(code(1), re.sub(r"\b[abc]\b", lambda _: chance.choice("defghijk"), code(1))) < 0.1


def test_real_programs_that_are_unrelated_share_little():
    assert share(*map(inspect.getsource, (shlex, textwrap, re))) < 0.15


def test_the_share_is_that_of_the_bot_that_has_less_else():
    assert share(code(1), code(1) + code(2) + code(3)) == 1
    assert share(code(1) + code(4), code(1) + code(2) + code(3)) == pytest.approx(0.5, abs=0.05)


def test_a_short_bot_is_like_its_copy_but_not_like_every_long_bot_that_holds_it():
    short = code(1, lines=4)
    assert share(short, short) == 1
    assert share(short, short + code(2)) < 0.3


def test_given_code_neither_counts_nor_dilutes():
    starter = code(9, lines=200)
    assert share(starter + code(1), starter + code(2)) > 0.8
    assert share(starter + code(1), starter + code(2), given=starter) < 0.1
    assert share(starter + code(1), code(1) + starter, given=starter) == 1


def test_code_that_is_common_to_the_class_does_not_count():
    texts = [code(99, lines=60) + code(seed) for seed in (*range(12), 3)]
    ranking = ranked(*texts, min_share=0.5)
    assert [(pair.a.name, pair.b.name) for pair in ranking.pairs] == [("3", "12")]
    assert ranking.mostly_common == []


def test_a_group_too_large_to_be_listed_in_pairs_is_still_named():
    ranking = ranked(*[code(1)] * 11, code(2), code(3), min_share=0.5)
    assert (ranking.pairs, ranking.mostly_common) == ([], [str(number) for number in range(11)])


def test_the_index_gives_what_comparing_each_pair_would():
    chance = Random(1)
    texts = ["".join(code(seed, 6) for seed in chance.choices(range(12), k=5)) for _ in range(8)]
    pairs = ranked(*texts, given=code(0, 6)).pairs

    def part(bot, other):
        shared = bot.own & bot.prints.covered_by(other.prints.distinct())
        return shared.sum() / max(bot.own.sum(), min(other.own.sum(), SHORT_TOKENS))

    assert len(pairs) > 15
    assert [pair.share for pair in pairs] == sorted(
        (max(part(pair.a, pair.b), part(pair.b, pair.a)) for pair in pairs), reverse=True
    )


def test_code_that_does_not_parse_is_compared():
    assert share(code(1), code(1) + "def (((\0") > 0.95


def test_bots_with_nothing_to_compare_are_named():
    ranking = ranked("", "a = 1", code(1), given=code(1))
    assert (ranking.pairs, ranking.compared) == ([], 0)
    assert [each.reason.split()[-1] for each in ranking.skipped] == ["compare", "compare", "class"]


def test_passages_that_were_moved_stand_beside_each_other():
    [pair] = ranked(code(1) + code(2), code(2) + code(3) + code(1)).pairs
    starts = [[side.lines[0].number for side in sides] for sides in passages_of(pair)]
    assert starts == [[1, 63], [32, 1]]
