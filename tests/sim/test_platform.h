/* The board's platform with repeatable "entropy", for tests only. */
#ifndef TEST_PLATFORM_H
#define TEST_PLATFORM_H

#include "board.h"

/* Marsaglia's 32-bit xorshift. */
static inline bool test_entropy(void *context, uint8_t *out, size_t size) {
    static uint32_t state = 1;
    (void)context;
    for (size_t i = 0; i < size; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        out[i] = (uint8_t)(state >> 24);
    }
    return true;
}

static inline eccop_platform_t test_platform(void) {
    eccop_platform_t platform = board_platform();
    platform.entropy = test_entropy;
    return platform;
}

#endif
