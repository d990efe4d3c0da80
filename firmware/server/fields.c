#include "fields.h"

#define LENGTH_SIZE 2u

static wire_bytes_t take(wire_reader_t *in, size_t size) {
    if (size > in->left) {
        in->failed = true;
        size = 0;
    }
    const wire_bytes_t bytes = {in->next, size};
    in->next += size;
    in->left -= size;
    return bytes;
}

uint32_t wire_read_number(wire_reader_t *in, size_t size) {
    const wire_bytes_t bytes = take(in, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        number = number << 8 | bytes.data[i];
    }
    return number;
}

uint8_t wire_read_enum(wire_reader_t *in, uint8_t lowest, uint8_t highest) {
    const uint8_t value = (uint8_t)wire_read_number(in, 1);
    if (value < lowest || value > highest) {
        in->failed = true;
        return 0;
    }
    return value;
}

wire_bytes_t wire_read_bytes(wire_reader_t *in) {
    return take(in, wire_read_number(in, LENGTH_SIZE));
}

bool wire_read_all(const wire_reader_t *in) {
    return !in->failed && in->left == 0;
}

void wire_write_number(wire_writer_t *out, uint32_t number, size_t size) {
    while (size-- > 0) {
        *out->next++ = (uint8_t)(number >> 8 * size);
    }
}

uint8_t *wire_reserve(wire_writer_t *out, size_t size) {
    wire_write_number(out, (uint32_t)size, LENGTH_SIZE);
    uint8_t *place = out->next;
    out->next += size;
    return place;
}
