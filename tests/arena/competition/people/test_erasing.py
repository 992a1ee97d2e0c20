import json
from functools import partial

import pytest

from arena.competition.people.erasing import erase, names_for, teams_named_after
from arena.storage.rows import Action, Identifier
from tests.support.stores import execute

ADA = {"name": "Ada Brontë", "email": "ab9@u.example", "ids": (Identifier("student", "042"),)}


@pytest.mark.parametrize(
    ("name", "label", "is_shared", "gives_away"),
    [
        ("Ada-and-Bo", "Ada and Bo", True, True),
        ("adabronte", "adabronte", True, True),
        ("ab9", "ab9", False, True),
        ("team-0f3a77c1", "", False, True),
        ("team-0f3a77c1", "", True, False),
        ("Canada", "Canada", False, False),
    ],
)
def test_which_teams_are_named_after_a_person(enrolled, name, label, is_shared, gives_away):
    change = enrolled().draft()
    team, ada = change.add_team(name, label=label), change.add_person(**ADA)
    for person in [ada, *[change.add_person(name="Bo")] * is_shared]:
        change.move(person, team)
    assert teams_named_after(change, ada) == [team] * gives_away


async def test_an_erasure_takes_out_one_person_and_leaves_the_rest(enrolled, store):
    known = enrolled()
    async with known.change() as change:
        change.move(ada := change.add_person(**ADA), team := change.add_team("Ada", label="Ada"))
        [new_name] = names_for(change, [team])
    texts = "person: 42, reason: ADA BRONTË (ab9@u.example) was ill", "games: 42, team: Adam"
    for competition in ("course", "another"):
        for text in texts:
            store.actions.add(
                Action(0, "", competition, "", "POST", "/entrants/Ada/ban", text, 200)
            )
    members = [{"name": "Ada Brontë", "id": "042"}, {"name": "Bo", "id": "43"}]
    named = {"name": "Ada", "former_names": ["Ada"]}
    marking = {"teams": [named | {"members": members, "source": "bronte_5_bot.py"}]}
    columns = {"competition": "course", "milestone": "main", "marked_at": "", "marked_by": ""}
    store.markings.add(columns | {"is_trial": False}, json.dumps(marking), set())

    async with known.change() as change:
        erasure = erase(change, ada, [team])
        change.writes.append(partial(store.erasing.erase, known.competition.id, erasure))

    path = f"/entrants/{new_name}/ban"
    assert execute(store.location, "SELECT path, details FROM actions ORDER BY id") == [
        (path, "person: (erased), reason: (erased) ((erased)) was ill"),
        (path, texts[1]),
        *(("/entrants/Ada/ban", text) for text in texts),
    ]
    [(content,)] = execute(store.location, "SELECT content FROM markings")
    [marked] = json.loads(content)["teams"]
    assert (marked["name"], marked["source"]) == (new_name, "(erased)")
    assert marked["former_names"] == [new_name]
    assert marked["members"] == [{"key": ada.id}, members[1]]
    assert enrolled().people[ada.id].is_erased
    assert enrolled().team_named("Ada") is None
