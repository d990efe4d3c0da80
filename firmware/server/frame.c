#include "frame.h"

#include "mbedtls/platform_util.h"

#define CRC_POLYNOMIAL 0xEDB88320u
#define FULL_BLOCK 0xFFu /* the code of 254 bytes with no zero after them */

/* Bit by bit: frames carry keys, which must not index a table. */
static uint32_t crc32(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (unsigned bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (CRC_POLYNOMIAL & (0u - (crc & 1u)));
        }
    }
    return ~crc;
}

static void append(frame_decoder_t *decoder, uint8_t byte) {
    if (decoder->size < sizeof decoder->body) {
        decoder->body[decoder->size++] = byte;
    } else {
        decoder->oversized = true;
    }
}

void frame_take(frame_decoder_t *decoder, uint8_t byte) {
    if (decoder->block_left > 0) {
        decoder->block_left--;
        append(decoder, byte);
        return;
    }
    if (decoder->owes_zero) {
        append(decoder, 0);
    }
    decoder->block_left = (uint8_t)(byte - 1u);
    decoder->owes_zero = byte != FULL_BLOCK;
}

size_t frame_check(const frame_decoder_t *decoder) {
    if (decoder->oversized || decoder->block_left > 0 || decoder->size < FRAME_CRC_SIZE) {
        return 0;
    }
    const size_t size = decoder->size - FRAME_CRC_SIZE;
    wire_reader_t trailer = {.next = decoder->body + size, .left = FRAME_CRC_SIZE};
    return wire_read_number(&trailer, FRAME_CRC_SIZE) == crc32(decoder->body, size) ? size : 0;
}

void frame_clear(frame_decoder_t *decoder) {
    mbedtls_platform_zeroize(decoder->body, decoder->size);
    decoder->size = 0;
    decoder->block_left = 0;
    decoder->owes_zero = decoder->oversized = false;
}

size_t frame_encode(uint8_t *body, size_t size, uint8_t out[FRAME_MAX_STUFFED_SIZE]) {
    wire_writer_t trailer = {body + size};
    wire_write_number(&trailer, crc32(body, size), FRAME_CRC_SIZE);

    /* The leading zero ends whatever noise came before. */
    out[0] = 0;
    size_t code = 1, end = 2;
    for (size_t i = 0; i < size + FRAME_CRC_SIZE; i++) {
        if (body[i] != 0) {
            out[end++] = body[i];
        }
        if (body[i] == 0 || end - code == FULL_BLOCK) {
            out[code] = (uint8_t)(end - code);
            code = end++;
        }
    }
    out[code] = (uint8_t)(end - code);
    out[end++] = 0;
    return end;
}
