import subprocess
import sys

import pytest

from arena.common.files import decode

BOT = "# André\u2019s bot\ndef calculate_move(gamestate):\n    return None\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_bot_reads_the_same_however_it_was_saved(encoding):
    assert decode(BOT.replace("\n", "\r\n").encode(encoding)) == BOT


@pytest.mark.parametrize("byte", range(128, 256))
def test_one_western_character_in_a_comment_is_never_taken_for_another_alphabet(byte):
    content = b"# Andr%c\ndef calculate_move(gamestate):\n    return None\n" % byte
    assert decode(content) == content.decode("cp1252", "replace")


def test_reading_unicode_imports_no_library():
    code = "import sys, arena.common.files as f; f.decode(b'\\xc3\\xa9'); print(*sys.modules)"
    assert (
        "charset_normalizer" not in subprocess.check_output([sys.executable, "-c", code]).decode()
    )
