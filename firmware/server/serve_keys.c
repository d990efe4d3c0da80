/* Keys, ECDSA and ECDH on the selected curve. */
#include "state.h"

_Static_assert(WIRE_HASH_SHA1 == ECCOP_HASH_SHA1 && WIRE_HASH_SHA224 == ECCOP_HASH_SHA224 &&
                   WIRE_HASH_SHA256 == ECCOP_HASH_SHA256 && WIRE_HASH_SHA384 == ECCOP_HASH_SHA384 &&
                   WIRE_HASH_SHA512 == ECCOP_HASH_SHA512 &&
                   WIRE_NONCE_HEDGED == ECCOP_NONCE_HEDGED &&
                   WIRE_NONCE_DETERMINISTIC == ECCOP_NONCE_DETERMINISTIC,
               "the wire's hashes and nonces are the library's");

eccop_status_t serve_keygen(server_t *server, wire_writer_t *reply) {
    const size_t private_size = ECCOP_PRIVATE_KEY_SIZE(server->context.curve);
    const size_t public_size = ECCOP_PUBLIC_KEY_SIZE(server->context.curve);
    uint8_t *private_key = wire_reserve(reply, private_size);
    return eccop_keygen(&server->context, private_key, private_size,
                        wire_reserve(reply, public_size), public_size);
}

eccop_status_t serve_public_key(server_t *server, const wire_public_key_t *request,
                                wire_writer_t *reply) {
    const size_t size = ECCOP_PUBLIC_KEY_SIZE(server->context.curve);
    return eccop_public_key(&server->context, request->private_key.data, request->private_key.size,
                            wire_reserve(reply, size), size);
}

eccop_status_t serve_validate(server_t *server, const wire_validate_t *request,
                              wire_writer_t *reply) {
    const size_t size = ECCOP_PUBLIC_KEY_SIZE(server->context.curve);
    return eccop_public_key_validate(&server->context, request->public_key.data,
                                     request->public_key.size, wire_reserve(reply, size), size);
}

/* The two signing requests are of different types, with the same field names. */
#define SERVE_SIGN(sign)                                                                           \
    sign(&server->context, request->private_key.data, request->private_key.size,                   \
         (eccop_hash_t)request->hash, request->digest.data, request->digest.size,                  \
         (eccop_nonce_t)request->nonce, wire_reserve(reply, size), size)

eccop_status_t serve_sign(server_t *server, const wire_sign_t *request, wire_writer_t *reply) {
    const size_t size = ECCOP_SIGNATURE_SIZE(server->context.curve);
    return SERVE_SIGN(eccop_sign);
}

eccop_status_t serve_sign_low_s(server_t *server, const wire_sign_low_s_t *request,
                                wire_writer_t *reply) {
    const size_t size = ECCOP_SIGNATURE_SIZE(server->context.curve);
    return SERVE_SIGN(eccop_sign_low_s);
}

eccop_status_t serve_verify(server_t *server, const wire_verify_t *request, wire_writer_t *reply) {
    eccop_verdict_t verdict = ECCOP_VERDICT_INVALID;
    const eccop_status_t status = eccop_verify(
        &server->context, request->public_key.data, request->public_key.size, request->digest.data,
        request->digest.size, request->signature.data, request->signature.size, &verdict);
    server_write_verdict(reply, verdict);
    return status;
}

eccop_status_t serve_ecdh(server_t *server, const wire_ecdh_t *request, wire_writer_t *reply) {
    const size_t size = ECCOP_SECRET_SIZE(server->context.curve);
    return eccop_ecdh(&server->context, request->private_key.data, request->private_key.size,
                      request->peer.data, request->peer.size, wire_reserve(reply, size), size);
}
