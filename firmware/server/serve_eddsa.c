/* Ed25519 and Ed448. Their job is a signer or a verifier, and never both. */
#include <string.h>

#include "state.h"

#define VARIANT_OF(request)                                                                        \
    {(request)->prehashed == WIRE_FLAG_YES, (request)->context.data, (request)->context.size}

static const eccop_eddsa_curve_t *curve_of(uint8_t function) {
    return function == WIRE_EDDSA_ED448 ? &eccop_ed448 : &eccop_ed25519;
}

void server_abort_eddsa(server_t *server) {
    eccop_eddsa_sign_abort(&server->signer);
    eccop_eddsa_verify_abort(&server->verifier);
}

eccop_status_t serve_eddsa_keygen(server_t *server, const wire_eddsa_keygen_t *request,
                                  wire_writer_t *reply) {
    const eccop_eddsa_curve_t *curve = curve_of(request->function);
    uint8_t *private_key = wire_reserve(reply, curve->size);
    return eccop_eddsa_keygen(&server->context, curve, private_key, curve->size,
                              wire_reserve(reply, curve->size), curve->size);
}

eccop_status_t serve_eddsa_public_key(server_t *server, const wire_eddsa_public_key_t *request,
                                      wire_writer_t *reply) {
    const eccop_eddsa_curve_t *curve = curve_of(request->function);
    return eccop_eddsa_public_key(&server->context, curve, request->private_key.data,
                                  request->private_key.size, wire_reserve(reply, curve->size),
                                  curve->size);
}

eccop_status_t serve_eddsa_validate(server_t *server, const wire_eddsa_validate_t *request,
                                    wire_writer_t *reply) {
    const wire_bytes_t key = request->public_key;
    const eccop_status_t status = eccop_eddsa_public_key_validate(
        &server->context, curve_of(request->function), key.data, key.size);
    if (status == ECCOP_OK) {
        memcpy(wire_reserve(reply, key.size), key.data, key.size);
    }
    return status;
}

eccop_status_t serve_eddsa_sign(server_t *server, const wire_eddsa_sign_t *request,
                                wire_writer_t *reply) {
    const eccop_eddsa_curve_t *curve = curve_of(request->function);
    const eccop_eddsa_variant_t variant = VARIANT_OF(request);
    const size_t size = 2u * curve->size;
    return eccop_eddsa_sign(&server->context, curve, &variant, request->private_key.data,
                            request->private_key.size, request->data.data, request->data.size,
                            wire_reserve(reply, size), size);
}

eccop_status_t serve_eddsa_verify(server_t *server, const wire_eddsa_verify_t *request,
                                  wire_writer_t *reply) {
    const eccop_eddsa_variant_t variant = VARIANT_OF(request);
    eccop_verdict_t verdict;
    const eccop_status_t status = eccop_eddsa_verify(
        &server->context, curve_of(request->function), &variant, request->public_key.data,
        request->public_key.size, request->data.data, request->data.size, request->signature.data,
        request->signature.size, &verdict);
    server_write_verdict(reply, verdict);
    return status;
}

eccop_status_t serve_eddsa_sign_start(server_t *server, const wire_eddsa_sign_start_t *request) {
    const eccop_eddsa_variant_t variant = VARIANT_OF(request);
    server_abort_eddsa(server);
    return eccop_eddsa_sign_start(&server->signer, &server->context, curve_of(request->function),
                                  &variant, request->private_key.data, request->private_key.size);
}

eccop_status_t serve_eddsa_verify_start(server_t *server,
                                        const wire_eddsa_verify_start_t *request) {
    const eccop_eddsa_variant_t variant = VARIANT_OF(request);
    server_abort_eddsa(server);
    return eccop_eddsa_verify_start(&server->verifier, &server->context,
                                    curve_of(request->function), &variant, request->public_key.data,
                                    request->public_key.size, request->signature.data,
                                    request->signature.size);
}

eccop_status_t serve_eddsa_update(server_t *server, const wire_eddsa_update_t *request) {
    const wire_bytes_t piece = request->data;
    return server->signer.job.curve != NULL
               ? eccop_eddsa_sign_update(&server->signer, piece.data, piece.size)
               : eccop_eddsa_verify_update(&server->verifier, piece.data, piece.size);
}

eccop_status_t serve_eddsa_rewind(server_t *server) {
    return eccop_eddsa_sign_rewind(&server->signer, &server->context);
}

eccop_status_t serve_eddsa_sign_finish(server_t *server, wire_writer_t *reply) {
    const eccop_eddsa_curve_t *curve = server->signer.job.curve;
    const size_t size = curve != NULL ? 2u * curve->size : 0;
    return eccop_eddsa_sign_finish(&server->signer, &server->context, wire_reserve(reply, size),
                                   size);
}

eccop_status_t serve_eddsa_verify_finish(server_t *server, wire_writer_t *reply) {
    eccop_verdict_t verdict;
    const eccop_status_t status =
        eccop_eddsa_verify_finish(&server->verifier, &server->context, &verdict);
    server_write_verdict(reply, verdict);
    return status;
}
