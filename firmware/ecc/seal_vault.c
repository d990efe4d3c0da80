/* The device secret, the PIN, and what is derived from them. */
#include "seal_vault.h"

#include <string.h>

#include "eccop/eddsa.h"
#include "eccop/xdh.h"
#include "reveal.h"
#include "symmetric.h"

static const char DOMAIN[] = ECCOP_SEALED_PEM_LABEL;

/* Later calls rely on the result, and keys sealed under a wrong one would be lost. */
static eccop_status_t derive(eccop_device_t *device, const uint8_t *key, const eccop_bytes_t *parts,
                             size_t count, uint8_t *out) {
    const eccop_hasher_t hasher = {.device = device, .held = true, .twice = true};
    return eccop_hmac(&eccop_sha256, hasher, key, ECCOP_VAULT_KEY_SIZE, parts, count, out);
}

static eccop_status_t fetch_secret(eccop_device_t *device) {
    static const uint8_t label[] = ECCOP_LABEL(BOARD, 0);
    eccop_vault_t *vault = &device->vault;
    uint8_t secret[ECCOP_SEALED_SECRET_SIZE], name[ECCOP_SHA256_SIZE];
    eccop_status_t status = ECCOP_ERR_NO_SECRET;
    if (vault->root.secret(vault->root.context, secret, sizeof secret)) {
        const eccop_bytes_t domain = {DOMAIN, sizeof DOMAIN - 1};
        status = derive(device, secret, &domain, 1, vault->key);
    }
    mbedtls_platform_zeroize(secret, sizeof secret);
    if (status == ECCOP_OK) {
        const eccop_bytes_t message = {label, sizeof label};
        status = derive(device, vault->key, &message, 1, name);
    }
    if (status == ECCOP_OK) {
        memcpy(vault->board, name, sizeof vault->board);
        eccop_reveal_bytes(ECCOP_PUBLIC_SEALED, vault->board, sizeof vault->board);
        vault->has_secret = true;
    }
    return status;
}

eccop_status_t eccop_vault_enter(eccop_device_t *device) {
    if (device->vault.sealing == NULL) {
        return ECCOP_ERR_NO_SECRET;
    }
    eccop_status_t status = eccop_device_lock(device);
    if (status == ECCOP_OK && !device->vault.has_secret) {
        status = fetch_secret(device);
        if (status != ECCOP_OK) {
            eccop_device_unlock(device);
        }
    }
    return status;
}

eccop_status_t eccop_lock(eccop_device_t *device) {
    if (!ECCOP_IS_READY(device)) {
        return ECCOP_ERR_ARGUMENT;
    }
    const eccop_status_t status = eccop_device_lock(device);
    if (status == ECCOP_OK) {
        device->vault.unlocked = false;
        mbedtls_platform_zeroize(device->vault.pin_key, sizeof device->vault.pin_key);
        eccop_device_unlock(device);
    }
    return status;
}

eccop_status_t eccop_unlock(eccop_device_t *device, const uint8_t *pin, size_t size) {
    static const uint8_t label[] = ECCOP_LABEL(PIN, 0);
    eccop_status_t status = eccop_lock(device);
    if (status != ECCOP_OK) {
        return status;
    }
    if (pin == NULL || size == 0 || size > ECCOP_SEALED_MAX_PIN) {
        return ECCOP_ERR_ARGUMENT;
    }
    eccop_vault_t *vault = &device->vault;
    if (vault->sealing == NULL) {
        return ECCOP_ERR_NO_SECRET;
    }
    /* Before the PIN is touched: a wait after the answer could be cut short by a reset. */
    vault->root.sleep(vault->root.context, vault->root.pin_wait_ms);
    status = eccop_vault_enter(device);
    if (status == ECCOP_OK) {
        const eccop_bytes_t message[] = {{label, sizeof label}, {pin, size}};
        status = derive(device, vault->key, message, 2, vault->pin_key);
        vault->unlocked = status == ECCOP_OK;
        eccop_device_unlock(device);
    }
    return status;
}

eccop_key_sizes_t eccop_key_sizes(eccop_kind_t kind, const eccop_curve_t *curve) {
    static const eccop_key_sizes_t fixed[] = {
        [ECCOP_KIND_WITNESS] = {ECCOP_SEALED_WITNESS_SIZE, 0},
        [ECCOP_KIND_X25519] = {ECCOP_X25519_SIZE, ECCOP_X25519_SIZE},
        [ECCOP_KIND_X448] = {ECCOP_X448_SIZE, ECCOP_X448_SIZE},
        [ECCOP_KIND_ED25519] = {ECCOP_ED25519_KEY_SIZE, ECCOP_ED25519_KEY_SIZE},
        [ECCOP_KIND_ED448] = {ECCOP_ED448_KEY_SIZE, ECCOP_ED448_KEY_SIZE},
    };
    if (kind != ECCOP_KIND_WEIERSTRASS) {
        return (unsigned)kind < ECCOP_COUNT(fixed) ? fixed[kind] : (eccop_key_sizes_t){0};
    }
    if (!ECCOP_IS_WHOLE(curve) || curve->field_size > ECCOP_MAX_NUMBER_SIZE ||
        curve->order_size > ECCOP_MAX_NUMBER_SIZE) {
        return (eccop_key_sizes_t){0};
    }
    return (eccop_key_sizes_t){ECCOP_PRIVATE_KEY_SIZE(curve), ECCOP_PUBLIC_KEY_SIZE(curve)};
}

/* Each part costs about 100 instructions, and a named curve's numbers lie in a row. So one that
 * follows the last part in memory joins it. */
static inline eccop_bytes_t *append(eccop_bytes_t *last, const uint8_t *number, size_t size) {
    if ((const uint8_t *)last->data + last->size == number) {
        last->size += size;
        return last;
    }
    last[1] = (eccop_bytes_t){number, size};
    return &last[1];
}

eccop_status_t eccop_vault_bind(eccop_device_t *device, const uint8_t *key,
                                const eccop_labelled_t *secret, size_t secret_size,
                                const eccop_bytes_t *front, const eccop_curve_t *curve, void *out) {
    eccop_bytes_t message[9], *last = message;
    *last = (eccop_bytes_t){secret, sizeof secret->label + secret_size};
    *++last = *front;
    if (((const eccop_sealed_header_t *)front->data)->kind == ECCOP_KIND_WEIERSTRASS) {
        const size_t size = curve->field_size;
        *++last = (eccop_bytes_t){curve->p, size};
        last = append(last, curve->a, size);
        last = append(last, curve->b, size);
        last = append(last, curve->gx, size);
        last = append(last, curve->gy, size);
        last = append(last, curve->n, curve->order_size);
        last = append(last, curve->h, curve->cofactor_size);
    }
    return eccop_vault_hmac(device, key, message, (size_t)(last - message) + 1, out);
}
