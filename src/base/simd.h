// Several numbers worked on at once, as GCC's and Clang's vector types. Each lane is rounded as a lone number
// would be, so the bits are the same whatever instructions the compiler has. Only what those types cannot say
// is written twice: for SSE2, and for any processor. SPAR_PORTABLE asks for the second, to compare the two.
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/vec.h"

#if defined(__SSE2__) && !defined(SPAR_PORTABLE)
#define LANES_SSE2
#include <emmintrin.h>
#endif

enum { LANES = 4 };

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(16))); // two, such as x and y
typedef int64_t Longs __attribute__((vector_size(16)));

static inline Floats floats_load(const float *from) {
    Floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline Ints ints_load(const void *from) {
    Ints lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void ints_store(int *to, Ints lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

static inline Doubles doubles_load(const Vec2 *from) {
    Doubles lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void doubles_store(Vec2 *to, Doubles lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

// The lanes for which a comparison holds, and zero for the others.
static inline Doubles doubles_where(Longs holds, Doubles lanes) {
    return (Doubles)(holds & (Longs)lanes);
}

// A bit for each lane of a comparison that holds.
static inline unsigned ints_mask(Ints holds) {
#ifdef LANES_SSE2
    return (unsigned)_mm_movemask_ps((__m128)holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2) | (holds[2] & 4) | (holds[3] & 8));
#endif
}

static inline unsigned longs_mask(Longs holds) {
#ifdef LANES_SSE2
    return (unsigned)_mm_movemask_pd((__m128d)holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2));
#endif
}

static inline Doubles doubles_sqrt(Doubles lanes) {
#ifdef LANES_SSE2
    return _mm_sqrt_pd(lanes);
#else
    return (Doubles){sqrt(lanes[0]), sqrt(lanes[1])};
#endif
}
