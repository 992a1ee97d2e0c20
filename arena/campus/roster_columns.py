"""What the columns of a list of people are, by the headings of registries and course systems."""

from typing import NamedTuple

from arena.competition.people.roster import IdKind, plain

_HEADINGS = {
    "team": "team, team name, teams, team id, team number, equipe, equipo",
    "group": "group name, group, group id, group number, project group, gruppe, groupe, grupo, "
    "gruppo, groep, grup",
    "groups": "groups, gruppen, groupes, grupos, gruppi, groepen, grups",
    "name": "full name, student name, name, student, member, member name, person, participant, "
    "display name, sortable name, names, vollstandiger name, nom complet, nombre completo, "
    "nome completo, volledige naam, naam, nom, nombre, nome",
    "first": "first name, given name, given names, forename, forenames, first, vorname, prenom, "
    "voornaam",
    "last": "last name, surname, family name, last, nachname, nom de famille, achternaam, "
    "apellido, apellidos, cognome, cognoms, sobrenome, apelido",
    "email": "email, email address, mail, student email, email adresse, adresse email, "
    "adresse de courriel, courriel, correo, direccion de correo, correo electronico, "
    "direccion email, indirizzo email, endereco de email, email adres, adreca electronica",
    "status": "status, statut, estado, stato, estat",
}
# The registry's number comes first, and then what a course system knows a person by.
_IDS: list[tuple[IdKind, str]] = [
    (
        "student",
        "student id, student number, student no, student nr, student id number, id number, "
        "sis user id, sis id, org defined id, matriculation number, matric no, matrikelnummer, "
        "matrikelnr, id nummer, numero didentification, numero de id, numero de identificacao, "
        "codice identificativo, registration number",
    ),
    ("other", "candidate number"),
    ("student", "roll number, roll no, studentnummer, numero etudiant"),
    (
        "other",
        "user id, id, sid, identifier, identifiant, identificador, identificativo, identificatie",
    ),
    ("canvas", "canvas user id, canvas id"),
    (
        "login",
        "sis login id, login id, username, login, net id, anmeldename, nom dutilisateur, "
        "nombre de usuario, gebruikersnaam",
    ),
    ("github", "github username, github"),
    ("other", "number, anonymous id"),
]


_KINDS = {plain(heading): kind for kind, headings in _IDS for heading in headings.split(",")}
_MEANINGS = {
    plain(heading): (meaning, rank)
    for meaning, headings in (_HEADINGS | {"id": ",".join(_KINDS)}).items()
    for rank, heading in enumerate(headings.split(","))
}


class Columns(NamedTuple):
    """The positions of the columns that have each meaning, the best first."""

    team: list[int]
    group: list[int]
    """One group each, which is a team unless the hand-ins show otherwise."""
    groups: list[int]
    """All of a person's groups in a Moodle course, whatever they are for."""
    name: list[int]
    first: list[int]
    last: list[int]
    email: list[int]
    id: list[int]
    status: list[int]

    @property
    def meanings(self) -> int:
        """How many kinds of column tell of people. A title has fewer than the headings below it."""
        has_teams = bool(self.team or self.group or self.groups)
        return has_teams + sum(map(bool, (self.name, self.first, self.last, self.email, self.id)))


def columns_in(row: list[str]) -> Columns:
    known = sorted(
        (_MEANINGS[key], at) for at, cell in enumerate(row) if (key := plain(cell)) in _MEANINGS
    )
    return Columns(
        *([at for (each, _), at in known if each == meaning] for meaning in Columns._fields)
    )


def is_canvas_gradebook(headings: list[str]) -> bool:
    """Whether they start as Canvas writes them, which it does in English only."""
    keys = [key for key in map(plain, headings) if key]
    starts = keys[:2] == ["student", "id"] or keys[:3] == ["lastname", "firstname", "id"]
    return starts and ("section" in keys or "sisloginid" in keys)


def id_kinds(headings: list[str]) -> dict[int, IdKind]:
    """Return the kind of identifier in each column that has one."""
    kinds = dict(_KINDS)
    if is_canvas_gradebook(headings):
        kinds["id"] = "canvas"
    return {at: kinds[key] for at, cell in enumerate(headings) if (key := plain(cell)) in kinds}
