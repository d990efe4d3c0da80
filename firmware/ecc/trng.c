/* The generator behind the TRNG, and the capture of raw blocks beside it. */
#include "eccop/trng.h"

#include "device.h"
#include "symmetric.h"

static eccop_trng_t *hooked;

/* On a copy, since a reseeding that fails wipes its state, and with it every earlier seed. */
eccop_status_t eccop_trng_mix(eccop_trng_t *trng, const uint8_t *seed, size_t size) {
    if (trng == NULL || !ECCOP_IS_READY(trng->device) || seed == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    eccop_drbg_t next = trng->drbg;
    const eccop_status_t status =
        trng->is_seeded
            ? eccop_drbg_reseed(&next, seed, size)
            : eccop_drbg_start(&next, &eccop_sha256, eccop_hasher_held(trng->device), seed, size);
    if (status == ECCOP_OK) {
        trng->drbg = next;
        trng->is_seeded = true;
        trng->draws_left = 0;
    }
    eccop_drbg_wipe(&next);
    return status;
}

static eccop_status_t take_block(eccop_trng_t *trng) {
    _Alignas(uint32_t) uint8_t block[ECCOP_TRNG_BLOCK_SIZE];
    if (trng->run.failures != 0) { /* the same setting would match, and fail, again */
        trng->run.setting = (uint16_t)(trng->run.setting + ECCOP_TRNG_STRIDE);
    }
    eccop_status_t status = eccop_trng_read(&trng->device->driver, &trng->run, block);
    if (status == ECCOP_OK) {
        status = eccop_trng_mix(trng, block, sizeof block);
    }
    if (status == ECCOP_OK) {
        trng->draws_left = ECCOP_TRNG_DRAWS;
    }
    mbedtls_platform_zeroize(block, sizeof block);
    return status;
}

eccop_status_t eccop_trng_draw(eccop_trng_t *trng, uint8_t *out, size_t size) {
    if (trng == NULL || !ECCOP_IS_READY(trng->device) || out == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    const eccop_status_t status = trng->draws_left > 0 ? ECCOP_OK : take_block(trng);
    if (status != ECCOP_OK) {
        return status;
    }
    trng->draws_left--;
    return eccop_drbg_generate(&trng->drbg, out, size);
}

void eccop_trng_wipe(eccop_trng_t *trng) {
    eccop_drbg_wipe(&trng->drbg);
    trng->is_seeded = false;
    trng->draws_left = 0;
}

void eccop_trng_use(eccop_trng_t *trng) {
    hooked = trng;
}

bool eccop_trng_entropy(void *context, uint8_t *out, size_t size) {
    (void)context;
    return eccop_trng_draw(hooked, out, size) == ECCOP_OK;
}

eccop_status_t eccop_trng_capture(eccop_device_t *device, eccop_trng_run_t *run,
                                  uint8_t block[ECCOP_TRNG_BLOCK_SIZE]) {
    eccop_status_t status = ECCOP_IS_READY(device) ? eccop_device_lock(device) : ECCOP_ERR_ARGUMENT;
    if (status == ECCOP_OK) {
        status = eccop_trng_read_raw(&device->driver, run, block);
        eccop_device_unlock(device);
    }
    return status;
}
