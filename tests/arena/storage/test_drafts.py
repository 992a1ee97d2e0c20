"""The store's drafts, in both kinds of database."""

from arena.storage.rows import Draft
from arena.storage.store import Store
from tests.support.competitions import add_teams, open_competition, settings_for


def test_the_oldest_give_way_to_a_new_draft_but_only_those_of_the_same_writer(location):
    with Store(location, create=True) as store:
        cup = open_competition(store, settings_for()).id
        add_teams(store, cup, "red", "blue")
        for number, team in enumerate(["blue", "red", "red", "red"]):
            draft = Draft(f"d{number}", 0, None, team, 1, f"2027-03-0{number + 1}")
            store.drafts.save(cup, draft, f"caf\u00e9\0{number}", most=2)
        assert [each.id for each in store.drafts.visible(cup, None, "red")] == ["d3", "d2"]
        assert store.drafts.source(cup, None, "blue", "d0") == "caf\u00e9\x000"
        assert store.drafts.visible(cup, None, None) == []
