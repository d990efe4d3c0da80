/* With MBEDTLS_PSA_CRYPTO_EXTERNAL_RNG, the platform's entropy hook serves PSA too. This file holds
 * nothing else, so a linker passes it over if the application has such a function of its own. */
#include "../ecc/device.h"
#include "call.h"

#ifdef MBEDTLS_PSA_CRYPTO_EXTERNAL_RNG
psa_status_t mbedtls_psa_external_get_random(mbedtls_psa_external_random_context_t *context,
                                             uint8_t *output, size_t size, size_t *length) {
    (void)context;
    eccop_device_t *device = eccop_psa_device();
    if (!ECCOP_IS_READY(device) || eccop_device_lock(device) != ECCOP_OK) {
        return PSA_ERROR_BAD_STATE;
    }
    const eccop_platform_t *platform = device->driver.platform;
    const bool filled =
        platform->entropy != NULL && platform->entropy(platform->context, output, size);
    eccop_device_unlock(device);
    *length = filled ? size : 0;
    return filled ? PSA_SUCCESS : PSA_ERROR_INSUFFICIENT_ENTROPY;
}
#endif
