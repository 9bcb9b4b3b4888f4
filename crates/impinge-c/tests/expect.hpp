// Checks that count their failures and go on, for main to return.

#pragma once

#include <cmath>
#include <cstdio>
#include <cstring>
#include <impinge.hpp>

enum class Layer { Wall, Hero };

inline int failures = 0;

inline void expect(bool holds, const char *text, int line) {
    if (!holds) std::fprintf(stderr, "line %d: not true: %s (last error: %s)\n", line, text, impinge_last_error());
    failures += !holds;
}

inline bool is_near(float a, float b) { return std::abs(a - b) < 1e-2f; }

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(...) EXPECT((__VA_ARGS__) == IMPINGE_OK)
#define REFUSED(status, words, ...) \
    EXPECT((__VA_ARGS__) == IMPINGE_ERROR_##status && std::strstr(impinge_last_error(), words) != nullptr)
