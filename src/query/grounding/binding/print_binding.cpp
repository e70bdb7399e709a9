#include "query/grounding/binding/print_binding.h"

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>

#include <fmt/ranges.h>

#include "life/words/print_search.h"

namespace shoebox::binding {
namespace {

/// A lower whole number without a paper is more likely a count, as in "12 candles".
constexpr std::size_t digits_of_distinctive_number = 3;
constexpr int lines_of_a_heading = 4;

/// Some ways of printing, of which a picture needs one.
struct Wording {
  std::vector<Plan> readings;
  RowSet pictures;

  [[nodiscard]] Plan plan() const { return any_of(readings); }
};

class PrintBinder {
 public:
  PrintBinder(const See& see, std::span<const Piece> pieces, Writing& writing)
      : see_(see), pieces_(pieces), writing_(writing) {}

  /// Names and numbers must be printed. Other words describe it, or may be printed too.
  BoundPhrase bind_paper(Company company) {
    require_names_and_numbers();
    if (has(Role::bill)) {
      tell_bills_apart(company.has_printed_words || has(Role::name));
    } else if (required_.empty()) {
      return {or_printed({Role::ordinary, Role::trade}), std::move(notes_)};
    }
    return {with_what_is_required(), std::move(notes_)};
  }

  /// A name that no screenshot spells may still be shown in one.
  BoundPhrase bind_screenshot() {
    const auto is_unprinted_name = [this](const Piece& piece) {
      return piece.role == Role::name && printed(piece.spellings).readings.empty();
    };
    if (std::ranges::none_of(pieces_, is_unprinted_name)) {
      require_names_and_numbers();
    }
    return {required_.empty() ? or_printed({Role::ordinary, Role::trade}) : with_what_is_required(),
            std::move(notes_)};
  }

  /// With no paper in it, a phrase is a picture first.
  BoundPhrase bind_other() {
    Plan plan = plan_without_paper();
    return {std::move(plan), std::move(notes_)};
  }

 private:
  Plan plan_without_paper() {
    const bool is_only_numbers = std::ranges::all_of(pieces_, [](const Piece& piece) {
      return piece.role == Role::number || piece.role == Role::currency ||
             piece.role == Role::filler || piece.role == Role::bound;
    });
    const bool has_distinctive_number = std::ranges::any_of(pieces_, [](const Piece& piece) {
      return piece.role == Role::number &&
             piece.spellings.front().size() >= digits_of_distinctive_number;
    });
    if (is_only_numbers && has_distinctive_number) {
      require_names_and_numbers();
      return required_.empty() ? Plan{see_} : all_of(required_);
    }
    // A number that ends a phrase is on the thing: "bus 73".
    if (has_distinctive_number || (pieces_.size() > 1 && pieces_.back().role == Role::number)) {
      return or_printed({Role::name, Role::number});
    }
    return or_printed({Role::name});
  }

  [[nodiscard]] bool has(Role role) const {
    return std::ranges::count(pieces_, role, &Piece::role) > 0;
  }

  /// Those spellings that add a picture of this library.
  Wording printed(std::span<const std::string> spellings) {
    Wording wording;
    for (const std::string& spelling : spellings) {
      const RowSet pictures = writing_.pictures_with(spelling);
      if (!pictures.isSubset(wording.pictures)) {
        wording.readings.emplace_back(Reads{spelling});
        wording.pictures |= pictures;
      }
    }
    return wording;
  }

  void require(const Piece& piece, const Wording& wording) {
    required_.push_back(wording.plan());
    left_ = left_ ? *left_ & wording.pictures : wording.pictures;
    used_.push_back(&piece);
  }

  /// When nothing prints it, the plan still asks for it, and so says why it finds nothing.
  void require_printed(const Piece& piece) {
    Wording wording = printed(piece.spellings);
    const std::string& spelling = piece.spellings.front();
    if (wording.readings.empty() && spelling.ends_with(".00") &&
        spelling.find('.') >= digits_of_distinctive_number) {
      // Some currencies have no cents.
      wording = printed(std::array{spelling.substr(0, spelling.find('.'))});
    }
    if (wording.readings.empty()) {
      for (const std::string& unprinted : piece.spellings) {
        wording.readings.emplace_back(Reads{unprinted});
      }
    }
    require(piece, wording);
  }

  void require_names_and_numbers() {
    for (const Piece& piece : pieces_) {
      const bool is_count = &piece == pieces_.data() && piece.spellings.front().size() == 1;
      if (piece.role == Role::number && has(Role::bound)) {
        notes_.push_back(fmt::format(
            "Amounts are found only as they are printed, so {} was not compared with them. Give "
            "the exact amount, or the name of the shop.",
            piece.description));
        used_.push_back(&piece);
      } else if (piece.role == Role::name || (piece.role == Role::number && !is_count)) {
        require_printed(piece);
      }
    }
  }

  /// Narrows by a trade's clues and by what was bought, wherever some picture is left. A shop that
  /// is named needs no clue.
  void tell_bills_apart(bool is_named) {
    const auto& clues = WrittenWords::shipped().clues();
    std::vector<const Piece*> unprinted;
    for (const Role role : {Role::trade, Role::ordinary}) {
      for (const Piece& piece : pieces_) {
        if (piece.role != role || (role == Role::trade && is_named)) {
          continue;
        }
        const Wording wording =
            printed(role == Role::trade ? clues.at(piece.spellings.front()) : piece.spellings);
        if (left_ ? left_->intersect(wording.pictures) : !wording.pictures.isEmpty()) {
          require(piece, wording);
        } else {
          unprinted.push_back(&piece);
        }
      }
    }
    if (!is_named && required_.empty() && !unprinted.empty()) {
      fall_back_on_looks(*unprinted.front());
    }
  }

  /// The bills that are plainly of another trade can still be ruled out.
  void fall_back_on_looks(const Piece& piece) {
    notes_.push_back(
        fmt::format("Nothing printed in a photo points to \"{}\", so it was judged by looks, which "
                    "tell little. "
                    "Try the name of the shop, an amount, or a word as it is printed.",
                    piece.description));
    if (piece.role == Role::trade) {
      std::vector<std::string> others;
      for (const auto& [trade, clues] : WrittenWords::shipped().clues()) {
        others.insert(others.end(), clues.begin(), clues.end());
      }
      if (const Wording wording = printed(others); !wording.readings.empty()) {
        required_.push_back(negation(wording.plan()));
      }
    }
  }

  /// What is left for the model to see. Empty when that is nothing.
  [[nodiscard]] std::string description() const {
    std::vector<std::string_view> kept;
    for (const Piece& piece : pieces_) {
      const bool is_seen = piece.role == Role::bill || piece.role == Role::paper ||
                           piece.role == Role::look || piece.role == Role::ordinary ||
                           piece.role == Role::trade;
      if (is_seen && std::ranges::count(used_, &piece) == 0) {
        kept.push_back(piece.description);
      }
    }
    return fmt::to_string(fmt::join(kept, " "));
  }

  [[nodiscard]] Plan with_what_is_required() const {
    std::vector<Plan> parts = required_;
    if (const std::string seen = used_.empty() ? see_.phrase : description(); !seen.empty()) {
      parts.insert(parts.begin(), Plan{See{seen}});
    }
    return all_of(std::move(parts));
  }

  /// The phrase by sight, or else with its pieces of these roles printed, if some picture has them.
  Plan or_printed(std::initializer_list<Role> roles) {
    for (const Piece& piece : pieces_) {
      if (std::ranges::count(roles, piece.role) > 0) {
        const Wording wording = printed(piece.spellings);
        if (wording.readings.empty()) {
          return {see_};
        }
        require(piece, wording);
      }
    }
    if (!left_ || left_->isEmpty()) {
      return {see_};
    }
    // To the model, the name of a shop looks like any receipt, or like nothing.
    if (has(Role::name) && description().empty() && heads_a_document(left_->minimum())) {
      return with_what_is_required();
    }
    return any_of({with_what_is_required(), {see_}});
  }

  /// Whether the first piece that is required stands in the top lines of a long text.
  bool heads_a_document(Row row) {
    std::istringstream text(writing_.text_of(row));
    std::string heading;
    int count = 0;
    for (std::string line; std::getline(text, line); ++count) {
      heading += count < lines_of_a_heading ? line + '\n' : "";
    }
    const auto is_in_heading = [print = words::PrintedText(heading)](const std::string& spelling) {
      return words::PrintSearch(spelling).finds(print);
    };
    return count >= words::lines_of_a_document &&
           std::ranges::any_of(used_.front()->spellings, is_in_heading);
  }

  const See& see_;
  std::span<const Piece> pieces_;
  Writing& writing_;
  std::vector<Plan> required_;
  /// The pictures that print all that is required, once something is.
  std::optional<RowSet> left_;
  std::vector<const Piece*> used_;
  std::vector<std::string> notes_;
};

}  // namespace

bool names_a_paper(std::span<const Piece> pieces) {
  return std::ranges::any_of(pieces, [](const Piece& piece) {
    return piece.role == Role::bill || piece.role == Role::paper;
  });
}

BoundPhrase bind_to_print(const See& see, std::span<const Piece> pieces, Company company,
                          Writing& writing) {
  PrintBinder binder(see, pieces, writing);
  if (names_a_paper(pieces)) {
    return binder.bind_paper(company);
  }
  return company.has_screenshots ? binder.bind_screenshot() : binder.bind_other();
}

}  // namespace shoebox::binding
