/* The generator that clients seed, for a board without a TRNG: HMAC-DRBG with SHA-256. */
#include "eccop/server.h"
#include "mbedtls/hmac_drbg.h"
#include "state.h"

/* Other tasks draw from it through the hook, so the device's mutex guards both. */
static mbedtls_hmac_drbg_context generator;
static bool seeded;

static void hold(const server_t *server, bool held) {
    const eccop_platform_t *platform = server->context.device->driver.platform;
    if (platform->lock != NULL) {
        (held ? platform->lock : platform->unlock)(platform->context);
    }
}

static void forget(void) {
    mbedtls_hmac_drbg_free(&generator);
    seeded = false;
}

void server_forget_seed(server_t *server) {
    hold(server, true);
    forget();
    hold(server, false);
}

eccop_status_t serve_seed(server_t *server, const wire_seed_t *request) {
    const wire_bytes_t seed = request->seed;
    if (seed.size < WIRE_MIN_SEED) {
        return ECCOP_ERR_ARGUMENT;
    }
    hold(server, true);
    if (seeded) {
        seeded = mbedtls_hmac_drbg_update(&generator, seed.data, seed.size) == 0;
    } else {
        const mbedtls_md_info_t *sha256 = mbedtls_md_info_from_type(MBEDTLS_MD_SHA256);
        mbedtls_hmac_drbg_init(&generator);
        seeded = mbedtls_hmac_drbg_seed_buf(&generator, sha256, seed.data, seed.size) == 0;
    }
    const eccop_status_t status = seeded ? ECCOP_OK : ECCOP_ERR_SYMMETRIC;
    if (!seeded) {
        forget();
    }
    hold(server, false);
    return status;
}

bool eccop_server_entropy(void *context, uint8_t *out, size_t size) {
    (void)context;
    return seeded && mbedtls_hmac_drbg_random(&generator, out, size) == 0;
}
