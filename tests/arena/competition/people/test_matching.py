import pytest

from arena.common.errors import ArenaError
from arena.competition.people.matching import Seen, StoredTeam, match_people, match_teams
from arena.competition.people.roster import Identifier, Member


def seen(row):
    """A row is `name,id,email,team`, and an id may be `kind:value`."""
    name, number, email, team = [*row.split(","), "", "", ""][:4]
    ids = [Identifier(*f"student:{each}".split(":")[-2:]) for each in number.split()]
    return Seen(Member(name, ids[0].value if ids else "", email, tuple(ids)), team)


def matched(stored, listed):
    """The stored row that each listed one is, among classmates who do not change."""
    others = [f"Classmate{n},90{n}" for n in range(5)]
    found = match_people(
        [seen(row) for row in [*listed, *others]], {row: seen(row) for row in [*stored, *others]}
    )
    return [found.get(at) for at in range(len(listed))]


@pytest.mark.parametrize(
    ("stored", "listed"),
    [
        ("Mira Okon,,mo@u.example", "Mira Okon,101,mo@u.example"),
        ("Mira Okon", "Mira Okon,101,mo@u.example"),
        ("Mira Okon,007", "Mira Okon,7"),
        ("Mira Okon,AB1", ",ab1"),
        (",,MO@u.example", "Mira Okon,101,mo@u.example"),
        ("Zoë Ng", "NG Zoe"),
        ("Mira Okon,101,mo@u.example", "Mira Brandt,101,mb@u.example"),
        ("Mira Okon,101,mo@u.example", "Teo Brandt,101,mo@u.example"),
        ("Mira Okon,101", "Teo Brandt,101"),
        ("Mira Okon,110", "Mira Okon,101"),
        ("Mira Okon,555,,red", "Mira Okon,101,,red"),
        ("Mira Okon,,mira@u.exmaple", "Mira Okon,,mira@u.example"),
        (",101 login:mo", ",login:mo"),
        (",other:101", ",canvas:101"),
        ("Mira Okon,101", "Mira Okon,canvas:5"),
    ],
)
def test_a_corrected_row_is_the_same_person(stored, listed):
    assert matched([stored], [listed]) == [stored]


@pytest.mark.parametrize(
    ("stored", "listed"),
    [
        ("Wei Zhang,123", "Wei Zhang,876"),
        ("Wei Zhang,123,wz@u.example,red", "Wei Zhang,124,wz2@u.example,red"),
        ("Mira Okon,1,mo@u.example", "Teo Brandt,1,tb@u.example"),
        ("Mira Okon,1,team@u.example", "Teo Brandt,2,team@u.example"),
        (",canvas:5101", ",student:5101"),
        ("Mira Okon,,,red", "Teo Brandt,,,red"),
    ],
)
def test_somebody_else_does_not_take_a_persons_place(stored, listed):
    assert matched([stored], [listed]) == [None]


@pytest.mark.parametrize("emails", [("", ""), ("a@u.example", "b@u.example")])
def test_ids_that_were_swapped_do_not_swap_the_people(emails):
    stored = [f"Ann,1,{emails[0]}", f"Bo,2,{emails[1]}"]
    assert matched(stored, [f"Ann,2,{emails[0]}", f"Bo,1,{emails[1]}"]) == stored


def test_namesakes_are_told_apart_by_their_teams():
    stored = [f"Wei Zhang,,,t{n}" for n in range(20)]
    assert matched(stored, stored[::-1]) == stored[::-1]


def test_a_class_that_is_numbered_from_one_again_is_not_last_years():
    stored = {name: seen(f"{name},{n}") for n, name in enumerate(["Ann", "Bo", "Cy"], 1)}
    listed = [seen(f"{name},{n}") for n, name in enumerate(["Ann", "Xi", "Yul"], 1)]
    assert match_people(listed, stored) == {0: "Ann"}


def test_a_row_that_fits_two_people_is_refused():
    with pytest.raises(
        ArenaError, match=r"101, mo@u.example.* fits both .*mo@u.example.* and .*101"
    ):
        matched([",101", ",,mo@u.example"], [",101,mo@u.example"])
    with pytest.raises(ArenaError, match=r"The rows of .* both fit"):
        matched(["Wei Zhang"], ["Wei Zhang,1", "Wei Zhang,2"])


def teams(text):
    """`red:ab blue:c` are two teams and their people. `?` is somebody new."""
    return dict(each.split(":") for each in text.split())


@pytest.mark.parametrize(
    ("stored", "listed", "expected"),
    [
        ("red:ab", "Red:a?", "Red:red"),
        ("red:ab", "crimson:ab?", "crimson:red"),
        ("red:ab blue:cd", "blue:ab red:cd", "blue:red red:blue"),
        ("red:a blue:b", "red:ab", "red:red"),
        ("red:abc", "red:a green:bc", "red:red"),
        ("red:ab blue:c", "green:abc", "green:red"),
        ("red:a blue:b", "green:ab", ""),
        ("red:ab", "one:a two:b", ""),
        ("red:", "red:??", ""),
        ("red:a", "red:? blue:a", "blue:red"),
        ("red:", "red:", "red:red"),
    ],
)
def test_a_team_goes_on_with_its_people(stored, listed, expected):
    known = {n: StoredTeam(frozenset([n]), frozenset(each)) for n, each in teams(stored).items()}
    rows = {n: [None if p == "?" else p for p in each] for n, each in teams(listed).items()}
    assert match_teams(rows, known) == teams(expected)


def test_a_team_that_holds_nothing_goes_to_whoever_has_its_name():
    known = {"t": StoredTeam(frozenset(["red"]), frozenset(), is_free=True)}
    assert match_teams({"red": [None]}, known) == {"red": "t"}
