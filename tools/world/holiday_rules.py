"""The rules by which data/world/holiday_dates.tsv gives a holiday's main day."""

from collections.abc import Iterable
from datetime import date, timedelta

from dateutil import easter  # type: ignore[import-untyped]
from holidays.calendars.chinese import _ChineseLunisolar
from holidays.calendars.hebrew import _HebrewLunisolar
from holidays.calendars.hindu import _HinduLunisolar
from holidays.calendars.islamic import _IslamicLunar

from world import icu

CALENDARS = {
    "chinese": _ChineseLunisolar(),
    "hebrew": _HebrewLunisolar(),
    "hindu": _HinduLunisolar(),
    "islamic": _IslamicLunar(),
}
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def dates_in(answer: object) -> list[date]:
    """The calendars answer with a date, None, a pair of a date and a flag, or several of them."""
    if isinstance(answer, date):
        return [answer]
    if isinstance(answer, Iterable):
        return [day for part in answer for day in dates_in(part)]
    return []


def in_year(month_and_day: str, year: int) -> date:
    return date.fromisoformat(f"{year}-{month_and_day}")


def main_days(rule: str, year: int) -> list[date]:
    match rule.split():
        case ["on", month_and_day]:
            return [in_year(month_and_day, year)]
        case [weekday, "from", month_and_day]:
            earliest = in_year(month_and_day, year)
            return [earliest + timedelta((WEEKDAYS.index(weekday) - earliest.weekday()) % 7)]
        case ["easter"]:
            return [easter.easter(year)]
        case ["orthodox-easter"]:
            return [easter.easter(year, easter.EASTER_ORTHODOX)]
        case ["lunar", month, day]:
            new_years = main_days("chinese lunar_new_year_date", year)
            return [icu.chinese_date(new_year, int(month), int(day)) for new_year in new_years]
        case [calendar, method]:
            days = dates_in(getattr(CALENDARS[calendar], method)(year))
            return sorted({day for day in days if day.year == year})
    raise ValueError(f"data/world/holiday_dates.tsv has an unknown rule: {rule}")
