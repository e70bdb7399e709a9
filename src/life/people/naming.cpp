#include "life/people/naming.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/utf8.h"
#include "world/folding.h"

namespace shoebox {
namespace {

std::vector<std::string> words_of(const std::string& name) {
  std::istringstream stream(name);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

/// The characters of a name that is all Chinese; else nothing.
std::vector<std::string> chinese_characters(std::string_view name) {
  std::vector<std::string> characters;
  for (std::size_t offset = 0; offset < name.size();) {
    const char32_t character = next_character(name, offset).value_or(0);
    if (character < U'\u3400' || character > U'\u9FFF') {
      return {};
    }
    append_character(characters.emplace_back(), character);
  }
  return characters;
}

std::vector<std::string> short_forms(const Person& person) {
  if (person.kind != PersonKind::human) {
    return {};
  }
  if (const auto characters = chinese_characters(person.name); characters.size() == 3) {
    return {characters[1] + characters[2]};
  }
  const std::vector<std::string> words = words_of(person.name);
  if (words.size() < 2) {
    return {};
  }
  // The family name comes first in some languages, and last in others.
  std::vector<std::string> forms{words.front(), words.back(), words.back() + " " + words.front()};
  if (words.size() > 2) {
    forms.push_back(words.front() + " " + words.back());
    forms.push_back(words[0] + " " + words[1]);
  }
  return forms;
}

std::vector<std::string> given_names(const Person& person) {
  std::vector<std::string> names = person.aliases;
  if (!person.name.empty()) {
    names.insert(names.begin(), person.name);
  }
  return names;
}

std::size_t length_of(std::string_view text) {
  return edit_distance(text, "");
}

}  // namespace

const std::string& display_name(const Person& person) {
  return person.name.empty() ? person.handle : person.name;
}

std::vector<std::string> names_of(const Person& person) {
  std::vector<std::string> names = given_names(person);
  std::ranges::move(short_forms(person), std::back_inserter(names));
  return names;
}

std::vector<PersonIndex> people_called(const People& people, std::string_view text) {
  const std::string key = name_key(text);
  // A name of symbols alone, such as an emoji, has no key.
  const auto is_it = [&](const std::string& name) {
    return key.empty() ? name == text : name_key(name) == key;
  };
  std::vector<PersonIndex> by_name;
  std::vector<PersonIndex> by_part;
  const std::size_t end = text.starts_with('#') ? people.everyone.size() : people.nameable().size();
  for (PersonIndex index = 0; index < end; ++index) {
    const Person& person = people.everyone[index];
    if (!text.empty() && person.handle == text) {
      return {index};
    }
    if (std::ranges::any_of(given_names(person), is_it)) {
      by_name.push_back(index);
    } else if (std::ranges::any_of(short_forms(person), is_it)) {
      by_part.push_back(index);
    }
  }
  return by_name.empty() ? by_part : by_name;
}

std::vector<std::string> similar_names(const People& people, std::string_view text) {
  constexpr std::size_t most_suggestions = 3;
  const std::string key = name_key(text);
  const std::size_t length = length_of(key);
  const int allowed = length < 3 ? 0 : length < 6 ? 1 : 2;
  std::vector<std::pair<int, std::string>> close;
  for (const Person& person : people.nameable()) {
    std::pair<int, std::string> best{allowed + 1, ""};
    for (const std::string& name : names_of(person)) {
      best = std::min(best, {edit_distance(key, name_key(name)), name});
    }
    if (best.first <= allowed) {
      close.push_back(best);
    }
  }
  std::ranges::sort(close);
  std::vector<std::string> names;
  for (const auto& [distance, name] : close) {
    if (names.size() < most_suggestions && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

bool share_family_name(const Person& first, const Person& second) {
  const auto parts_of = [](const Person& person) {
    const auto characters = chinese_characters(person.name);
    return characters.empty() ? words_of(fold(person.name)) : characters;
  };
  const std::vector<std::string> one = parts_of(first);
  const std::vector<std::string> other = parts_of(second);
  return one.size() > 1 && other.size() > 1 &&
         (one.front() == other.front() || one.back() == other.back());
}

std::string listed(const std::vector<std::string>& names, std::string_view last_joint) {
  std::string text;
  for (const std::string& name : names) {
    if (&name != &names.front()) {
      text += &name == &names.back() ? " " + std::string(last_joint) + " " : ", ";
    }
    text += name;
  }
  return text;
}

}  // namespace shoebox
