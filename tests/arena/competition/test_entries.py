import pytest

from arena.competition.entries import Entries
from arena.competition.settings import open_competition
from arena.storage.rows import Team, Version
from tests.support.competitions import settings_for
from tests.support.stores import execute


@pytest.fixture
def entries_of(store, clock):
    """A competition's entries as a server finds them when it starts."""
    store.competitions.save_teams([Team("ada", "1", ""), Team("bob", "2", "")])
    return lambda **options: Entries(
        store, open_competition(store, settings_for(**options)).id, clock
    )


async def test_an_entry_in_one_game_leaves_the_entry_in_another(entries_of):
    await entries_of().upload("ada", "d1", "# dots")
    await entries_of(game="wordsearch").upload("ada", "w1", "# words")
    assert entries_of().versions == entries_of(boxes="3x3").versions == {"ada": "d1"}
    assert entries_of(game="wordsearch").latest_uploads["ada"].version == "w1"


async def test_a_claimed_version_has_no_source_unless_it_was_uploaded(entries_of, store, clock):
    entries = entries_of()
    await entries.upload("ada", "v1", "# one")
    for version in ("v2", "v1", "v2"):
        clock.now += 1
        await entries.claim("ada", version)
    for each in (entries, entries_of()):
        assert each.versions == {"ada": "v2"}
        assert list(each.uploads) == [("ada", "v1")]
        assert each.source_of(each.latest_uploads["ada"]) == "# one"
    kept = execute(store.path, "SELECT version, substr(entered_at, 18, 2) FROM versions")
    assert kept == [("v1", "00"), ("v2", "01")]


def test_a_package_of_several_files_is_kept_once(entries_of, store):
    competition = open_competition(store, settings_for()).id
    files = {"bot.py": b"import net", "net/weights.bin": bytes(range(256))}
    renamed = {"bot.py": b"import net", "weights.bin": bytes(range(256))}
    sent = [("ada", files), ("bob", dict(reversed(files.items()))), ("bob", renamed)]
    store.competitions.enter(competition, [Version(team, "v", "", each) for team, each in sent])
    first, second, third = (row.package for row in store.competitions.uploads(competition))
    assert first == second != third
    assert store.competitions.files(first) == files
    assert execute(store.path, "SELECT count(*) FROM package_files") == [(4,)]
