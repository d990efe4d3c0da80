/* Exits with the line of the first check of the arena that fails. */
#include <stdint.h>
#include <string.h>

#include "arena.h"
#include "board.h"

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        return __LINE__;                                                                           \
    }

int board_main(void) {
    static const uint8_t zeros[ARENA_BLOCK_SIZE];
    CHECK(arena_calloc(1, ARENA_BLOCK_SIZE + 1) == NULL)
    CHECK(arena_calloc(SIZE_MAX / 2 + 1, 2) == NULL)

    void *blocks[ARENA_BLOCKS];
    for (size_t i = 0; i < ARENA_BLOCKS; i++) {
        blocks[i] = arena_calloc(2, ARENA_BLOCK_SIZE / 2);
        CHECK(blocks[i] != NULL && memcmp(blocks[i], zeros, sizeof zeros) == 0)
        memset(blocks[i], 0xFF, ARENA_BLOCK_SIZE);
    }
    CHECK(arena_calloc(1, 1) == NULL)

    arena_free(NULL);
    arena_free(blocks[3]);
    CHECK(memcmp(blocks[3], zeros, sizeof zeros) == 0)
    CHECK(arena_calloc(1, 1) == blocks[3])
    return 0;
}
