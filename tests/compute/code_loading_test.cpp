// From the files of a student's project to the CodeFile that is compiled.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "compute/base/errors.hpp"
#include "compute/formats/code_project.hpp"
#include "compute/formats/code_text.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Key;

Backend backend_of_code(const char* name, const std::string& code) {
  return make_code_file(name, code, nullptr).backend;
}

TEST(CodeBackend, FollowsTheEndingAndThePragmas) {
  EXPECT_EQ(backend_of_code("a.CU", "#pragma omp parallel"), Backend::cuda);
  for (const char* code : {"int n = 1'000;\n\t# pragma  omp parallel", "_Pragma(\"omp parallel\")",
                           "puts(\"/*\");\n#pragma omp simd", "std::thread t;\n#pragma omp for"}) {
    EXPECT_EQ(backend_of_code("a.cpp", code), Backend::openmp) << code;
  }
  EXPECT_EQ(
      backend_of_code("a.c", "#include <omp.h>\n/*\n#pragma omp parallel\n*/ // #pragma omp for"),
      Backend::serial);
  EXPECT_TRUE(make_code_file("a.cu", "void solve(int n,\n dim3 block) {}", nullptr).takes_block);
  EXPECT_FALSE(make_code_file("a.cu", "void solve(int n /*, dim3 block */) { dim3 grid; }", nullptr)
                   .takes_block);
}

TEST(CodeBackend, IsThreadsOnlyWhereOneIsStarted) {
  const std::string open = "#include <thread>\nusing namespace std;\n#include <thread>\n";
  for (const std::string& code : std::vector<std::string>{
           "std :: thread t(f);", "std::vector<std::jthread> all;", "auto x = std::async(f);",
           "pthread_create(&t, 0, f, 0);", "thrd_create(&t, f, 0);", "using std::thread;",
           open + "vector<thread> all;", open + "thread t[4];", open + "x.push_back(thread(f));",
           open + "auto x = async(f);", open + "auto* t = new thread[4];"}) {
    EXPECT_EQ(backend_of_code("a.cpp", code), Backend::threads) << code;
  }
  for (const std::string& code : std::vector<std::string>{
           "std::this_thread::yield();", "n = std::thread::hardware_concurrency();",
           "puts(\"std::thread\"); // pthread_create", "struct thread {}; thread t;",
           open + "n = thread::hardware_concurrency();",
           open + "for (int thread = 0; i < thread; ++thread) f(thread, a[thread]);"}) {
    EXPECT_EQ(backend_of_code("a.cpp", code), Backend::serial) << code;
  }
}

class CodeProject : public ::testing::Test {
 protected:
  void write(const std::string& path, const std::string& text) {
    folder.write("own/" + path, text);
    files[path] = folder.path() / "own" / path;
  }

  /// The file as named on a command line, which must be what a marking makes of it.
  [[nodiscard]] CodeFile load(const std::string& path) const {
    const Project submission(files);
    CodeFile named = load_code_file(files.at(path));
    EXPECT_EQ(named, make_code_file(path, read_source(files.at(path)), &submission));
    return named;
  }

  [[nodiscard]] std::vector<std::string> solutions() const {
    std::vector<std::string> names;
    for (const CodeFile& file : load_code({folder.path() / "own"})) names.push_back(file.name);
    return names;
  }

  TempFolder folder;
  std::map<std::string, std::filesystem::path> files;
};

TEST_F(CodeProject, TextKeepsItsLinesHoweverItWasSaved) {
  for (const char* saved : {"a\n// \xC3\xA9\nb\n",
                            "\xEF\xBB\xBF"
                            "a\r\n// \xC3\xA9\r\nb\r\n",
                            "a\r// \xC3\xA9\r\nb\n"}) {
    write("a.cpp", saved);
    EXPECT_EQ(load("a.cpp").source, "a\n// é\nb\n");
  }
  write("a.cpp", "a\n// caf\xE9\nb // \xE9");
  EXPECT_EQ(load("a.cpp").source, "a\n// caf\uFFFD\nb // \uFFFD");
  write("a.cpp", std::string("\xFF\xFEv\0o\0", 6));
  EXPECT_TRUE(contains(message_of<InputError>([&] { return load("a.cpp"); }), "not text in UTF-8"));
}

TEST_F(CodeProject, HeadersAreFoundInAParentAndInTheIncludeFolder) {
  write("src/solve.cpp", "#include \"../include/add.h\"\n#include \"add.h\"\n#include \"omp.h\"\n");
  write("include/add.h", "#pragma once\n#include \"detail/one.h\"\n");
  write("include/detail/one.h", "1");
  const CodeFile file = load("src/solve.cpp");
  EXPECT_EQ(file.folder, "src/");
  EXPECT_THAT(file.headers,
              ElementsAre(Key("include/add.h"), Key("include/detail/one.h"), Key("src/add.h")));
  EXPECT_EQ(file.headers.at("src/add.h"), "#include \"../include/add.h\"\n");
}

TEST_F(CodeProject, ItsFolderIsTheLowestThatEveryIncludeStaysIn) {
  write("week/src/a.cpp", "#include \"k.h\"\n");
  write("week/src/b.cpp", "#include \"../src/k.h\"\n");
  write("week/src/k.h", "");
  EXPECT_EQ(load("week/src/a.cpp").folder, "");
  EXPECT_EQ(load("week/src/b.cpp").folder, "src/");
}

TEST_F(CodeProject, OnlyCodeComesFromOutsideTheFolderAndNothingThroughALink) {
  folder.write("common.h", "");
  folder.write("linked.h", "");
  folder.write("notes.txt", "");
  write("a.cpp", "#include \"../notes.txt\"\n#include \"link.h\"\n#include \"../common.h\"\n");
  std::filesystem::create_symlink("../linked.h", folder.path() / "own/link.h");
  EXPECT_THAT(load_code_file(files["a.cpp"]).headers, ElementsAre(Key("common.h")));
  const Project submission(files);
  EXPECT_THAT(make_code_file("a.cpp", read_source(files["a.cpp"]), &submission).headers, IsEmpty());
}

TEST_F(CodeProject, OnlyTheSourcesThatAreNeededAreLinked) {
  write("solve.cpp",
        "#include \"parts.h\"\n#include \"inlined.cpp\"\n"
        "void solve(int n) { int sum = maths::add(n, twice(n)); Grid grid; grid.fill(); }");
  write("parts.h",
        "namespace maths { int add(int, int); }\nint twice(int);\nvoid show();\n"
        "class Grid { public: void fill(); int size() const { return 1; } };");
  write("inlined.cpp", "int twice(int n) { return 2 * n; }");
  write("add.cpp",
        "extern \"C\" { extern int offset; }\nint maths::add(int a, int b) { return a + b + "
        "offset; }\nint main() {}");
  write("offset.c", "int unused = 1, offset = 0;");
  write("grid.cpp", "#include \"parts.h\"\nvoid Grid::fill() {\n#pragma omp parallel\n{} }");
  write("a_private.cpp",
        "static int offset; namespace { namespace maths { int add(int, int) {} } }");
  write("a_rival.cpp", "int offset; void solve(int) {}");
  write("show.cpp", "void show() {}");
  write("sum.cpp", "int sum() { return 0; }");
  const CodeFile file = load("solve.cpp");
  EXPECT_THAT(file.linked, ElementsAre("add.cpp", "grid.cpp", "offset.c"));
  EXPECT_EQ(file.backend, Backend::openmp);
}

TEST_F(CodeProject, ACallIntoACudaFileMakesItCuda) {
  write("solve.cpp", "void launch(int n);\nvoid solve(int n) { launch(n); }");
  write("kernel.cu",
        "__global__ void __launch_bounds__(64) k() {}\nvoid launch(int) { k<<<1, 1>>>(); }");
  const CodeFile file = load("solve.cpp");
  EXPECT_EQ(file.backend, Backend::cuda);
  EXPECT_EQ(file.source, "#include \"solve.cpp\"\n");
  EXPECT_THAT(file.linked, ElementsAre("kernel.cu"));
}

TEST_F(CodeProject, ADriverIsNoSolutionAndAHeaderCanBeOne) {
  write("main.cpp", "void solve(int);\nint main() { solve(1); if (1) { solve(2); } }");
  write("test.cpp", "#include \"src/sum.cpp\"\nint main() { solve(1); }");
  write("src/sum.cpp", "TUNE(fast)\nextern \"C\" void solve(int) noexcept {}");
  write("through.cpp", "#include \"inner.h\"\nint main() {}");
  write("inner.h", "inline void solve(int) {}");
  write("alone.hpp", "template <class T = int> void solve(T) {}");
  write("method.cpp", "struct Solver { void solve(int) {} };");
  write("data.cpp", std::string((4 << 20) + 1, ' '));
  EXPECT_THAT(solutions(), ElementsAre("alone.hpp.cpp", "through.cpp", "sum.cpp"));
  EXPECT_THAT(load("main.cpp").linked, IsEmpty());
  write("wide.cpp", std::string("v\0o\0", 4));
  EXPECT_TRUE(contains(message_of<InputError>([&] { return solutions(); }), "wide.cpp"));
}

TEST_F(CodeProject, AngleBracketsFindItsOwnHeadersButNotInPlaceOfTheSystems) {
  write("solve.cpp", "#include <own.h>\n#include <time.h>\n#include <sys/own.h>\nvoid solve() {}");
  write("own.h", "");
  write("time.h", "");
  const CodeFile file = load("solve.cpp");
  EXPECT_THAT(file.headers, ElementsAre(Key("own.h")));
  EXPECT_THAT(file.angled, ElementsAre("own.h"));
}

TEST(CodeText, AnyTextKeepsItsLinesWithoutItsComments) {
  std::mt19937 random(5);
  for (int round = 0; round < 4000; ++round) {
    const std::string code = jumble_of(
        {"/*",       "*/",          "//",          "\n", "\"",       "'",           "\\",
         "solve",    "(",           ")",           "{",  "}",        "<",           "[",
         ";",        "::",          "=",           ",",  " struct ", " namespace ", " operator ",
         " extern ", "#include \"", "#pragma omp", " "},
        random);
    const std::string bare = without_comments(code);
    ASSERT_EQ(bare.size(), code.size());
    ASSERT_EQ(std::ranges::count(bare, '\n'), std::ranges::count(code, '\n'));
    ASSERT_EQ(make_code_file("a.cpp", code, nullptr).source, code);
  }
}

}  // namespace
}  // namespace speedlab::testing
