import codecs

import pytest

from arena.campus.gradebooks import Grade, parse_gradebook
from arena.campus.identity import same_people
from arena.common.errors import ArenaError
from arena.competition.people.roster import Identifier, Member

pytestmark = pytest.mark.filterwarnings("ignore::arena.common.errors.ArenaWarning")


def person(name="", email="", **ids):
    return Member(name, "", email, tuple(Identifier(*each) for each in ids.items()))


GRADES = [Grade(person("Zoë Lee", "z@x.org"), 7.5), Grade(person("Bo Ek", student="012"), 0)]
MOODLE = (
    'Identifier,"Full name","Email address",Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (grade)","Feedback comments"\n'
    '"Participant 1","Zoë L.",Z@x.org,{},10.00,Yes,-,"=1, ""so""\n  far"\n'
    '"Participant 2","Bo Ek",b@x.org,{},10.00,Yes,-,\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (76),Bot (77),Current Score (Fall 2027)\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,10.00,(read only)\n"
    '"Lee, Zoë",51,,z@x.org,S1,4.00,{},80\n'
    '"Ek, Robert",52,12,bek,S1,,{},\n'
    '"Student, Test",99,,abc,S1,,,\n'
)


def fill(text, grades=GRADES, full_marks=10, column=None):
    filled = parse_gradebook(text.encode(), "sheet.csv", column, ["bot"]).filled(grades, full_marks)
    return filled.content.decode(), " ".join(filled.notes)


@pytest.mark.parametrize("sheet", [MOODLE, CANVAS])
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").rstrip().encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: ("sep=;\nAI 2027\n\n" + text.replace(",", ";").replace(".00", ",00")).encode(),
    ],
)
def test_only_the_grades_change_however_the_file_was_saved(sheet, save):
    grades = [GRADES[0]._replace(points=7), GRADES[1]]
    book = parse_gradebook(save(sheet.format("", "3.00")), "sheet.csv", titles=["Bot"])
    assert book.filled(grades, 10).content == save(sheet.format("7.00", "0.00"))


def test_a_german_worksheet_gets_decimal_commas_in_quotes():
    sheet = 'ID,Bewertung,Bestwertung\nTeilnehmer/in5,{},"1.000,00"\n'
    grades = [Grade(person(participant="Participant 5"), 7.5)]
    filled, notes = fill(sheet.format(""), grades)
    assert filled == sheet.format('"750,00"') and "out of 10, scaled here to 1000" in notes


def test_a_row_that_ends_early_is_made_longer():
    sheet = "Student,ID,Section,Bot (1)\nPoints Possible,,,10\nBo Ek,5{}\n"
    assert fill(sheet.format(""))[0] == sheet.format(",,0.00")


def test_a_column_of_the_users_own_gets_the_marks_as_they_are():
    sheet = "Student,ID,Section,Notes,Bot\nBo Ek,5,,😀 👩‍🎨,{}\nTotal,,,1,2\n"
    filled, notes = fill(sheet.format(""))
    assert filled == sheet.format("0.00") and "1 of 1 person" in notes and "no maximum" in notes


def test_those_who_get_no_grade_are_named():
    grades = [Grade(person("Zoë Lee"), None), Grade(person("Cy Oh"), 3)]
    filled, notes = fill(CANVAS.format("1", "2"), grades)
    assert filled == CANVAS.format("1", "2")
    assert "0 of 2 people" in notes and "are settled: Lee, Zoë." in notes
    assert "who was marked: Ek, Robert." in notes and "not found in sheet.csv: Cy Oh." in notes


def test_excused_and_locked_grades_stay_and_moodles_range_is_kept():
    assert fill(CANVAS.format("EX", ""))[0] == CANVAS.format("EX", "0.00")
    locked = MOODLE.replace("Yes", "No", 1)
    filled, notes = fill(locked.format("", ""), [GRADES[0], GRADES[1]._replace(points=12)])
    assert filled == locked.format("", "10.00") and "locked" in notes and "Cut to" in notes


@pytest.mark.parametrize("column", ["essay", "76", "Essay (76)"])
def test_the_assignment_can_be_chosen(column):
    assert ",S1,3.75,,80" in fill(CANVAS.format("", ""), column=column)[0]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("name,Grade\nBo Ek,", "neither a Moodle grading worksheet"),
        (CANVAS.replace("Section", "Class"), "without its column Section"),
        (CANVAS.replace("Bot (", "Agent ("), r'which column .*"Essay \(76\)", "Agent \(77\)"\.$'),
        (
            MOODLE.replace("Maximum grade", "Scale").replace("10.00", "Fail Pass"),
            "graded in points",
        ),
        (MOODLE.replace("Z@", "y@").replace("Bo", "Al"), "Nobody in sheet.csv"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(sheet, said):
    with pytest.raises(ArenaError, match=said):
        fill(sheet.format("", ""))


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (person("A. Lee", canvas="51"), 0),
        (person("Ann Lee", student="0072"), 1),
        (person("Ann Lee"), None),
        (person("Ann Lee", student="99"), None),
        (person("Zed", student="51"), None),
        (person("Zed", student="9000"), None),
        (person("Ek, Robert", student="9000"), 2),
        (person("", login="cyoh"), 3),
        (person("Cy Oh", "other@x.org"), None),
        (person("Ann Lee", "cyoh@x.org", canvas="51"), None),
    ],
)
def test_a_person_is_found_only_where_that_is_certain(wanted, found):
    people = [
        person("Ann Lee", student="71", canvas="51"),
        person("Ann Lee", student="72"),
        person("Bo Ek", other="9000"),
        person("Cy Oh", "cyoh@x.org"),
    ]
    assert same_people([wanted], people) == [found]


def test_namesakes_do_not_share_one_persons_grade():
    assert same_people([person("Bo Ek"), person("Bo Ek")], [person("Bo Ek")]) == [None, None]
