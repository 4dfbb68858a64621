#include "compute/code/check/cuda_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compute/code/check/cuda_tokens.hpp"

namespace speedlab {
namespace {

using At = std::ptrdiff_t;

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, token.text) > 0;
}

/// The kernels whose names stand for nothing else, each with the place of its parameters' (.
std::map<std::string, At> kernels_in(const Tokens& tokens) {
  std::map<std::string, At> kernels;
  std::set<std::string> others;
  bool is_kernel = false;
  for (At at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.text == "__global__" || is_one_of(token, {";", "{"})) is_kernel = token.is_word();
    const bool is_declared = token.is_word() && tokens.spell(at + 1, "(") &&
                             (tokens[at - 1].is_word() || tokens.spell(at - 1, "*")) &&
                             !is_one_of(tokens[at - 1], {"else", "return", "do"});
    if (!is_declared || token.text.starts_with("__")) continue;
    const auto known = kernels.find(token.text);
    const bool differs = known != kernels.end() &&
                         tokens.items_of(known->second).size() != tokens.items_of(at + 1).size();
    if (!is_kernel || differs) others.insert(token.text);
    kernels[token.text] = at + 1;
  }
  std::erase_if(kernels, [&](const auto& kernel) { return others.contains(kernel.first); });
  return kernels;
}

class CudaRewrite {
 public:
  CudaRewrite(const std::string& code, int& sections)
      : code_(code), tokens_(code), kernels_(kernels_in(tokens_)), sections_(sections) {}

  std::string text() {
    for (At at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      if (is_one_of(tokens_[at - 1], {"define", "ifdef", "ifndef", "undef", "defined"})) continue;
      if (tokens_.spell(at, "<<<") && tokens_[at - 1].text != "operator") rewrite_launch(at);
      if (token.text == "__shared__") rewrite_extern_shared(at);
      if (is_one_of(token, {"__device__", "__constant__", "__managed__"})) rewrite_variable(at);
      if (token.text == "return" && tokens_.spell(at + 1, ";")) {
        changes_[at] =
            "{ if (!__builtin_is_constant_evaluated()) ::speedlab_cuda::note_return(); return";
        changes_[at + 1] = "; }";
      }
      // The C++ library uses this name inside attributes, so it cannot be a macro.
      if (token.text == "__noinline__" && !tokens_.spell(at - 1, "(")) changes_[at] = "";
    }
    std::string text;
    std::size_t done = 0;
    for (const auto& [at, changed] : changes_) {
      text += code_.substr(done, tokens_[at].begin - done) + changed;
      done = tokens_[at].begin + tokens_[at].text.size();
    }
    return text + code_.substr(done);
  }

 private:
  static constexpr At reach = 1000;

  /// Where the kernel's name begins, with its namespaces, or −1.
  [[nodiscard]] At kernel_before(At launch) const {
    At at = launch - 1;
    if (tokens_.spell(at, ")")) return tokens_.partner_of(at);
    while (at > launch - reach) {
      if (tokens_.spell(at, ">") || tokens_.spell(at, "]")) {
        at = tokens_.partner_of(at) - 1;
      } else if (!tokens_[at].is_word()) {
        break;
      } else if (tokens_.spell(at - 2, "::") &&
                 (!tokens_[at - 3].is_word() || is_one_of(tokens_[at - 3], {"else", "do"}))) {
        return at - 2;
      } else if (tokens_.spell(at - 2, "::") || tokens_.spell(at - 2, "##")) {
        at -= 3;
      } else {
        return at;
      }
    }
    return -1;
  }

  /// The kernel is called from a lambda, so that its overloads and templates are chosen as usual.
  void rewrite_launch(At open) {
    const At kernel = kernel_before(open);
    At close = open + 3;
    while (close < open + reach && !tokens_.spell(close, ">>>(")) ++close;
    if (kernel < 0 || !tokens_.spell(close, ">>>(")) return;
    changes_[kernel] = "speedlab_cuda::launch([=](auto... speedlab_each) { " + tokens_[kernel].text;
    changes_[open] = "(speedlab_each...); }, ";
    changes_[close] = ")";
    for (const At other : {open + 1, open + 2, close + 1, close + 2}) changes_[other] = "";
    for (At at = close + 3, end = tokens_.partner_of(at); at < end; ++at) {
      if (tokens_[at].text == "NULL") changes_[at] = "nullptr";  // It would be passed on as a long.
    }
    if (const auto known = kernels_.find(tokens_[open - 1].text); known != kernels_.end())
      keep_references(known->second, close + 3);
  }

  /// A reference to a variable of the host's is a fault, which a copy would hide.
  void keep_references(At parameters, At arguments) {
    const std::vector<At> declared = tokens_.items_of(parameters);
    const std::vector<At> given = tokens_.items_of(arguments);
    for (At at = parameters - 1; at >= 0 && !is_one_of(tokens_[at], {";", "}"}); --at) {
      if (tokens_[at].text == "template") return;
    }
    for (std::size_t item = 1; item < std::min(declared.size(), given.size()); ++item) {
      if (!tokens_.spell(declared[item] - 3, "&")) continue;
      const At opening = given[item - 1] - 1;
      const At closing = given[item] - 1;
      changes_.try_emplace(opening, tokens_[opening].text).first->second +=
          "speedlab_cuda::referred(";
      changes_[closing] = ")" + tokens_[closing].text;
    }
  }

  /// Such an array becomes a constant pointer to the one place that all of them share.
  void rewrite_extern_shared(At shared) {
    At keyword = shared - 1;
    while (keyword > shared - 8 && keyword >= 0 &&
           !is_one_of(tokens_[keyword], {"extern", ";", "{", "}"}))
      --keyword;
    if (tokens_[shared + 1].text == "extern") keyword = shared + 1;
    if (tokens_[keyword].text != "extern") return;
    changes_[keyword] = "static";
    changes_[shared] = "";
    std::string name;
    for (At at = shared; at < shared + 100 && at < tokens_.size(); ++at) {
      if (tokens_[at].is_word() && tokens_.spell(at + 1, "[]")) {
        name = tokens_[at].text;
        changes_[at] = "(*const " + name;
        changes_[at + 1] = ")";
        changes_[at + 2] = "";
      } else if (!name.empty() && is_one_of(tokens_[at], {",", ";"})) {
        changes_[at] = fmt::format(" = (decltype({}))SPEEDLAB_DYNAMIC_SHARED{}",
                                   std::exchange(name, ""), tokens_[at].text);
      }
      if (tokens_.spell(at, ";")) return;
    }
  }

  [[nodiscard]] bool declares_variable(At from) const {
    for (At at = from; at < from + 100 && tokens_[at].directive == tokens_[from].directive; ++at) {
      const Token& token = tokens_[at];
      if (is_one_of(token, {"__attribute__", "__align__", "alignas", "decltype"})) {
        at = std::max(at, tokens_.partner_of(at + 1));
      } else if (is_one_of(token, {"(", ")", "operator", ";", "=", "[", "{"})) {
        return !is_one_of(token, {"(", ")", "operator"});
      }
    }
    return false;
  }

  /// Each gets a section of its own, whose name tells the emulator what it is.
  void rewrite_variable(At at) {
    const std::string& word = tokens_[at].text;
    const auto says_more = [](const Token& token) {
      return is_one_of(token, {"__constant__", "__managed__", "__shared__"});
    };
    if (word == "__device__" &&
        (says_more(tokens_[at - 1]) || says_more(tokens_[at + 1]) || !declares_variable(at))) {
      return;
    }
    changes_[at] = tokens_[at - 1].text == "extern"
                       ? ""
                       : fmt::format(R"(__attribute__((section(".speedlab.{}{}"), aligned(4096))))",
                                     word, sections_++);
  }

  const std::string& code_;
  Tokens tokens_;
  std::map<std::string, At> kernels_;
  int& sections_;
  std::map<At, std::string> changes_;  ///< What stands in place of each token.
};

struct Lacking {
  std::string_view beginning;
  const char* name;
};

constexpr std::array lacking_headers{Lacking{"thrust/", "Thrust"},
                                     Lacking{"cub/", "CUB"},
                                     Lacking{"cublas", "cuBLAS"},
                                     Lacking{"cufft", "cuFFT"},
                                     Lacking{"curand", "cuRAND"},
                                     Lacking{"cusparse", "cuSPARSE"},
                                     Lacking{"cusolver", "cuSOLVER"},
                                     Lacking{"cudnn", "cuDNN"},
                                     Lacking{"npp", "NPP"},
                                     Lacking{"nvtx", "NVTX"},
                                     Lacking{"nvToolsExt", "NVTX"},
                                     Lacking{"cuda/", "libcu++"},
                                     Lacking{"cooperative_groups", "cooperative groups"},
                                     Lacking{"mma.h", "tensor cores (mma.h)"},
                                     Lacking{"cuda_fp", "half precision"},
                                     Lacking{"cuda_bf", "half precision"},
                                     Lacking{"cuComplex", "cuComplex"},
                                     Lacking{"cuda_pipeline", "asynchronous copies in a kernel"}};

constexpr std::array lacking_names{Lacking{"cudaGraph", "CUDA graphs"},
                                   Lacking{"cudaTexture", "textures"},
                                   Lacking{"cudaBindTexture", "textures"},
                                   Lacking{"cudaSurface", "surfaces"},
                                   Lacking{"cudaArray", "CUDA arrays"},
                                   Lacking{"cuInit", "the driver API"},
                                   Lacking{"pthread_create", "threads on the host"}};

const char* lacking_among(std::span<const Lacking> all, std::string_view text) {
  const auto found = std::ranges::find_if(
      all, [&](const Lacking& one) { return text.starts_with(one.beginning); });
  return found == all.end() ? nullptr : found->name;
}

const char* lacking_at(const std::string& code, const Tokens& tokens, At at) {
  const Token& token = tokens[at];
  if (is_one_of(token, {"asm", "__asm", "__asm__"})) return "inline PTX (asm)";
  if (token.text == "clock64") return "the GPU's clock (clock64)";
  if (token.text == "std" && tokens.spell(at + 1, "::") &&
      is_one_of(tokens[at + 3], {"thread", "jthread", "async"})) {
    return "threads on the host";
  }
  if (token.text != "include" || !tokens.spell(at - 1, "#") || at + 1 == tokens.size())
    return lacking_among(lacking_names, token.text);
  return lacking_among(lacking_headers, std::string_view(code).substr(tokens[at + 1].begin + 1));
}

std::optional<Diagnostic> first_unsupported_in(const std::string& code, const std::string& header) {
  const Tokens tokens(code);
  for (At at = 0; at < tokens.size(); ++at) {
    if (const char* name = lacking_at(code, tokens, at))
      return Diagnostic{Severity::error, name, tokens[at].line, 0, header};
  }
  return std::nullopt;
}

}  // namespace

CodeFile as_plain_cpp(CodeFile file) {
  int sections = 0;
  file.source = CudaRewrite(file.source, sections).text();
  for (auto& [path, text] : file.headers) text = CudaRewrite(text, sections).text();
  return file;
}

std::optional<Diagnostic> first_plain_call_of_kernel(const CodeFile& file) {
  const Tokens tokens(file.source);
  const std::map<std::string, At> kernels = kernels_in(tokens);
  for (At at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (!kernels.contains(token.text) || !tokens.spell(at + 1, "(") ||
        !is_one_of(tokens[at - 1], {";", "{", "}", "else"})) {
      continue;
    }
    return Diagnostic{
        Severity::error,
        fmt::format("Line {}: {} is a kernel, so launch it as {}<<<blocks, threads>>>(…).",
                    token.line, token.text, token.text),
        token.line};
  }
  return std::nullopt;
}

std::optional<Diagnostic> first_unsupported(const CodeFile& file) {
  if (auto found = first_unsupported_in(file.source, "")) return found;
  for (const auto& [path, text] : file.headers) {
    if (auto found = first_unsupported_in(text, path)) return found;
  }
  return std::nullopt;
}

}  // namespace speedlab
