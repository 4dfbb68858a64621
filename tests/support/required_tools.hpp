#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

/// Ends a test that lacks a tool which can be installed, such as Clang, bubblewrap or sshd. It
/// skips, or fails where SPEEDLAB_REQUIRE_TOOLS is set, so that CI cannot pass by running less.
/// Missing hardware is a plain GTEST_SKIP.
#define SKIP_OR_FAIL(why)                                                 \
  do {                                                                    \
    if (std::getenv("SPEEDLAB_REQUIRE_TOOLS") != nullptr) {               \
      FAIL() << (why) << " SPEEDLAB_REQUIRE_TOOLS makes that a failure."; \
    }                                                                     \
    GTEST_SKIP() << (why);                                                \
  } while (false)
