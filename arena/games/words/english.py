"""The default word list, expanded from the SCOWL spelling dictionary that spylls carries."""

import re
from pathlib import Path
from typing import Any

from arena.common.errors import ArenaError

DIGEST = "112dca0569b1df8f025967d057724153"
"""The list's hash, known beforehand so that settings can name it without reading anything."""

_LOWER_CASE = re.compile("[a-z]{2,}")
_NO_VOWEL = re.compile("[^aeiouy]+")
_ROMAN_NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_WORDS_ALL_THE_SAME = ("brr", "hmm", "nth", "psst", "sh", "shh", "xi")

# The dictionary does not mark these, and no rule tells them from words.
_ABBREVIATIONS = """
    abbr abbrev ac acct adj adv advt aka amt ans approx arr asap assn assoc asst attn atty aux avdp
    avg biog biol ca cal capt chem chge cir cit co coll colloq com comm conj cont contd corp corr cu
    def deg dept derv diam dict dist div doz dpi ea eccl ecol econ educ elem elev enc encl ency
    equiv esp est etc excl exp ext fol foll freq furn fut fwy geog geom gov govt hgwy hosp hwy ibid
    illus imper imperf inc incl ind inf inst instr int interj ioctl isl ital liq masc mdse meas min
    misc mtge mys natl neg neut ob obj obs opp org orig oz phys pkwy poss pref pres prob pron prov
    qty ques quot recd rel resp riv rte sci secy seq soc specif stdio subj supp suppl supt terr
    transl tty ttys uhf ult univ usu val viz vol wkly xor xref xterm yd yr yrs
    abbrevs av bu dded ftpers ftping inced incing incs sen sens vols xrefs
"""
_LEFT_OUT = frozenset(_ABBREVIATIONS.split())
# Slurs and obscenities that the dictionary does not mark. A word search would put them on show.
_NOT_FOR_A_CLASSROOM = re.compile(
    "(arse|bitch|blowjob|boner|cum|dago|darkie|dildo|dyke|fag|faggot|gook|gyp|homo|honky|honkie|"
    "kike|milf|negro|negroid|piss|poof|poofter|slut|spic|squaw|twat|twink|wank|whore|wog|yid)s?"
    "|(ars|bitch|gypp|piss|wank|whor)(ed|es|ers?|ing)|dagoes|slutt.*|whor(ish|ehouses?)"
)


def english_words() -> set[str]:
    """Every form of every common word: no names, abbreviations or words marked as offensive."""
    dictionary = _dictionary()
    affixes = dictionary.aff
    unwanted = {affixes.NOSUGGEST, affixes.ONLYINCOMPOUND}
    return {
        form.upper()
        for entry in dictionary.dic.words
        # A stem need not be a word itself: the dictionary stores HER under H, and RIVERS under RIV.
        if not unwanted & entry.flags
        for form in _forms(entry.stem, entry.flags, affixes)
        if _is_plain_word(form)
    }


def _dictionary() -> Any:
    try:
        from spylls import hunspell  # type: ignore[import-untyped]
    except ImportError:
        raise ArenaError(
            'The default word list needs the words extra. Run pip install ".[words]" in the '
            "project's folder, or give a list of your own with --words FILE."
        ) from None
    return hunspell.Dictionary.from_files(str(Path(hunspell.__file__).parent / "data/en/en_US"))


def _is_plain_word(word: str) -> bool:
    if not _LOWER_CASE.fullmatch(word) or word in _LEFT_OUT or _NOT_FOR_A_CLASSROOM.fullmatch(word):
        return False
    return word in _WORDS_ALL_THE_SAME or not (
        _NO_VOWEL.fullmatch(word) or _ROMAN_NUMERAL.fullmatch(word)
    )


def _forms(stem: str, flags: set[str], affixes: Any) -> list[str]:
    forms, open_to_prefixes = [stem], [stem]
    for flag in flags:
        for suffix in affixes.SFX.get(flag, ()):
            if suffix.cond_regexp.search(stem):
                forms.append(stem.removesuffix(suffix.strip) + suffix.add)
                if suffix.crossproduct:
                    open_to_prefixes.append(forms[-1])
    prefixes = [prefix.add for flag in flags for prefix in affixes.PFX.get(flag, ())]
    return forms + [prefix + form for prefix in prefixes for form in open_to_prefixes]
