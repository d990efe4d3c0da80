#include "agreement.h"

#include "mbedtls/platform_util.h"
#include "mbedtls/sha256.h"

eccop_steps_t eccop_steps_begin(eccop_context_t *context) {
    context->stats = (eccop_stats_t){0};
    return (eccop_steps_t){*context, &context->stats};
}

eccop_status_t eccop_steps_count(eccop_steps_t *steps, eccop_status_t status) {
    steps->total->cycles += steps->step.stats.cycles;
    steps->total->setup_cycles += steps->step.stats.setup_cycles;
    return status;
}

/* Block `number` of the KDF: SHA-256(secret, number as 32 bits, info). */
static bool kdf_block(const uint8_t *secret, size_t secret_size, uint8_t number,
                      const uint8_t *info, size_t info_size, uint8_t *out) {
    const uint8_t counter[4] = {0, 0, 0, number};
    mbedtls_sha256_context hash;
    mbedtls_sha256_init(&hash);
    const bool done = mbedtls_sha256_starts(&hash, 0) == 0 &&
                      mbedtls_sha256_update(&hash, secret, secret_size) == 0 &&
                      mbedtls_sha256_update(&hash, counter, sizeof counter) == 0 &&
                      mbedtls_sha256_update(&hash, info, info_size) == 0 &&
                      mbedtls_sha256_finish(&hash, out) == 0;
    mbedtls_sha256_free(&hash);
    return done;
}

eccop_status_t eccop_agree(eccop_steps_t *steps, const uint8_t *private_key, size_t private_size,
                           const uint8_t *peer, size_t peer_size, const uint8_t *info,
                           size_t info_size, uint8_t keys[2 * ECCOP_AGREED_KEY_SIZE]) {
    uint8_t x[ECCOP_MAX_NUMBER_SIZE];
    eccop_status_t status =
        eccop_steps_count(steps, eccop_ecdh_cofactor(&steps->step, private_key, private_size, peer,
                                                     peer_size, x, sizeof x));
    for (uint8_t i = 0; i < 2 && status == ECCOP_OK; i++) {
        if (!kdf_block(x, ECCOP_SECRET_SIZE(steps->step.curve), i + 1, info, info_size,
                       keys + i * ECCOP_AGREED_KEY_SIZE)) {
            status = ECCOP_ERR_SYMMETRIC;
        }
    }
    mbedtls_platform_zeroize(x, sizeof x);
    return status;
}

eccop_status_t eccop_reject_point(eccop_status_t status, eccop_status_t rejection) {
    switch (status) {
    case ECCOP_ERR_POINT_ENCODING:
    case ECCOP_ERR_POINT_INFINITY:
    case ECCOP_ERR_POINT_RANGE:
    case ECCOP_ERR_POINT_OFF_CURVE:
    case ECCOP_ERR_POINT_SUBGROUP:
        return rejection;
    default:
        return status;
    }
}
