#include "agent/writing/reply_fields.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/utf8.h"
#include "models/endpoint/chat.h"
#include "models/endpoint/foreign_json.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

using foreign::Json;

constexpr std::size_t longest_data_line = 1200;

bool is_blank(char32_t character) {
  return character <= ' ' || (character >= 0x7F && character <= 0xA0);
}

}  // namespace

struct ReplyFields::Object {
  Json fields;

  [[nodiscard]] const Json& field(const std::string& name) const {
    return foreign::field(fields, name.c_str());
  }

  [[nodiscard]] Json list(const std::string& name) const {
    const Json& found = field(name);
    return found.is_array() ? found : Json::array();
  }
};

ReplyFields::ReplyFields(std::string_view reply) {
  Json fields = foreign::parse_object(json_object_in(reply));
  if (!fields.is_object()) {
    throw Error(ErrorKind::network,
                "The model did not reply with the JSON that was asked for. If that keeps "
                "happening, set a larger model.");
  }
  object_ = std::make_unique<Object>(std::move(fields));
}

ReplyFields::~ReplyFields() = default;

std::string ReplyFields::text(const std::string& name, std::size_t most_characters) const {
  const Json& found = object_->field(name);
  if (found.is_number()) {
    return found.dump();
  }
  return found.is_string() ? tidied_text(found.get<std::string>(), most_characters) : "";
}

std::vector<std::string> ReplyFields::texts(const std::string& name,
                                            std::size_t most_characters) const {
  std::vector<std::string> found;
  for (const Json& entry : object_->list(name)) {
    if (entry.is_string()) {
      found.push_back(tidied_text(entry.get<std::string>(), most_characters));
    }
  }
  std::erase(found, "");
  return found;
}

bool ReplyFields::flag(const std::string& name) const {
  const Json& found = object_->field(name);
  return found.is_boolean() && found.get<bool>();
}

std::vector<std::size_t> ReplyFields::places(const std::string& name, std::size_t count) const {
  std::vector<std::size_t> found;
  for (const Json& entry : object_->list(name)) {
    const std::size_t number = entry.is_number_unsigned() ? entry.get<std::size_t>() : 0;
    if (number >= 1 && number <= count && std::ranges::count(found, number - 1) == 0) {
      found.push_back(number - 1);
    }
  }
  return found;
}

std::string tidied_text(std::string_view text, std::size_t most_characters) {
  std::string tidy;
  std::size_t length = 0;
  for (std::size_t offset = 0; offset < text.size() && length < most_characters;) {
    const char32_t character = next_character(text, offset).value_or(' ');
    if (!is_blank(character) || (!tidy.empty() && tidy.back() != ' ')) {
      append_character(tidy, is_blank(character) ? ' ' : character);
      ++length;
    }
  }
  if (tidy.ends_with(' ')) {
    tidy.pop_back();
  }
  return tidy;
}

std::string numbered_data(const std::vector<std::string>& lines) {
  std::string data = "<data>\n";
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string line = tidied_text(lines[index], longest_data_line);
    std::ranges::replace(line, '<', '(');
    std::ranges::replace(line, '>', ')');
    data += fmt::format("{}. {}\n", index + 1, line);
  }
  return data + "</data>";
}

}  // namespace shoebox
