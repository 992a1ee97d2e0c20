import pytest

from arena.common.errors import ArenaError, ArenaWarning
from arena.common.files import decode
from arena.packages.source_text import saved_text

BOT = "# André\u2019s bot\ndef calculate_move(gamestate):\n    return None\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_text_reads_the_same_in_every_form_of_unicode(encoding):
    assert decode(BOT.replace("\n", "\r\n").encode(encoding), "a.txt") == BOT


@pytest.mark.parametrize("encoding", ["cp1252", "utf_16_le", "utf_16_be"])
def test_a_guess_is_named(encoding):
    with pytest.warns(ArenaWarning, match=f"a.txt was taken to be {encoding}"):
        assert decode(BOT.encode(encoding), "a.txt") == BOT


@pytest.mark.parametrize("rows", [2, 5, 100])
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["André Lefèvre", "Søren Ågård", "João Gonçalves", "Jürgen Weiß", "Ann Lee"], "cp1252"),
        (["Мария Смирнова", "Иван Петров", "Пётр Соколов"], "cp1251"),
        (["Νίκος Παπαδόπουλος", "Μαρία Γεωργίου", "Ελένη Δημητρίου"], "cp1253"),
    ],
)
def test_names_that_a_spreadsheet_saved_come_out_right(names, encoding, rows):
    text = "".join(f"{names[n % len(names)]},s{n}@uni.example\n" for n in range(rows))
    with pytest.warns(ArenaWarning):
        assert decode(f"name,email\n{text}".encode(encoding), "a.csv") == f"name,email\n{text}"


def test_what_is_no_text_is_refused():
    with pytest.raises(ArenaError, match=r"a\.txt is not text"):
        decode(bytes(range(256)), "a.txt")


def test_one_western_character_in_a_bot_is_never_taken_for_another_alphabet(tmp_path):
    for byte in range(128, 256):
        content = b"# Andr%c\ndef calculate_move(gamestate):\n    return None\n" % byte
        (tmp_path / "bot.py").write_bytes(content)
        assert saved_text(tmp_path / "bot.py") == content.decode("cp1252", "replace")
