// standard.usl as a game programmer would write it: the standard library's exp, and ordinary branches.
#pragma once

#include <algorithm>
#include <cmath>

namespace plain {

struct Curves {
    float line[2], square[2], logistic[2], times[4], values[4];
};

inline constexpr Curves options[8] = {
    {{0.8f, 0.1f}, {0.9f, 0.05f}, {0.4f, -6}, {0, 0.2f, 0.6f, 1}, {0.1f, 0.7f, 0.5f, 0.95f}},
    {{-0.81f, 0.95f}, {0.89f, 0.06f}, {0.425f, 7}, {0, 0.22f, 0.63f, 1}, {0.11f, 0.68f, 0.53f, 0.94f}},
    {{0.82f, 0.1f}, {0.88f, 0.07f}, {0.45f, 8}, {0, 0.24f, 0.66f, 1}, {0.12f, 0.66f, 0.56f, 0.93f}},
    {{-0.83f, 0.95f}, {0.87f, 0.08f}, {0.475f, -9}, {0, 0.26f, 0.69f, 1}, {0.13f, 0.64f, 0.59f, 0.92f}},
    {{0.84f, 0.1f}, {0.86f, 0.09f}, {0.5f, 10}, {0, 0.28f, 0.72f, 1}, {0.14f, 0.62f, 0.62f, 0.91f}},
    {{-0.85f, 0.95f}, {0.85f, 0.1f}, {0.525f, 11}, {0, 0.3f, 0.75f, 1}, {0.15f, 0.6f, 0.65f, 0.9f}},
    {{0.86f, 0.1f}, {0.84f, 0.11f}, {0.55f, -12}, {0, 0.32f, 0.78f, 1}, {0.16f, 0.58f, 0.68f, 0.89f}},
    {{-0.87f, 0.95f}, {0.83f, 0.12f}, {0.575f, 13}, {0, 0.34f, 0.81f, 1}, {0.17f, 0.56f, 0.71f, 0.88f}},
};

inline float unit(float x) { return std::min(std::max(x, 0.0f), 1.0f); }

/// A template, so that every constant is known when compiling, as if each option were written out.
template <int Option>
inline void consider(const float (&in)[8], float& best, int& winner) {
    constexpr Curves c = options[Option];
    const float a = in[Option], b = in[(Option + 1) % 8], l = in[(Option + 3) % 8], k = in[(Option + 5) % 8];
    const float keys = k < c.times[1]   ? c.values[0] + k * ((c.values[1] - c.values[0]) / c.times[1])
                       : k < c.times[2] ? c.values[1] + (k - c.times[1]) * ((c.values[2] - c.values[1]) / (c.times[2] - c.times[1]))
                                        : c.values[2] + (k - c.times[2]) * ((c.values[3] - c.values[2]) / (c.times[3] - c.times[2]));
    const float score = unit(c.line[0] * a + c.line[1]) * unit(c.square[0] * (b * b) + c.square[1]) *
                        (1.0f / (1.0f + std::exp(c.logistic[1] * (c.logistic[0] - l)))) * keys;
    if (score > best) best = score, winner = Option;
    if constexpr (Option < 7) consider<Option + 1>(in, best, winner);
}

inline int pick(const float (&inputs)[8]) {
    float in[8], best = 0.0f;
    for (int at = 0; at < 8; ++at) in[at] = unit(inputs[at]);
    int winner = 0;
    consider<0>(in, best, winner);
    return winner;
}

}  // namespace plain
