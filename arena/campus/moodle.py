"""What Moodle means by the texts in its files, in its commoner languages."""

import html
import re
from datetime import timedelta

from anyascii import anyascii

from arena.competition.people.roster import plain

# It calls everybody so under anonymous marking, and always in a worksheet's first column.
_PARTICIPANT = re.compile("(?:part[ie]cipante?|teilnehmer(?:in)?|deelnemer)([0-9]*)")
_NO_GROUP = re.compile(
    "nogroups?|defaultgroup|keinegruppen?|standardgruppe|aucungroupe|pasdegroupe|groupepardefaut|"
    "nohaygrupos|grupopordefecto|grupopredefinido|standaardgroep|grupperomissio"
)
_MEMBER = re.compile(r"\b(?:member|mitglied|membre|miembro|membro|lid)\b.*\b(?:grou?p|grup|groep)")
_UNITS = {
    timedelta(days=365): "years?|jahre?|ans?|anos?|ann[oi]|jaar|jaren",
    timedelta(days=1): "days?|tage?|jours?|dias?|dies|giorn[oi]|dag|dagen",
    timedelta(hours=1): "hours?|stunden?|heures?|hor[ae]s?|or[ae]|uur|uren",
    timedelta(minutes=1): "min[a-z]*",
    timedelta(seconds=1): "s|se[ckg][a-z]*",
}


def participant_number(text: str) -> str:
    """Return the 311 of `Participant 311`, or nothing for another text."""
    found = _PARTICIPANT.fullmatch(plain(text))
    return found[1] if found else ""


def is_anonymous(name: str) -> bool:
    return bool(_PARTICIPANT.fullmatch(plain(name)))


def group_name(cell: str, *, in_worksheet: bool) -> str:
    """Return a group as it was typed, or nothing for Moodle's ways to say that there is none."""
    words = anyascii(cell).lower()
    # A worksheet has a whole sentence for those who have no group, or several.
    is_sentence = len(words.split()) > 4 and (words.rstrip().endswith(".") or _MEMBER.search(words))
    if _NO_GROUP.fullmatch(plain(cell)) or (in_worksheet and is_sentence):
        return ""
    return re.sub("&(?:amp|lt|gt|quot|#0?39);", lambda found: html.unescape(found[0]), cell)


def lateness(status: str) -> timedelta | None:
    """Return the time in a status like `Submitted for grading - 2 days 3 hours late - Graded`.

    Moodle has allowed for any extension, and has rounded down to the two largest units.
    """
    for part in anyascii(status).lower().split(" - ")[1:]:
        if ":" in part or "limit" in part:  # overdue, an extension's date, or a timed attempt
            continue
        spans = [
            int(number) * span
            for span, words in _UNITS.items()
            for number in re.findall(rf"\b([0-9]{{1,3}}) (?:{words})\b", part)
        ]
        if spans:
            return sum(spans, timedelta())
    return None


def feedback_folder(name: str, number: str) -> str:
    """Return the folder from which Moodle takes feedback files for a participant or a group."""
    # It splits the name at underscores, and before 4.1 it needs the last one.
    return f"{' '.join(re.findall('[A-Za-z0-9]+', anyascii(name)))}_{number}_assignsubmission_file_"
