"""Folding, one character at a time. The tables go into the world file, so C++ folds alike."""

import re
import unicodedata
from functools import cache

from world import icu

# Letters that Unicode does not split into a plain letter and an accent.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | {"ħ": "h", "ə": "a", "ŋ": "n", "ŧ": "t"}
)
# Keys leave these out; any other punctuation parts two words.
SILENT_PUNCTUATION = "'.`´‘’ʻʼʾʿ·・‧•"
ACCENT = re.compile("[\u0300-\u036f]")
CHINESE = re.compile("[\u3400-\u9fff]+(?: [\u3400-\u9fff]+)*")
HAN_CHARACTERS = [chr(code) for code in range(0x3400, 0xA000)]
# Readings in foreign names, where they are not the commonest.
READINGS_IN_NAMES = {"什": "shi", "勒": "le", "都": "du", "柏": "bo", "茜": "xi", "佛": "fo"}


def without_case_or_accent(character: str) -> str:
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return unicodedata.normalize("NFC", ACCENT.sub("", split)).translate(PLAIN_LETTERS)


@cache
def fold_table() -> dict[int, str]:
    """What fold() puts for each character of the Basic Multilingual Plane."""
    simplified = icu.transliterate("Traditional-Simplified", HAN_CHARACTERS)
    simplify = str.maketrans(dict(zip(HAN_CHARACTERS, simplified, strict=True)))
    # Twice, because a few simplified characters are also the traditional form of another.
    return {
        code: without_case_or_accent(chr(code)).translate(simplify).translate(simplify)
        for code in range(1, 0x10000)
        if not 0xD800 <= code < 0xE000
    }


def key_of_character(character: str) -> str:
    if character in SILENT_PUNCTUATION:
        return ""
    return " " if unicodedata.category(character)[0] in "PSZC" else character


@cache
def key_table() -> dict[int, str]:
    """What name_key() puts for each character."""
    return {
        code: "" if chr(code) in SILENT_PUNCTUATION else "".join(map(key_of_character, folded))
        for code, folded in fold_table().items()
    }


@cache
def pinyin_table() -> dict[str, str]:
    """The reading of each Chinese character, without its tone."""
    readings = icu.transliterate("Han-Latin", HAN_CHARACTERS)
    plain = (reading.translate(fold_table()) for reading in readings)
    pairs = zip(HAN_CHARACTERS, plain, strict=True)
    return {han: reading for han, reading in pairs if reading.isascii()} | READINGS_IN_NAMES


def name_key(name: str) -> str:
    """The folded words of a name, with one space between them."""
    return " ".join(name.translate(key_table()).split())


def is_chinese(key: str) -> bool:
    return CHINESE.fullmatch(key) is not None
