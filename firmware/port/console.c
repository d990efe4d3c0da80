/* The calls of board.h that are the same on every board. printf would bring in malloc. */
#include <string.h>

#include "board.h"

bool board_receive_all(uint8_t *bytes, size_t size) {
    for (size_t filled = 0; filled < size;) {
        const size_t count = board_receive(bytes + filled, size - filled);
        if (count == 0) {
            return false;
        }
        filled += count;
    }
    return true;
}

void board_print(const char *text) {
    board_send((const uint8_t *)text, strlen(text));
}

void board_print_character(int character) {
    const uint8_t byte = (uint8_t)character;
    board_send(&byte, 1);
}

void board_print_number(uint32_t number) {
    if (number >= 10) {
        board_print_number(number / 10);
    }
    board_print_character('0' + (int)(number % 10));
}
