#include "query/plan/when.h"

namespace shoebox {

Grain grain_of(const DateRange& range) {
  const auto first = civil(range.first);
  const auto last = civil(range.last);
  if (range == DateRange{whole_year(first.year()).first, whole_year(last.year()).last}) {
    return Grain::year;
  }
  const DateRange months{whole_month(first.year() / first.month()).first,
                         whole_month(last.year() / last.month()).last};
  return range == months ? Grain::month : Grain::day;
}

Grain grain_of(const YearlyRange& range) {
  const YearlyRange months{whole_month(range.first.month()).first,
                           whole_month(range.last.month()).last};
  return range == months ? Grain::month : Grain::day;
}

}  // namespace shoebox
