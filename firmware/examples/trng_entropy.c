/* The library uses the hook's bytes as they are, so a DRBG conditions the TRNG's first. */
#include "trng_entropy.h"

#include "mbedtls/hmac_drbg.h"

#define SEED_SIZE 48u /* 256 bits of entropy and more, at 6 bits a byte */
#define REQUESTS_PER_SEED 1000

static int read_source(void *unused, unsigned char *out, size_t size) {
    (void)unused;
    return trng_read(out, size) ? 0 : MBEDTLS_ERR_HMAC_DRBG_ENTROPY_SOURCE_FAILED;
}

static bool seed(mbedtls_hmac_drbg_context *generator) {
    const mbedtls_md_info_t *sha256 = mbedtls_md_info_from_type(MBEDTLS_MD_SHA256);
    mbedtls_hmac_drbg_init(generator);
    mbedtls_hmac_drbg_set_entropy_len(generator, SEED_SIZE);
    mbedtls_hmac_drbg_set_reseed_interval(generator, REQUESTS_PER_SEED);
    if (mbedtls_hmac_drbg_seed(generator, sha256, read_source, NULL, NULL, 0) != 0) {
        mbedtls_hmac_drbg_free(generator);
        return false;
    }
    return true;
}

bool trng_entropy(void *context, uint8_t *out, size_t size) {
    (void)context;
    static mbedtls_hmac_drbg_context generator;
    static bool seeded;
    seeded = seeded || seed(&generator);
    return seeded && mbedtls_hmac_drbg_random(&generator, out, size) == 0;
}
