/* Importing and generating keys, and their public halves. */
#include "../ecc/edwards.h"
#include "sealed.h"

static eccop_status_t public_key_of(eccop_psa_call_t *call, const uint8_t *key, size_t length,
                                    uint8_t *out) {
    return call->montgomery != NULL
               ? eccop_xdh_public_key(&call->context, call->montgomery, key, length, out,
                                      call->public_size)
               : eccop_public_key(&call->context, key, length, out, call->public_size);
}

/* Any string is a key of either kind on a Montgomery curve. The core judges the others. */
static eccop_status_t check(eccop_psa_call_t *call, bool is_public, const uint8_t *data,
                            size_t length) {
    uint8_t unused[ECCOP_MAX_PUBLIC_KEY_SIZE];
    if (call->montgomery != NULL) {
        return call->bits <= call->context.device->driver.width ? ECCOP_OK : ECCOP_ERR_TOO_WIDE;
    }
    return is_public ? eccop_public_key_validate(&call->context, data, length, NULL, 0)
                     : public_key_of(call, data, length, unused);
}

static psa_status_t import_plain(eccop_psa_call_t *call, const psa_key_attributes_t *attributes,
                                 const uint8_t *data, size_t data_length, uint8_t *key,
                                 size_t key_size, size_t *key_length) {
    const bool is_public = PSA_KEY_TYPE_IS_PUBLIC_KEY(psa_get_key_type(attributes));
    psa_status_t status = eccop_psa_begin_import(call, attributes, data_length);
    if (status == PSA_SUCCESS) {
        status = eccop_psa_status(check(call, is_public, data, data_length));
    }
    if (status == PSA_SUCCESS) {
        status = eccop_psa_copy(data, data_length, key, key_size, key_length);
    }
    if (status == PSA_SUCCESS && call->montgomery != NULL && !is_public) {
        /* PSA exports such a key with the bits that RFC 7748 forces. */
        eccop_edwards_clamp(key, call->montgomery->bits, call->montgomery->cofactor);
    }
    return status;
}

static bool is_sealed(const psa_key_attributes_t *attributes) {
    return eccop_psa_is_sealed(psa_get_key_lifetime(attributes));
}

psa_status_t eccop_psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data,
                                  size_t data_length, uint8_t *key, size_t key_size,
                                  size_t *key_length, size_t *bits) {
    eccop_psa_call_t call;
    const psa_status_t status = (is_sealed(attributes) ? eccop_psa_sealed_import : import_plain)(
        &call, attributes, data, data_length, key, key_size, key_length);
    if (status == PSA_SUCCESS) {
        *bits = call.bits;
    }
    return status;
}

psa_status_t eccop_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key,
                                    size_t key_size, size_t *key_length) {
    eccop_psa_call_t call;
    const psa_status_t status = eccop_psa_begin(&call, attributes);
    if (status != PSA_SUCCESS) {
        return status;
    }
    if (is_sealed(attributes)) {
        return eccop_psa_sealed_generate(&call, attributes, key, key_size, key_length);
    }
    uint8_t unused[ECCOP_MAX_PUBLIC_KEY_SIZE];
    *key_length = call.size;
    return eccop_psa_status(
        call.montgomery != NULL
            ? eccop_xdh_keygen(&call.context, call.montgomery, key, key_size, unused, sizeof unused)
            : eccop_keygen(&call.context, key, key_size, unused, sizeof unused));
}

psa_status_t eccop_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key,
                                         size_t key_length, uint8_t *data, size_t data_size,
                                         size_t *data_length) {
    eccop_psa_call_t call;
    psa_status_t status = eccop_psa_begin(&call, attributes);
    if (status != PSA_SUCCESS) {
        return status;
    }
    if (data_size < call.public_size) {
        return PSA_ERROR_BUFFER_TOO_SMALL;
    }
    if (is_sealed(attributes)) {
        eccop_sealed_info_t info;
        status = eccop_psa_sealed_read(&call, key, key_length, &info);
        return status != PSA_SUCCESS ? status
                                     : eccop_psa_copy(info.public_key, info.public_size, data,
                                                      data_size, data_length);
    }
    if (PSA_KEY_TYPE_IS_KEY_PAIR(psa_get_key_type(attributes))) {
        status = eccop_psa_status(public_key_of(&call, key, key_length, data));
        *data_length = status == PSA_SUCCESS ? call.public_size : 0;
        return status;
    }
    return key_length == call.public_size
               ? eccop_psa_copy(key, key_length, data, data_size, data_length)
               : PSA_ERROR_DATA_CORRUPT; /* a key from storage has not been through import */
}
