#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

// The stages that tokenizer.json describes. Readers throw std::domain_error for what they lack.
namespace shoebox::tokens {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

using Normalizer = std::function<std::string(const std::string& text)>;
Normalizer read_normalizer(const Json& description);

/// A pre-tokenizer. No piece reaches from one of its words into the next.
using Splitter = std::function<Words(const std::string& text)>;
Splitter read_splitter(const Json& description);

class PieceModel {
 public:
  virtual ~PieceModel() = default;
  [[nodiscard]] virtual std::optional<int> id_of(std::string_view piece) const = 0;
  virtual void append_ids(std::string_view word, std::vector<int>& ids) const = 0;
};
std::unique_ptr<const PieceModel> read_piece_model(const Json& description);

/// The parts of a stage in order, with its Sequences opened. `list` is their key for their parts.
inline std::vector<const Json*> steps_of(const Json& stage, const char* list) {
  std::vector<const Json*> steps;
  std::vector<const Json*> waiting{&stage};
  while (!waiting.empty()) {
    const Json& next = *waiting.back();
    waiting.pop_back();
    if (next.is_null()) {
      continue;
    }
    if (next.at("type") != "Sequence") {
      steps.push_back(&next);
      continue;
    }
    const Json& parts = next.at(list);
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      waiting.push_back(&*part);
    }
  }
  return steps;
}

/// The format writes null for what is not set.
template <typename Value>
Value value_or(const Json& object, const char* key, Value otherwise) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? std::move(otherwise) : found->get<Value>();
}

inline std::domain_error lacking(const std::string& stage, const std::string& kind) {
  return std::domain_error("Shoebox has no " + stage + " of the kind " + kind.substr(0, 64));
}

}  // namespace shoebox::tokens
