"""What the columns of a roster are, by the headings that registries and course systems use."""

import re
from typing import NamedTuple

from anyascii import anyascii

_HEADINGS = {
    "team": "team, team name, group name, group, groups, teams, team id, team number, group id, "
    "group number, project group, gruppe, groupe, equipe, grupo, equipo",
    "name": "full name, student name, name, student, member, member name, person, participant, "
    "display name, sortable name, names, naam, nom, nombre",
    "first": "first name, given name, given names, forename, forenames, first, vorname, prenom, "
    "voornaam",
    "last": "last name, surname, family name, last, nachname, nom de famille, achternaam, "
    "apellido, apellidos",
    "email": "email, email address, mail, student email, email adresse, adresse email, "
    "adresse de courriel, courriel, correo",
    # The registry's number comes first, and then what a course system knows a person by.
    "id": "student id, student number, student no, student nr, student id number, id number, "
    "sis user id, sis id, org defined id, matriculation number, matric no, matrikelnummer, "
    "registration number, candidate number, roll number, roll no, studentnummer, "
    "numero etudiant, user id, id, sid, identifier, canvas user id, sis login id, login id, "
    "username, login, net id, github username, github, number",
}


def plain(text: str) -> str:
    """The letters and digits of a text, in lower case and without accents."""
    return re.sub("[^a-z0-9]", "", anyascii(text).lower())


_MEANINGS = {
    plain(heading): (meaning, rank)
    for meaning, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}


class Columns(NamedTuple):
    """The positions of the columns that have each meaning, the best first."""

    team: list[int]
    name: list[int]
    first: list[int]
    last: list[int]
    email: list[int]
    id: list[int]

    @property
    def meanings(self) -> int:
        """How many kinds of column there are. A title has fewer than the headings below it."""
        return sum(map(bool, self))


def columns_in(row: list[str]) -> Columns:
    known = [
        (_MEANINGS[key], at) for at, cell in enumerate(row) if (key := plain(cell)) in _MEANINGS
    ]
    return Columns(
        *([at for (each, _), at in sorted(known) if each == meaning] for meaning in Columns._fields)
    )
