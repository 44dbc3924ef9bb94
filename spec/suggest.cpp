#include "spec/suggest.hpp"

#include <algorithm>
#include <array>

namespace holon {
namespace {

constexpr size_t longest_word = 40;
constexpr size_t letters_for_each_slip = 3;

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

// How many letters must be added, dropped, changed or swapped with a neighbour. Case is free.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::array<std::array<size_t, longest_word + 1>, longest_word + 1> cost;
  const auto same = [&](size_t i, size_t j) { return lower(from[i - 1]) == lower(to[j - 1]); };
  for (size_t i = 0; i <= from.size(); ++i) {
    for (size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[from.size()][to.size()];
}

}  // namespace

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  if (word.size() > longest_word) return {};
  std::string_view best;
  size_t least = longest_word;
  for (const std::string_view candidate : known) {
    if (candidate.size() > longest_word || candidate == word) continue;
    const size_t distance = edit_distance(word, candidate);
    if (distance < least && distance <= std::min(word.size(), candidate.size()) / letters_for_each_slip) {
      least = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : "did you mean '" + std::string(best) + "'?";
}

std::string list_words(std::span<const std::string_view> words, std::string_view conjunction) {
  std::string list;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : " " + std::string(conjunction) + " ";
    list += words[i];
  }
  return list;
}

}  // namespace holon
