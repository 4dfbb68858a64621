// Programs as people write them: several files, arguments, input, and verdicts of their own.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

class WholeProgram : public WithChecker {
 protected:
  static ::testing::AssertionResult is_refused(const Checked& checked, const std::string& words) {
    return ::testing::AssertionResult(checked.status == 2 && checked.json["findings"].empty() &&
                                      checked.json["status"] == "unavailable" &&
                                      contains(checked.json["reason"].get<std::string>(), words))
           << checked.json.dump();
  }

  [[nodiscard]] Outcome check_in_words(const std::string& arguments,
                                       const std::string& setup = "") const {
    return cli("check " + arguments, shared_cache(setup));
  }
};

TEST_F(WholeProgram, IsSeveralFilesWithHeadersFromElsewhere) {
  folder.write("common/inc/count.inc", "#define COUNT 32\n");
  folder.write("week/main.cpp", "#include <count.inc>\nvoid run(int);\nint main() { run(COUNT); }");
  folder.write("week/body.cu", "__global__ void add(int* sum) {\n*sum += 1; }");
  folder.write("week/run.cu",
               "#include \"body.cu\"\nvoid run(int n) { int* sum; cudaMalloc(&sum, 4);\n"
               "cudaMemset(sum, 0, 4); add<<<1, n>>>(sum); cudaDeviceSynchronize(); }");
  folder.write("week/Makefile", "");
  const Checked checked = check("week/* --flags=-Icommon/inc");
  EXPECT_TRUE(checked.finds("race", 2));
  EXPECT_EQ(checked.json["file"], "main.cpp");
  EXPECT_EQ(checked.json["findings"][0]["file"], "week/body.cu");
  EXPECT_EQ(checked.json["watched"]["launches"], 1);

  folder.write("week/other.cu", "int main() {}");
  EXPECT_TRUE(contains(check_in_words("week/*").err, "each have a main"));
  EXPECT_TRUE(is_refused(check("week/other.cu"), "launched no kernel"));
}

TEST_F(WholeProgram, ReadsCopiesOfItsFilesAndNoOthers) {
  folder.write("course/week/sum.c", R"(#include <stdio.h>
int number_in(const char* path) {
  int number = 0;
  FILE* file = fopen(path, "r");
  if (file) fscanf(file, "%d", &number);
  return number;
}
int main(int argc, char** argv) {
  char path[40];
  int typed = 0;
  scanf("%d", &typed);
  sprintf(path, "%s/%d.txt", "parts", 1);
  printf("read %d %d %d %d %d", typed, number_in(path), number_in("../data/a.txt"),
         number_in(argv[1]), number_in(argv[2]));
  sprintf(path, "../%s", "private.txt");
  printf(" and %d %d\n", number_in(path), number_in("link.txt"));
  for (int at = 1; at < argc; ++at) fputs("0", fopen(argv[at], "w"));
  fputs("0", fopen("../data/a.txt", "w"));
  fputs("0", fopen("new.txt", "w"));
})");
  folder.write("typed.txt", "1");
  folder.write("course/week/parts/1.txt", "2");
  folder.write("course/data/a.txt", "3");
  folder.write("in/b.txt", "4");
  folder.write("far/c.txt", "5");
  folder.write("course/private.txt", "6");
  std::filesystem::create_symlink("../private.txt", folder.path() / "course/week/link.txt");
  const std::string command =
      "course/week/sum.c --input typed.txt -- in/b.txt $PWD/far/c.txt in/out.txt";
  for (const char* setup : {"", without_sandbox}) {
    const Outcome outcome = check_in_words(command, setup);
    EXPECT_TRUE(contains(outcome.out, "read 1 2 3 4 5 and 0 0")) << outcome.err;
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(folder.read("course/data/a.txt") + folder.read("in/b.txt") + folder.read("far/c.txt"),
              "345");
    EXPECT_FALSE(exists(folder.path() / "in/out.txt"));
    EXPECT_FALSE(exists(folder.path() / "course/week/new.txt"));
  }
  folder.write("course/week/parts/1.txt", "7");
  EXPECT_TRUE(contains(check_in_words(command).out, "read 1 7 3"));
  EXPECT_TRUE(is_refused(check("course/week/sum.c"), "--input"));
  EXPECT_TRUE(contains(check_in_words("course/week/sum.c --input typed.txt --json typed.txt").err,
                       "would replace it"));
}

TEST_F(WholeProgram, IsNotBlamedForAMissingArgumentOrFile) {
  folder.write("first.c",
               "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n"
               "int n, v[4] = {0}; fscanf(fopen(argv[1], \"r\"), \"%d\", &n);\n"
               "printf(\"%d\", v[n]); system(\"pause\"); getchar(); }");
  folder.write("three.txt", "3");
  folder.write("four.txt", "4");
  const auto with = [&](const std::string& argument) {
    const Outcome outcome = check_in_words("first.c --json - -- " + argument);
    return Checked{outcome.status, outcome.json()};
  };
  EXPECT_TRUE(is_refused(with(""), "--size"));
  EXPECT_TRUE(is_refused(with("five.txt"), "five.txt"));
  EXPECT_TRUE(with("three.txt").is_clean());
  EXPECT_TRUE(with("four.txt").finds("bounds", 5));
}

TEST_F(WholeProgram, EndsInItsOwnWords) {
  folder.write("ends.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  const int way = atoi(argv[1]);
  static char row[1 << 16] = {[0 ... (1 << 16) - 2] = '7'};
  for (int line = 0; way == 5 && line < 400; ++line) puts(row);
  if (way == 3) *(char*)malloc(1L << 39) = 1;
  while (way == 4) {}
  puts(way == 5 ? "0 errors: PASSED" : "FAILED");
  if (way < 5) exit(way == 1 ? 0 : 2);
  return 1;
})");
  const Outcome long_one = check_in_words("ends.c --size 5");
  EXPECT_EQ(long_one.status, 0);
  EXPECT_TRUE(contains(long_one.out, "PASSED"));
  const Checked doubted = check("ends.c --size 1");
  EXPECT_EQ(doubted.status, 2);
  EXPECT_EQ(doubted.json["findings"][0]["severity"], "warning");
  EXPECT_EQ(doubted.json["unchecked"], Json::array({"answer"}));
  EXPECT_TRUE(check("ends.c --size 2").finds("wrong", 3, "status 2"));
  EXPECT_TRUE(is_refused(check("ends.c --size 3"), "more memory"));
  folder.write("huge.cpp", "int main() { return *new char[1L << 45](); }");
  EXPECT_TRUE(is_refused(check("huge.cpp"), "more memory"));
  EXPECT_EQ(check("ends.c --size 4 --time-limit 0.2").json["status"], "stopped");
}

}  // namespace
}  // namespace speedlab::testing
