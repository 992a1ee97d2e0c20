import gzip
import subprocess
import sys

import pytest

from arena import assets
from arena.errors import ArenaError
from arena.games.words import english, lists
from tests.support.words import own_assets  # noqa: F401

PLAIN = "cat\ndog\nzebra\n"


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfZebra\r\nCAT\r\n\r\n dog \r\ncat",
        b"cat\rdog\rzebra",
        b"1. cat\n2) dog\n- zebra",
        PLAIN.encode("utf-16"),
        gzip.compress(PLAIN.encode("utf-16")),
        gzip.compress(PLAIN.encode()),
        b"# pets, mostly\ncat, dog; zebra",
        b'sep=;\n"cat";12\n"dog";7\n"zebra";1\n',
        b"cat\ta small pet\ndog\ta loud pet\nzebra\tno pet at all\n",
        "cat\ndog\nzébra\ncat's\nhot dog\na\n".encode(),
        "cat\ndog\nzébra\n".encode("cp1252"),
    ],
)
def test_a_list_is_the_same_however_it_was_saved(content, tmp_path):
    (tmp_path / "list").write_bytes(content)
    assert assets.get(lists.store(str(tmp_path / "list"))) == b"CAT\nDOG\nZEBRA\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no words"),
        (b"1\n2\n", "not a list of words"),
        (b"cat dog zebra\n", "one word on each line"),
        ("\n".join(["кит", "лев", "бык", "cat"]).encode(), "A to Z"),
        (b"PK\x03\x04\x00\x00", "not text"),
        (gzip.compress(PLAIN.encode())[:-9], "damaged gzip"),
        (gzip.compress(b"a" * (lists.MAX_BYTES + 1), 1), "unpacks to over 32 MB"),
    ],
)
def test_what_is_no_list_is_refused(content, message, tmp_path):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(ArenaError, match=message):
        lists.store(str(tmp_path / "list"))


def test_the_default_list_has_the_hash_that_settings_give_it():
    assert lists.store(None) == english.DIGEST
    assert assets.has(english.DIGEST)


def test_the_default_list_has_words_but_no_names_or_abbreviations():
    words = lists.load(lists.store(None))
    assert 77_000 < len(words) < 78_000
    assert all(word in words for word in ["OX", "CRIES", "UNDOING", "NTH", "MIX", "PASS", "DUMP"])
    assert not any(word in words for word in ["KG", "ETC", "XIV", "OZ", "LONDON", "A", "DEPT"])


def test_the_default_list_keeps_words_stored_under_an_abbreviation_and_drops_slurs():
    words = lists.load(lists.store(None))
    assert all(word in words for word in ["AS", "IS", "US", "HER", "RIVERS", "WINGS", "SPICES"])
    assert not any(word in words for word in ["RIV", "ABBREVS", "SLUTS", "PISSED"])


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv(assets.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setitem(sys.modules, "spylls", None)
    with pytest.raises(ArenaError, match=r'pip install "\.\[words\]"'):
        lists.store(None)


def test_a_damaged_copy_is_not_played_with():
    digest = assets.put(b"DAMAGED\nLIST\n")
    (assets.folder() / digest).write_bytes(b"DAM")
    with pytest.raises(ArenaError, match="damaged"):
        lists.load(digest)


def test_preparing_restores_a_list_that_was_cleared_from_the_cache():
    digest = assets.put(b"CLEARED\nLIST\n")
    lists.load(digest)
    (assets.folder() / digest).unlink()
    lists.prepare(digest)
    assert assets.get(digest) == b"CLEARED\nLIST\n"


def test_importing_the_games_loads_no_dictionary():
    code = "import sys, arena.games; sys.exit('spylls' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
