// Work that is the same but for names, comments and layout. Code is cut into overlapping phrases of
// a few words and signs, where a name stands only for "the one that came so many words earlier".
// Two files are alike if they share most of their phrases.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compute/model/code_file.hpp"
#include "compute/model/mark.hpp"

namespace speedlab {

/// The hashes of phrases.
using CodePhrases = std::unordered_set<std::uint32_t>;

CodePhrases phrases_of(std::string_view code);

/// The smallest hashes of a solution's phrases, in order. They are a fair sample of any size of
/// file (a "bottom-k MinHash sketch"), so a class takes a kilobyte for each solution.
using Fingerprint = std::vector<std::uint32_t>;

/// Of what the student wrote, without the phrases that were `given`. A file has none if it is so
/// short that two students might well write it alike.
std::vector<Fingerprint> fingerprints_of(const std::vector<CodeFile>& files,
                                         const std::string& function, const CodePhrases& given);

/// Fills in `alike`, with up to ten names for each. The fingerprints are in the marks' order.
void point_out_alike(std::vector<Mark>& marks,
                     const std::vector<std::vector<Fingerprint>>& fingerprints);

}  // namespace speedlab
