import gzip
import subprocess
import sys

import pytest

from arena.common import assets
from arena.common.errors import ArenaError, ArenaWarning
from arena.games.words import english, lists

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


def entries_of(content, tmp_path):
    (tmp_path / "list").write_bytes(content if isinstance(content, bytes) else content.encode())
    return lists.read_entries(tmp_path / "list")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Word,Clue\notter,swims\nbadger,digs\nheron,wades\n",
        'clue;word\n"swims; dives";otter\n"digs\nat night";badger\n;\nwades;heron\n',
        "Week 3,,\n\n#,Word,Hint\n1,otter,swims\n2,badger,digs\n3,heron,wades",
        "Words\notter\nbadger\nheron\n",
        "Term\tFrench\notter\tloutre\nbadger\tblaireau\nheron\théron\n",
        "| Word | Clue |\n| --- | --- |\n| otter | swims |\n| badger | digs |\n| heron | wades |",
        "1,otter,12\n2,badger,7\n3,heron,40\n",
        "# выдра, барсук, цапля\notter\nbadger\nheron\n",
    ],
)
def test_headers_clues_and_numbers_are_not_words(text, tmp_path):
    assert entries_of(text, tmp_path) == ["otter", "badger", "heron"]


@pytest.mark.parametrize("between", ["\t", ",", "; ", ": ", " - ", " = ", " ", " (n.) "])
def test_the_words_of_definitions_are_left_out(between, tmp_path):
    text = "OTTER@an aquatic mammal, furry\nBADGER@to pester someone; nag\nHERON@a wading bird\n"
    text = f"```\nRiver life\n\n{text}```\n"
    with pytest.warns(ArenaWarning, match="a word and its definition"):
        assert entries_of(text.replace("@", between), tmp_path) == ["OTTER", "BADGER", "HERON"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rows",
    [
        [["wool"], ["word"], ["world"]],
        [["Paris"], ["Word"], ["cat"]],
        [["word", "clue", "cat"]],
        [["ice cream", "hot dog", "pie"], ["tea", "apple pie"], ["jam"]],
        [["1066", "1492"]],
        [["fig", "hot dog"]],
        [["fig", "pie", "hot dog", "tea"], ["jam", "ice cream", "egg", "ham"]],
        [['"cat'], ["dog"], ["x" * 200_000]],
    ],
)
def test_what_only_looks_like_a_table_is_read_whole(rows, tmp_path):
    text = "\n".join(("\t" if "fig" in rows[0] else ", ").join(row) for row in rows)
    assert entries_of(text, tmp_path) == [cell.strip('"') for row in rows for cell in row]


@pytest.mark.parametrize(
    ("text", "count", "doubt"),
    [
        ("otter,swims\nbadger,digs\n", 4, 'every column was read as words, "digs" too'),
        ("Week three\notter\nbadger\n", 3, "If it is a title"),
        ("WORD\nOTTER\nBADGER\n", 3, "If it is a title"),
    ],
)
def test_an_ambiguous_list_is_read_whole_with_a_warning(text, count, doubt, tmp_path):
    with pytest.warns(ArenaWarning, match=doubt):
        assert len(entries_of(text, tmp_path)) == count


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("кошка собака лошадь корова медведь лисица ворона лягушка черепаха бабочка", "cp1251"),
        ("кит лев бык", "cp1251"),
        ("ação maçã coração pão", "cp1252"),
        ("räv älg björn ål", "cp1252"),
        ("été élève forêt garçon cœur", "cp1252"),
    ],
)
def test_a_code_page_is_read_and_named(words, encoding, tmp_path):
    with pytest.warns(ArenaWarning, match=f"taken to be {encoding}"):
        assert entries_of(words.replace(" ", "\n").encode(encoding), tmp_path) == words.split()


def test_another_code_page_is_never_misread_in_silence(tmp_path):
    with pytest.warns(ArenaWarning, match="If any letter comes out wrong, save the file as UTF-8"):
        entries_of("ねこ\nいぬ\nうま\nきつね\n".encode("cp932"), tmp_path)
