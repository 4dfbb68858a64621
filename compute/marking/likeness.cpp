#include "compute/marking/likeness.hpp"

#include <algorithm>
#include <span>

#include "compute/base/digest.hpp"
#include "compute/formats/code_symbols.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/code_words.hpp"

namespace speedlab {
namespace {

constexpr std::size_t phrase_words = 12;  // A little less than the head of a `for` loop.
constexpr std::size_t fewest_phrases = 200;
constexpr std::size_t fingerprint_phrases = 256;
constexpr double least_shared = 0.7;  // Of the phrases that are in either file.
constexpr std::size_t most_alike_names = 10;

bool can_be_renamed(std::string_view word) {
  static const std::unordered_set<std::string_view> keywords{
      "auto",   "bool",     "break",    "case",   "char",  "class",  "continue",
      "delete", "do",       "double",   "else",   "float", "for",    "if",
      "int",    "long",     "new",      "return", "short", "sizeof", "struct",
      "switch", "template", "unsigned", "void",   "while"};
  return is_name(word) && std::isdigit(static_cast<unsigned char>(word.front())) == 0 &&
         !keywords.contains(word);
}

/// Without what a formatter or a habit adds and moves: braces, `const` and #include lines.
std::vector<std::string_view> telling_words(std::string_view bare_code) {
  std::vector<std::string_view> words;
  while (!bare_code.empty()) {
    const std::string_view line = bare_code.substr(0, bare_code.find('\n'));
    bare_code.remove_prefix(std::min(line.size() + 1, bare_code.size()));
    const std::vector<std::string_view> in_line = words_of(line, Directives::kept);
    if (in_line.size() > 1 && in_line[0] == "#" && in_line[1] == "include") continue;
    std::ranges::copy_if(in_line, std::back_inserter(words), [](std::string_view word) {
      return word != "{" && word != "}" && word != "\\" && word != "const";
    });
  }
  return words;
}

/// A library's header that two students both use is not their work. Their kernels are.
bool holds_students_work(const std::string& text, const std::string& function) {
  if (text.find("__global__") != std::string::npos || text.find("pragma omp") != std::string::npos)
    return true;
  Symbols symbols;
  symbols.read(text);
  return symbols.defines(function);
}

/// Samples the smallest hashes of both together, and stops once too many are in only one.
bool fingerprints_agree(const Fingerprint& first, const Fingerprint& second) {
  constexpr auto most_unshared = static_cast<std::size_t>((1 - least_shared) * fingerprint_phrases);
  std::size_t shared = 0;
  std::size_t unshared = 0;
  for (std::size_t one = 0, other = 0;
       shared + unshared < fingerprint_phrases && (one < first.size() || other < second.size());) {
    const std::uint64_t left = one < first.size() ? first[one] : UINT64_MAX;
    const std::uint64_t right = other < second.size() ? second[other] : UINT64_MAX;
    one += left <= right ? 1 : 0;
    other += right <= left ? 1 : 0;
    ++(left == right ? shared : unshared);
    if (unshared > most_unshared) return false;
  }
  return static_cast<double>(shared) >= least_shared * static_cast<double>(shared + unshared);
}

bool any_fingerprints_agree(const std::vector<Fingerprint>& first,
                            const std::vector<Fingerprint>& second) {
  return std::ranges::any_of(first, [&](const Fingerprint& one) {
    return std::ranges::any_of(
        second, [&](const Fingerprint& other) { return fingerprints_agree(one, other); });
  });
}

}  // namespace

CodePhrases phrases_of(std::string_view code) {
  const std::string bare = without_comments(code);
  const std::vector<std::string_view> words = telling_words(bare);
  std::vector<bool> is_renamable(words.size());
  for (std::size_t at = 0; at < words.size(); ++at) is_renamable[at] = can_be_renamed(words[at]);
  CodePhrases phrases;
  for (std::size_t start = 0; start + phrase_words <= words.size(); ++start) {
    const auto phrase = std::span(words).subspan(start, phrase_words);
    Digest digest;
    for (std::size_t at = 0; at < phrase_words; ++at) {
      if (is_renamable[start + at]) {
        digest.add_word(std::ranges::find(phrase, phrase[at]) - phrase.begin());
      } else {
        digest.add(phrase[at]);
      }
    }
    phrases.insert(static_cast<std::uint32_t>(digest.value()));
  }
  return phrases;
}

std::vector<Fingerprint> fingerprints_of(const std::vector<CodeFile>& files,
                                         const std::string& function, const CodePhrases& given) {
  std::vector<Fingerprint> fingerprints;
  for (const CodeFile& file : files) {
    CodePhrases phrases = phrases_of(file.source);
    for (const auto& [path, text] : file.headers) {
      if (holds_students_work(text, function)) phrases.merge(phrases_of(text));
    }
    std::erase_if(phrases, [&](std::uint32_t phrase) { return given.contains(phrase); });
    if (phrases.size() < fewest_phrases) continue;
    Fingerprint& sample = fingerprints.emplace_back(std::min(phrases.size(), fingerprint_phrases));
    std::ranges::partial_sort_copy(phrases, sample);
  }
  return fingerprints;
}

void point_out_alike(std::vector<Mark>& marks,
                     const std::vector<std::vector<Fingerprint>>& fingerprints) {
  const auto has_room = [](const Mark& mark) { return mark.alike.size() < most_alike_names; };
  for (std::size_t one = 0; one < marks.size(); ++one) {
    for (std::size_t other = one + 1; other < marks.size(); ++other) {
      if ((!has_room(marks[one]) && !has_room(marks[other])) ||
          !any_fingerprints_agree(fingerprints[one], fingerprints[other]))
        continue;
      if (has_room(marks[one])) marks[one].alike.push_back(marks[other].student);
      if (has_room(marks[other])) marks[other].alike.push_back(marks[one].student);
    }
  }
}

}  // namespace speedlab
