#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

// The values of the setting "source".
enum Source { story, receipt, one_word };

// The text is a file's words in random order, since a processor learns
// to predict a text that only repeats.
void fill(char* text, long long n, long long* /*counts*/, int source) {
  std::fill_n(text, n, 'a');
  if (source == one_word) return;
  std::ifstream file(source == story ? "data/harvest.txt"
                                     : "hidden/receipt.txt");
  using Words = std::istream_iterator<std::string>;
  const std::vector<std::string> words(Words{file}, Words{});
  for (long long at = 0; at < n;) {
    const std::string& word = words.at(std::rand() % words.size());
    at += word.copy(text + at, n - at);
    if (at < n) text[at++] = std::rand() % 12 == 0 ? '\n' : ' ';
  }
}
