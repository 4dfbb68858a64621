#include "compute/code/cuda/ir_text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "compute/code/cuda/nvcc_spellings.hpp"

namespace speedlab::testing {
namespace {

std::string text_of_pieces(std::mt19937& random, std::span<const char* const> pieces) {
  std::string text;
  for (auto left = random() % 40; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(IrText, ReadsACallWithStructuresAndQuotedNames) {
  const ir::Instruction call(
      "  %r = call %\"struct.A<int, 2>\" @\"f, x\"(ptr byval({ i8, [2 x i32] }) align 4 %p, "
      "ptr getelementptr (i8, ptr @g, i64 4)) #3, !dbg !7, !srcloc !8");
  EXPECT_EQ(call.result, "%r");
  EXPECT_EQ(call.callee(), "@\"f, x\"");
  EXPECT_EQ(call.location, ", !dbg !7");
  ASSERT_EQ(call.arguments().size(), 2U);
  EXPECT_EQ(ir::type_at(ir::after(call.arguments()[0], "byval(")), "{ i8, [2 x i32] }");
  EXPECT_EQ(ir::pointer_in(call.arguments()[1]), "getelementptr (i8, ptr @g, i64 4)");
}

TEST(IrText, LeavesStringsAloneWhenItRenames) {
  const auto own = [](std::string_view name) { return "@own." + std::string(name); };
  EXPECT_EQ(ir::rewritten(R"(@a = [c"@b !1 #2", ptr @b] #4, !dbg !5)", own, 10),
            R"(@own.a = [c"@b !1 #2", ptr @own.b] , !dbg !15)");
  EXPECT_EQ(ir::in_one_space("load i8, ptr addrspacecast (ptr addrspace(3) @s to ptr), align 1"),
            "load i8, ptr @s, align 1");
}

TEST(IrText, AnyTextIsCutIntoPiecesOfItself) {
  constexpr std::array pieces{"  ", "%a", "@",   "\"",    "(",    ")", "[",
                              ">",  ", ", " = ", "call ", "asm ", "!"};
  std::mt19937 random(5);
  for (int round = 0; round < 5000; ++round) {
    const std::string line = text_of_pieces(random, pieces);
    for (const std::string_view item : ir::Instruction(line).arguments())
      ASSERT_NE(line.find(ir::pointer_in(item)), std::string::npos) << line;
    ASSERT_EQ(ir::rewritten(line, [](std::string_view name) { return "@" + std::string(name); }),
              line);
  }
}

TEST(NvccSpellings, ClosesUpOnlyLaunchesAndKeepsEveryLine) {
  EXPECT_EQ(respelt_for_clang("k<A<B>> << <1, n >> 2 >> > (d);", {}),
            "k<A<B>> <<< 1, n >> 2 >>>  (d);");
  const std::string other = "A operator<< <T>(B<C<D<T>> > (b)); // k << <1, 1>> >()";
  EXPECT_EQ(respelt_for_clang(other, {}), other);
  constexpr std::array pieces{"k",  "<",           "<<", ">", ">>",  "(", " ", "\n",   "/*>*/",
                              "\"", "__shared__ ", "{",  ";", "k x", "[", "]", "main", "alignas"};
  std::mt19937 random(13);
  for (int round = 0; round < 3000; ++round) {
    const std::string code = text_of_pieces(random, pieces);
    ASSERT_EQ(std::ranges::count(respelt_for_clang(code, {"k"}), '\n'),
              std::ranges::count(code, '\n'))
        << code;
  }
}

}  // namespace
}  // namespace speedlab::testing
