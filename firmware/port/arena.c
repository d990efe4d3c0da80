#include "arena.h"

#include <stdbool.h>
#include <stdint.h>

#include "mbedtls/platform_util.h"
#ifdef __MICROBLAZE__
#include "microblaze/interrupt_mask.h"
#endif

/* Blocks of one size cannot fragment. A free block holds zeros. */
typedef union {
    uint8_t bytes[ARENA_BLOCK_SIZE];
    uint64_t alignment;
} block_t;

static block_t blocks[ARENA_BLOCKS];
static volatile bool taken[ARENA_BLOCKS];

/* Marks a block as taken, and returns whether it already was. */
static bool test_and_take(size_t index) {
#ifdef __MICROBLAZE__
    const bool was_enabled = mask_interrupts();
    const bool was_taken = taken[index];
    taken[index] = true;
    if (was_enabled) {
        unmask_interrupts();
    }
    return was_taken;
#else
    return __atomic_exchange_n(&taken[index], true, __ATOMIC_SEQ_CST);
#endif
}

void *arena_calloc(size_t count, size_t size) {
    if (count > ARENA_BLOCK_SIZE || size > ARENA_BLOCK_SIZE || count * size > ARENA_BLOCK_SIZE) {
        return NULL;
    }
    for (size_t index = 0; index < ARENA_BLOCKS; index++) {
        if (!test_and_take(index)) {
            return &blocks[index];
        }
    }
    return NULL;
}

void arena_free(void *memory) {
    block_t *block = memory;
    if (block != NULL) {
        mbedtls_platform_zeroize(block, sizeof *block);
        taken[block - blocks] = false;
    }
}
