/* Reads and writes the fields of a frame: big-endian numbers, and bytes behind a 16-bit length. */
#ifndef ECCOP_SERVER_FIELDS_H
#define ECCOP_SERVER_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} wire_bytes_t;

/* A read past the end, or of an undefined enumeration value, gives zeros and sets `failed`. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool failed;
} wire_reader_t;

/* The writer has no bound of its own: each handler's reply fits WIRE_MAX_PAYLOAD by its sizes. */
typedef struct {
    uint8_t *next;
} wire_writer_t;

uint32_t wire_read_number(wire_reader_t *in, size_t size);
uint8_t wire_read_enum(wire_reader_t *in, uint8_t lowest, uint8_t highest);
wire_bytes_t wire_read_bytes(wire_reader_t *in);

/* Whether every read succeeded and nothing is left. */
bool wire_read_all(const wire_reader_t *in);

void wire_write_number(wire_writer_t *out, uint32_t number, size_t size);

/* Writes a field's length, and returns the place for its bytes. */
uint8_t *wire_reserve(wire_writer_t *out, size_t size);

#endif
