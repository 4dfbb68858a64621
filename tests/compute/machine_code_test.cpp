// Reading objdump's listings and the compilers' remarks on loops.
#include "compute/diagnosis/machine_code.hpp"

#include <gmock/gmock.h>

#include <random>

#include "compute/diagnosis/hot_loops.hpp"

namespace speedlab::testing {
namespace {

/// The inner loop has a rare branch that lies behind the function's end, and jumps back into it.
constexpr std::string_view nested_listing = R"(
0000000000401000 <solve(int*, int)>:
  401000:	xor    ecx,ecx
  401002:	xor    eax,eax
  401004:	movdqu xmm0,XMMWORD PTR [rdi+rax*1]
  401009:	je     401030 <solve(int*, int)+0x30>
  40100b:	add    rax,0x10
  40100f:	jne    401004 <solve(int*, int)+0x4>
  401011:	call   400500 <GOMP_barrier@plt>
  401016:	jne    401002 <solve(int*, int)+0x2>
  401018:	ret
  401030:	lock add DWORD PTR [rip+0x20],0x1        # 404000 <total>
  401038:	jmp    40100b <solve(int*, int)+0xb>
)";

constexpr std::string_view remarks_of_gcc =
    "own/_code.cpp:6:15: optimized: loop vectorized using 16 byte vectors\n"
    "own/_code.cpp:10:15: missed: couldn't vectorize loop\n"
    "own/_code.cpp:11:13: missed: not vectorized, possible dependence between data-refs *_4 and "
    "*_7\n"
    "own/_code.cpp:14:11: missed: statement clobbers memory: _10 = ext (i_15);\n";

MachineInstruction spelled(const char* text) { return {0, text}; }

TEST(MachineCode, FindsNestedLoopsWhereverTheirPartsLie) {
  MachineCode code(nested_listing);
  code.find_loops(0);
  ASSERT_EQ(code.loops.size(), 2U);
  EXPECT_FALSE(code.loops[0].is_innermost);
  EXPECT_THAT(code.loops[0].members, ::testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 9, 10));
  EXPECT_THAT(code.loops[1].members, ::testing::ElementsAre(2, 3, 4, 5, 9, 10));
  EXPECT_EQ(code.instructions[code.find(0x401015)].callee(), "GOMP_barrier");
  EXPECT_EQ(code.instructions[9].text, "lock add DWORD PTR [rip+0x20],0x1");
}

TEST(MachineCode, TellsVectorsFromScalarsInVectorRegisters) {
  EXPECT_EQ(spelled("vpmulld zmm0,zmm1,ZMMWORD PTR [rax]").vector_bits(), 512);
  EXPECT_EQ(spelled("vaddps ymm0,ymm1,ymm2").vector_bits(), 256);
  EXPECT_EQ(spelled("fmla v0.4s, v1.4s, v2.4s").vector_bits(), 128);
  for (const char* scalar : {"movaps xmm1,xmm0", "pxor xmm0,xmm0", "addss xmm0,xmm1", "push rbx"})
    EXPECT_EQ(spelled(scalar).vector_bits(), 0) << scalar;
}

TEST(MachineCode, TellsStoresAndAtomics) {
  EXPECT_TRUE(spelled("add QWORD PTR [rdx],rax").stores());
  EXPECT_FALSE(spelled("add rax,QWORD PTR [rdx]").stores());
  EXPECT_FALSE(spelled("cmp DWORD PTR [rdx],0x1").stores());
  EXPECT_TRUE(spelled("lock cmpxchg DWORD PTR [rdx],ecx").is_atomic());
  EXPECT_FALSE(spelled("xchg ax,ax").is_atomic());
}

TEST(LoopRemarks, GccGivesTheLoopAndThenItsReason) {
  const std::vector<LoopRemark> remarks = read_loop_remarks(remarks_of_gcc);
  ASSERT_EQ(remarks.size(), 2U);
  EXPECT_TRUE(remarks[0].is_vectorised);
  EXPECT_EQ(remarks[1].loop.line, 10);
  EXPECT_EQ(remarks[1].statement.line, 11);
  EXPECT_THAT(remarks[1].obstacle->advice, ::testing::HasSubstr("__restrict"));
}

TEST(LoopRemarks, ClangGivesTheReasonAndThenItsLoop) {
  const std::vector<LoopRemark> remarks = read_loop_remarks(
      "/usr/include/c++/12/cmath:464:12: remark: loop not vectorized: library call cannot be "
      "vectorized. Try compiling with -fno-math-errno [-Rpass-analysis=loop-vectorize]\n"
      "./own/_code.cpp:26:2: remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n");
  ASSERT_EQ(remarks.size(), 1U);
  EXPECT_EQ(remarks[0].loop.line, 26);
  EXPECT_STREQ(remarks[0].obstacle->flag, "-fno-math-errno");
}

TEST(MachineCode, DamagedListingsGiveOnlyLoopsOfTheirOwnInstructions) {
  std::mt19937 random(24);
  for (int round = 0; round < 500; ++round) {
    std::string text = std::string(nested_listing) + std::string(remarks_of_gcc);
    for (int damage = 0; damage < 6; ++damage)
      text[random() % text.size()] = text[random() % text.size()];
    MachineCode code(text);
    for (int function = 0; function < std::ssize(code.functions); ++function)
      code.find_loops(function);
    for (const MachineLoop& loop : code.loops)
      ASSERT_LT(loop.members.back(), std::ssize(code.instructions)) << text;
    ASSERT_LE(read_loop_remarks(text).size(), 2U) << text;
  }
}

}  // namespace
}  // namespace speedlab::testing
