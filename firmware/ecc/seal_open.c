/* Opening a sealed key for one call. */
#include <stddef.h>
#include <string.h>

#include "reveal.h"
#include "seal_vault.h"
#include "symmetric.h"

static bool has_magic(const uint8_t *sealed, size_t size) {
    if (sealed == NULL || size < ECCOP_SEALED_HEADER_SIZE) {
        return false;
    }
    eccop_reveal_bytes(ECCOP_PUBLIC_SEALED, sealed, ECCOP_SEALED_HEADER_SIZE);
    return memcmp(sealed, ECCOP_SEALED_MAGIC, sizeof ECCOP_SEALED_MAGIC - 1) == 0;
}

eccop_status_t eccop_sealed_parse(const uint8_t *sealed, size_t size, eccop_sealed_info_t *info) {
    if (sealed == NULL || info == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    if (!has_magic(sealed, size)) {
        return ECCOP_ERR_SEALED_CHANGED;
    }
    const eccop_sealed_header_t *header = (const eccop_sealed_header_t *)sealed;
    if (header->version != ECCOP_SEALED_VERSION) {
        return ECCOP_ERR_SEALED_VERSION;
    }
    const size_t public_size = (size_t)header->public_size[0] << 8 | header->public_size[1];
    if (size != ECCOP_SEALED_SIZE(header->private_size, public_size) ||
        header->kind > ECCOP_KIND_ED448 || header->lowest > ECCOP_PROTECTION_HIGH ||
        header->with_pin > 1) {
        return ECCOP_ERR_SEALED_CHANGED;
    }
    *info = (eccop_sealed_info_t){
        {(eccop_kind_t)header->kind, header->uses, (eccop_protection_t)header->lowest,
         header->with_pin},
        &sealed[ECCOP_SEALED_HEADER_SIZE],
        public_size,
    };
    return ECCOP_OK;
}

static bool starts_with_tag(const uint32_t *words, const eccop_iv_t *iv) {
    _Static_assert(ECCOP_COUNT(iv->tag) == 4, "every word is compared");
    const uint32_t difference = (words[0] ^ iv->tag[0]) | (words[1] ^ iv->tag[1]) |
                                (words[2] ^ iv->tag[2]) | (words[3] ^ iv->tag[3]);
    return eccop_reveal(ECCOP_PUBLIC_MATCH, difference == 0);
}

/* Why a key does not open. */
static eccop_status_t refusal(const eccop_vault_t *vault, const eccop_sealed_header_t *header) {
    if (memcmp(header->board, vault->board, sizeof header->board) != 0) {
        return ECCOP_ERR_SEALED_BOARD;
    }
    if (header->with_pin) {
        return vault->unlocked ? ECCOP_ERR_PIN : ECCOP_ERR_LOCKED;
    }
    return ECCOP_ERR_SEALED_CHANGED;
}

/* The tag is of the plain key, so the key is decrypted first, and used only if the tag is right. */
static eccop_status_t decrypt(eccop_device_t *device, const eccop_curve_t *curve,
                              eccop_opened_t *opened, const uint8_t *sealed,
                              const eccop_sealed_info_t *info) {
    const eccop_sealed_header_t *header = (const eccop_sealed_header_t *)sealed;
    const uint8_t *key = eccop_vault_key(&device->vault, info->policy.with_pin);
    if (key == NULL) {
        return refusal(&device->vault, header);
    }
    const eccop_bytes_t front = {sealed, ECCOP_SEALED_HEADER_SIZE + info->public_size};
    eccop_iv_t iv;
    memcpy(iv.tag, &sealed[front.size], sizeof iv.tag);
    eccop_status_t status = eccop_vault_cipher(
        device, key, &iv, &sealed[front.size + sizeof iv.tag], opened->key.bytes, opened->size);
    if (status == ECCOP_OK) {
        status =
            eccop_vault_tag(device, key, &opened->key, opened->size, &front, curve, opened->masks);
    }
    if (status == ECCOP_OK && !starts_with_tag(opened->masks, &iv)) {
        status = refusal(&device->vault, header);
    }
    return status;
}

/* `opened` needs closing whatever the outcome. */
static eccop_status_t open_key(eccop_device_t *device, const eccop_curve_t *curve,
                               eccop_opened_t *opened, const uint8_t *sealed,
                               const eccop_sealed_info_t *info) {
    const eccop_key_sizes_t sizes = eccop_key_sizes(info->policy.kind, curve);
    opened->size = sizes.private_size;
    if (sizes.private_size == 0) {
        return ECCOP_ERR_ARGUMENT;
    }
    if (sizes.private_size != ((const eccop_sealed_header_t *)sealed)->private_size ||
        sizes.public_size != info->public_size) {
        return ECCOP_ERR_SEALED_CHANGED;
    }
    eccop_status_t status = eccop_vault_enter(device);
    if (status == ECCOP_OK) {
        status = decrypt(device, curve, opened, sealed, info);
        eccop_device_unlock(device);
    }
    return status;
}

static void close_key(eccop_opened_t *opened) {
    mbedtls_platform_zeroize(opened, offsetof(eccop_opened_t, key.bytes) +
                                         ECCOP_WHOLE_BLOCKS(opened->size));
}

static bool is_below(eccop_protection_t level, eccop_protection_t lowest) {
    return level != lowest && level != ECCOP_PROTECTION_HIGH && lowest != ECCOP_PROTECTION_NONE;
}

static void take(eccop_op_t *op, eccop_opened_t *opened, const eccop_request_t *request,
                 const uint8_t **key, size_t *size) {
    /* The size tells first, so that a plain key's bytes steer nothing, and may be any. */
    const eccop_kind_t kind = (eccop_kind_t)request->kind;
    if (*size <= eccop_key_sizes(kind, op->curve).private_size + ECCOP_SEALED_HEADER_SIZE ||
        !has_magic(*key, *size)) {
        return;
    }
    eccop_sealed_info_t info;
    op->status = eccop_sealed_parse(*key, *size, &info);
    if (!eccop_op_ok(op) || info.policy.kind != kind) {
        eccop_op_note(op, ECCOP_ERR_SEALED_CHANGED);
        return;
    }
    op->opened = opened;
    op->status = open_key(op->device, op->curve, opened, *key, &info);
    eccop_op_require(op, (request->use & ~info.policy.uses) == 0, ECCOP_ERR_SEALED_USE);
    eccop_op_require(op, !is_below(op->masking, info.policy.lowest), ECCOP_ERR_SEALED_LEVEL);
    /* A client can make any nonce repeat, and a faulty signature would then reveal the key. */
    op->twice |= (request->use & (ECCOP_USE_SIGN | ECCOP_USE_HANDSHAKE)) != 0;
    opened->request = *request;
    *key = opened->key.bytes;
    *size = opened->size;
}

static void mix(eccop_op_t *op, uint8_t *drawn, size_t size) {
    eccop_opened_t *opened = op->opened;
    const eccop_request_t *request = &opened->request;
    for (size_t at = 0; at < size && eccop_op_ok(op); at += sizeof opened->masks) {
        const size_t part = size - at < sizeof opened->masks ? size - at : sizeof opened->masks;
        const uint8_t label[] = ECCOP_LABEL(MASK, part);
        const uint8_t call[4] = {request->use, (uint8_t)op->masking};
        const eccop_bytes_t message[] = {
            {label, sizeof label}, {opened->masks, sizeof opened->masks},
            {call, sizeof call},   {request->options, sizeof request->options},
            {&drawn[at], part},    request->data,
        };
        op->status = eccop_vault_hmac(op->device, op->device->vault.key, message,
                                      ECCOP_COUNT(message), opened->masks);
        memcpy(&drawn[at], opened->masks, part);
    }
}

eccop_status_t eccop_sealed_init(eccop_device_t *device, const eccop_root_t *root) {
    static const struct eccop_sealing sealing = {take, mix, close_key};
    if (!ECCOP_IS_READY(device) || root == NULL || root->secret == NULL || root->sleep == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    eccop_vault_t *vault = &device->vault;
    mbedtls_platform_zeroize(vault, sizeof *vault);
    vault->sealing = &sealing;
    vault->root = *root;
    if (root->pin_wait_ms == 0) {
        vault->root.pin_wait_ms = ECCOP_SEALED_PIN_WAIT_MS;
    }
    return ECCOP_OK;
}

eccop_status_t eccop_sealed_check(eccop_context_t *context, const uint8_t *sealed, size_t size) {
    if (context == NULL || context->device == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    context->stats = (eccop_stats_t){0};
    eccop_sealed_info_t info;
    eccop_status_t status = eccop_sealed_parse(sealed, size, &info);
    if (status == ECCOP_OK) {
        eccop_opened_t opened;
        status = open_key(context->device, context->curve, &opened, sealed, &info);
        close_key(&opened);
    }
    return status;
}
