import io

import pytest
from openpyxl import Workbook

from arena.campus.roster import parse_roster
from arena.common.errors import ArenaError, ArenaWarning
from arena.competition.people.roster import Member, team_name
from arena.competition.people.teams import check_name

CLEAN = (
    "team,name,id,email\nRed,Zoë Lee,007,z@x.org\nRed,Bo Ek,012,b@x.org\nBlue,Cy Oh,130,c@x.org\n"
)


def parse(text, encoding="utf-8"):
    return parse_roster(text.encode(encoding), "roster.csv")


def people(teams):
    return {team.name: [member[:3] for member in team.members] for team in teams}


def test_people_are_grouped_into_teams():
    red, blue = parse(CLEAN)
    assert [m[:3] for m in red.members] == [
        ("Zoë Lee", "007", "z@x.org"),
        ("Bo Ek", "012", "b@x.org"),
    ]
    assert (red.name, blue.name) == ("Red", "Blue")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Group,AI 2027\n\n" + CLEAN.replace("\n", "\r\n,,,\r\n") + "Total,3\n",
        CLEAN.replace(",", "\t").replace("007", '="007"').replace("Red\tBo", "red \tBo"),
        CLEAN + CLEAN,
        "First name,Last name,ID number,Email address,Group\n"
        "Zoë,Lee,007,z@x.org,Red\nBo,Ek,012,b@x.org,Red\nCy,Oh,130,c@x.org,Blue",
    ],
)
def test_other_ways_of_saving_it_give_the_same_teams(text, encoding):
    assert people(parse(text, encoding)) == people(parse(CLEAN))


def test_a_workbook_keeps_zeros_that_are_text_or_a_format_and_fills_merged_cells():
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("People")
    for row in ["AI 2027", "", *CLEAN.splitlines()]:
        sheet.append(row.split(","))
    sheet["C5"], sheet["C6"] = 12, 130
    sheet["C5"].number_format = "000"
    sheet.merge_cells("A4:A5")
    book.save(saved := io.BytesIO())
    assert parse_roster(saved.getvalue(), "roster.xlsx") == parse(CLEAN)
    with pytest.raises(ArenaError, match="cannot be read as a workbook"):
        parse_roster(saved.getvalue()[:500], "roster.xlsx")


def test_a_canvas_gradebook_gives_the_registrys_number():
    (team,) = parse(
        "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
        '"Lee, Ann",4321,00123,alee,AI\n"Student, Test",99,,abc,AI\n'
    )
    assert [m[:3] for m in team.members] == [("Lee, Ann", "00123", "")]


def test_a_person_alone_has_a_team_name_that_is_private_and_outlasts_latecomers():
    (ann,) = parse("name,id\nAnn Lee,00123")
    namesake, again = parse("name,id\nAnn Lee,00099\nAnn Lee,00123")
    assert again == ann and namesake.name != ann.name
    assert "ann" not in ann.name.lower() and "123" not in ann.name


def test_a_row_with_no_team_is_reported():
    with pytest.warns(ArenaWarning, match="1 row with no team"):
        assert len(parse(CLEAN + ",Di,9,d@x.org")) == 3


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Équipe 7", "Equipe-7"),
        ("Søren's Straße", "Sorens-Strasse"),
        ("Ракета", "Raketa"),
        ("greedy", "team-greedy"),
        ("-_x.y", "_x.y"),
        ("???", "team-"),
        ("long " * 20, "long-long"),
    ],
)
def test_any_label_becomes_a_name_that_a_server_allows(label, name):
    check_name(team_name(label))
    assert team_name(label).startswith(name)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no row of headings"),
        ("Red,Ann,1", "no row of headings"),
        ("team,name", "lists 0 teams"),
        (CLEAN + "Blue,Zoë Lee,007,z@x.org", "rows 2 and 5 both have"),
        (CLEAN + "Red!,Di,9,d@x.org", "would both be named Red"),
        (CLEAN + "Red.,Di,9,d@x.org", 'row 5: the teams "Red" and "Red." differ only in'),
        ("team,name\nTeam 01,A\nteam1,B", "differ only in"),
        (CLEAN + "Red,Lee, Di,9,d@x.org", "row 5, has more cells"),
        (CLEAN + "Red,Di,1.23E+11,d@x.org", "rounded the id"),
        ("name\nAnn\nAnn", "tells them apart"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(text, said):
    with pytest.raises(ArenaError, match=said):
        parse(text)


def test_teams_that_differ_in_their_numbers_or_are_both_known_stay_apart():
    assert len(parse("team,name\n1.1,A\n11,B")) == 2
    assert len(parse_roster(b"team,name\nOwls,A\nOwls.,B", "r", known=["Owls", "Owls."])) == 2


@pytest.mark.parametrize(
    "headings",
    [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppe",
        "Prénom,Nom de famille,Numéro d'identification,Adresse de courriel,Groupe",
        "Nombre,Apellido(s),Número de ID,Dirección de correo,Grupo",
        "Voornaam,Achternaam,ID-nummer,E-mailadres,Groep",
        "Nome,Cognome,Codice identificativo,Indirizzo email,Gruppo",
    ],
)
def test_headings_are_read_in_other_languages(headings):
    [team] = parse(f"{headings}\nAda,Berg,71,a@x.org,Rot")
    assert team[:2] == ("Rot", (Member("Ada Berg", "71", "a@x.org", (("student", "71"),)),))


def test_the_columns_that_are_ignored_are_named():
    with pytest.warns(ArenaWarning, match="ignored 2 columns: Tutor, Groups.$"):
        parse("team,name,Tutor,Empty,Groups\nRed,Ann,Bo,,Lab A")


def test_every_identifier_is_kept_and_one_stands_in_for_a_missing_one():
    ann, bo = parse("Student,ID,SIS User ID,SIS Login ID,Section\nAnn,51,52,alee,\nBo,52,,bek,\n")
    assert ann.members[0].ids == (("student", "52"), ("canvas", "51"), ("login", "alee"))
    assert bo.members[0].id == "52" and bo.name != ann.name


@pytest.mark.parametrize(
    "sentence",
    [
        "Not a member of any group, so unable to make submissions.",
        "Miembro de más de un grupo, por lo que no puede añadir entregas.",
        "Default group",
        "Standard-Gruppe",
    ],
)
def test_moodles_words_for_no_group_are_no_team(sentence):
    teams = parse(f'Identifier,Group\nParticipant 1,"{sentence}"\nParticipant 2,"{sentence}"')
    assert [team.label for team in teams] == ["", ""]


def test_utf_8_with_emoji_is_not_taken_for_cyrillic():
    assert parse(CLEAN.replace("Zoë", "Fofa 👩‍🎨 ✅"))[0].members[0].name.endswith("🎨 ✅ Lee")
