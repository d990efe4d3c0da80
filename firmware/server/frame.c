/* Frames carry keys, so neither their bytes nor the places of their zeros steer this code. */
#include "frame.h"

#include "../ecc/reveal.h"
#include "mbedtls/platform_util.h"

#define CRC_POLYNOMIAL 0xEDB88320u
#define FULL_BLOCK 0xFFu /* the code of 254 bytes with no zero after them */

/* By arithmetic: a MicroBlaze has no conditional move, so a comparison may become a branch. */
static uint8_t ones_if_zero(uint8_t byte) {
    return (uint8_t)((byte - 1u) >> 8);
}

static uint8_t choose(uint8_t mask, uint8_t if_ones, uint8_t if_zeros) {
    return (uint8_t)((mask & if_ones) | (~mask & if_zeros));
}

/* Bit by bit, since a table would take its index from the bytes. */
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
    /* A code byte gives the zero that the block before it owes, if it owes one. */
    const uint8_t is_code = ones_if_zero(decoder->block_left);
    if (eccop_reveal(ECCOP_PUBLIC_FRAME_LENGTH, choose(is_code, decoder->owes_zero, 1) & 1u)) {
        append(decoder, choose(is_code, 0, byte));
    }
    const uint8_t is_short = (uint8_t)~ones_if_zero(byte ^ FULL_BLOCK);
    decoder->owes_zero = choose(is_code, is_short, decoder->owes_zero);
    decoder->block_left = (uint8_t)(choose(is_code, byte, decoder->block_left) - 1u);
}

size_t frame_check(const frame_decoder_t *decoder) {
    if (decoder->oversized || decoder->size < FRAME_CRC_SIZE) {
        return 0;
    }
    const size_t size = decoder->size - FRAME_CRC_SIZE;
    wire_reader_t trailer = {.next = decoder->body + size, .left = FRAME_CRC_SIZE};
    const uint32_t damage = wire_read_number(&trailer, FRAME_CRC_SIZE) ^ crc32(decoder->body, size);
    return eccop_reveal(ECCOP_PUBLIC_FRAME_SOUND, (damage | decoder->block_left) == 0) ? size : 0;
}

void frame_clear(frame_decoder_t *decoder) {
    mbedtls_platform_zeroize(decoder->body, decoder->size);
    decoder->size = 0;
    decoder->block_left = decoder->owes_zero = 0;
    decoder->oversized = false;
}

size_t frame_encode(uint8_t *body, size_t size, uint8_t out[FRAME_MAX_STUFFED_SIZE]) {
    wire_writer_t trailer = {body + size};
    wire_write_number(&trailer, crc32(body, size), FRAME_CRC_SIZE);

    /* The first zero ends whatever noise came before. Each later one is a code byte's place. */
    out[0] = out[1] = 0;
    size_t end = 2;
    uint8_t run = 0;
    for (size_t i = 0; i < size + FRAME_CRC_SIZE; i++) {
        out[end++] = body[i];
        run = choose(ones_if_zero(body[i]), 0, run + 1u);
        if (eccop_reveal(ECCOP_PUBLIC_FRAME_LENGTH, run == FULL_BLOCK - 1u)) {
            out[end++] = run = 0;
        }
    }
    /* A code is the distance to the next place, so they are filled in from the end. */
    out[end] = 0;
    uint8_t distance = 1;
    for (size_t i = end - 1; i > 0; i--) {
        const uint8_t is_code = ones_if_zero(out[i]);
        out[i] = choose(is_code, distance, out[i]);
        distance = (uint8_t)(choose(is_code, 0, distance) + 1u);
    }
    return end + 1;
}
