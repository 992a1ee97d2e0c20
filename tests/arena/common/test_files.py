import pytest

from arena.common.errors import ArenaError, ArenaWarning
from arena.common.files import decode
from arena.packages.source_text import saved_text

BOT = "# André\u2019s bot\ndef calculate_move(gamestate):\n    return None\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_text_reads_the_same_in_every_form_of_unicode(encoding):
    assert decode(BOT.replace("\n", "\r\n").encode(encoding), "a.txt") == BOT


def test_a_guess_at_a_code_page_is_named():
    with pytest.warns(ArenaWarning, match="a.txt was taken to be cp"):
        assert decode(BOT.encode("cp1252"), "a.txt") == BOT


def test_what_is_no_text_is_refused():
    with pytest.raises(ArenaError, match=r"a\.txt is not text"):
        decode(bytes(range(256)), "a.txt")


def test_one_western_character_in_a_bot_is_never_taken_for_another_alphabet(tmp_path):
    for byte in range(128, 256):
        content = b"# Andr%c\ndef calculate_move(gamestate):\n    return None\n" % byte
        (tmp_path / "bot.py").write_bytes(content)
        assert saved_text(tmp_path / "bot.py") == content.decode("cp1252", "replace")
