"""Holidays: the project's own table, then the other public holidays of the larger countries."""

import re
import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

import holidays

from world.folding import is_chinese, name_key
from world.holiday_rules import main_days
from world.names import listed_keys, spellings
from world.tables import items, read_table

YEARS = range(1950, 2078)
# Names in other languages are read from this year's holidays.
SAMPLE_YEAR = 2024
ANYWHERE = ""
# Days off that are not the holiday itself.
DAY_OFF = re.compile(
    r"observed|substitut|day off|bridge|in lieu|additional|special|public holiday|bank holiday"
    r"|national holiday|alternative|election|sunday$|\d"
    r"|following|preceding|after|(second|third|fourth|seventh) day",
    re.IGNORECASE,
)
ENDING = re.compile("( day| festival| holidays?|节)$")
REMARK = re.compile(r"\s*\([^)]*\)")
SHORTEST_SINGLE_WORD = 9
SHORTEST_CHINESE_NAME = 3


class Span(NamedTuple):
    year: int
    first: date
    last: date


@dataclass
class HolidayTable:
    keys_by_name: dict[str, str] = field(default_factory=dict)
    # By key and country.
    spans: dict[tuple[str, str], list[Span]] = field(default_factory=lambda: defaultdict(list))

    def key_of(self, name: str) -> str | None:
        """Also tries the name without an ending, as holiday_named() does."""
        full = name_key(name).removeprefix("the ")
        return self.keys_by_name.get(full) or self.keys_by_name.get(ENDING.sub("", full))

    def add_name(self, name: str, key: str) -> None:
        for spelling in sorted(spellings(name)):
            self.keys_by_name.setdefault(spelling, key)


def add_own_holidays(table: HolidayTable) -> None:
    for key, countries, rule, first, last in read_table("holiday_dates"):
        spans = [
            Span(year, day + timedelta(int(first)), day + timedelta(int(last)))
            for year in YEARS
            for day in main_days(rule, year)
        ]
        for country in items(countries):
            table.spans[key, ANYWHERE if country == "-" else country] += spans
        table.add_name(key, key)
    for key, names in read_table("holiday_names"):
        for name in items(names):
            table.add_name(name, key)


def is_distinctive(name: str) -> bool:
    """A short single word may be an everyday one, so only the project's table can add it."""
    key = name_key(name)
    if key in listed_keys("holiday_exclusions"):
        return False
    if is_chinese(key):
        return len(key) >= SHORTEST_CHINESE_NAME
    return " " in key or len(key) >= SHORTEST_SINGLE_WORD


def joined_spans(days: list[date]) -> list[Span]:
    spans: list[Span] = []
    for day in sorted(set(days)):
        if spans and day - spans[-1].last == timedelta(1):
            spans[-1] = spans[-1]._replace(last=day)
        else:
            spans.append(Span(day.year, day, day))
    return spans


def add_local_names(table: HolidayTable, country: str, english: holidays.HolidayBase) -> None:
    languages = {english.default_language or "", "zh_CN"} & set(english.supported_languages)
    for language in sorted(languages):
        local = holidays.country_holidays(country, years=SAMPLE_YEAR, language=language)
        for day in local:
            names, english_names = local.get_list(day), english.get_list(day)
            if len(names) == len(english_names) == 1 and not DAY_OFF.search(english_names[0]):
                name = REMARK.sub("", names[0])
                key = table.key_of(REMARK.sub("", english_names[0]))
                if key and is_distinctive(name) and not table.key_of(name):
                    table.add_name(name, key)


def add_public_holidays(table: HolidayTable, country: str, own_keys: set[str]) -> None:
    """The first country that has a holiday gives its date for countries that do not have it."""
    calendar = holidays.country_holidays(country, years=YEARS, language="en_US", observed=False)
    days_by_name: dict[str, list[date]] = defaultdict(list)
    for day in calendar:
        for name in calendar.get_list(day):
            if not DAY_OFF.search(name):
                days_by_name[REMARK.sub("", name)].append(day)
    for name, days in sorted(days_by_name.items()):
        key = table.key_of(name) or name_key(name).removeprefix("the ").replace(" ", "-")
        is_recurring = len({day.year for day in days}) > 2
        if key not in own_keys and key.isascii() and is_recurring and is_distinctive(name):
            table.add_name(name, key)
            table.spans[key, country] = joined_spans(days)
            table.spans.setdefault((key, ANYWHERE), table.spans[key, country])
    add_local_names(table, country, calendar)


def read_holidays() -> HolidayTable:
    table = HolidayTable()
    add_own_holidays(table)
    own_keys = {key for key, _ in table.spans}
    with warnings.catch_warnings():
        # India's calendar warns about the years that it lacks.
        warnings.simplefilter("ignore")
        for (countries,) in read_table("holiday_countries"):
            for country in items(countries):
                add_public_holidays(table, country, own_keys)
    if undated := set(table.keys_by_name.values()) - {key for key, _ in table.spans}:
        raise ValueError(f"data/world/holiday_names.tsv names holidays without dates: {undated}")
    return table
