/* Selecting a curve. Whatever a client sends is validated, unless it is a named curve. */
#include <string.h>

#include "../ecc/sec1.h"
#include "eccop/curves.h"
#include "state.h"

/* The selected curve. Its numbers are separate objects, so that a sanitizer guards each. */
static eccop_curve_t selected;
static uint8_t p[ECCOP_MAX_NUMBER_SIZE], a[ECCOP_MAX_NUMBER_SIZE], b[ECCOP_MAX_NUMBER_SIZE];
static uint8_t generator[ECCOP_MAX_PUBLIC_KEY_SIZE];
static uint8_t n[ECCOP_MAX_NUMBER_SIZE], h[ECCOP_MAX_NUMBER_SIZE];

static bool same_curve(const eccop_curve_t *one, const eccop_curve_t *other) {
    const size_t size = one->field_size;
    return size == other->field_size && one->order_size == other->order_size &&
           one->cofactor_size == other->cofactor_size && memcmp(one->p, other->p, size) == 0 &&
           memcmp(one->a, other->a, size) == 0 && memcmp(one->b, other->b, size) == 0 &&
           memcmp(one->gx, other->gx, size) == 0 && memcmp(one->gy, other->gy, size) == 0 &&
           memcmp(one->n, other->n, one->order_size) == 0 &&
           memcmp(one->h, other->h, one->cofactor_size) == 0;
}

static bool is_named(const eccop_curve_t *curve) {
    for (size_t i = 0; i < ECCOP_NAMED_CURVE_COUNT; i++) {
        if (same_curve(curve, eccop_named_curves[i].curve)) {
            return true;
        }
    }
    return false;
}

static bool is_minimal(wire_bytes_t number) {
    return number.size > 0 && number.data[0] != 0;
}

static eccop_status_t check_sizes(const wire_curve_t *request, unsigned width) {
    const size_t size = request->p.size;
    if (!is_minimal(request->p) || !is_minimal(request->n) || !is_minimal(request->h) ||
        request->a.size != size || request->b.size != size) {
        return ECCOP_ERR_LENGTH;
    }
    const size_t most = width / 8u; /* every width is a whole number of bytes */
    if (size > most || request->n.size > most || request->h.size > most) {
        return ECCOP_ERR_TOO_WIDE;
    }
    const wire_bytes_t g = request->generator;
    const bool whole = g.size == 1 + 2 * size && g.data[0] == SEC1_UNCOMPRESSED;
    const bool compressed = g.size == 1 + size && (g.data[0] == SEC1_EVEN || g.data[0] == SEC1_ODD);
    return whole || compressed ? ECCOP_OK : ECCOP_ERR_CURVE_G;
}

static const uint8_t *keep(uint8_t *place, wire_bytes_t number) {
    return memcpy(place, number.data, number.size);
}

static void keep_curve(const wire_curve_t *request) {
    memset(generator, 0, sizeof generator);
    selected = (eccop_curve_t){
        .field_size = (uint16_t)request->p.size,
        .order_size = (uint16_t)request->n.size,
        .cofactor_size = (uint16_t)request->h.size,
        .p = keep(p, request->p),
        .a = keep(a, request->a),
        .b = keep(b, request->b),
        .gx = keep(generator, request->generator) + 1,
        .gy = generator + 1 + request->p.size,
        .n = keep(n, request->n),
        .h = keep(h, request->h),
    };
}

/* Finds the y of a compressed G, for which the kept curve has 0 so far. */
static eccop_status_t decompress(server_t *server, wire_bytes_t compressed) {
    /* A square root means nothing unless p, a and b are sound, and those are checked before G. */
    eccop_status_t status = eccop_curve_validate(&server->context, true);
    if (status != ECCOP_ERR_CURVE_G) {
        return status;
    }
    uint8_t point[ECCOP_MAX_PUBLIC_KEY_SIZE];
    status = eccop_public_key_validate(&server->context, compressed.data, compressed.size, point,
                                       sizeof point);
    switch (status) {
    case ECCOP_OK:
        memcpy(generator, point, ECCOP_PUBLIC_KEY_SIZE(server->context.curve));
        return ECCOP_OK;
    case ECCOP_ERR_POINT_RANGE:
    case ECCOP_ERR_POINT_OFF_CURVE:
        return ECCOP_ERR_CURVE_G;
    case ECCOP_ERR_POINT_SUBGROUP:
        return ECCOP_ERR_CURVE_ORDER;
    default:
        return status;
    }
}

eccop_status_t serve_curve(server_t *server, const wire_curve_t *request, wire_writer_t *reply) {
    const eccop_curve_t *curve = &selected;
    eccop_status_t status = check_sizes(request, server->context.device->driver.width);
    if (status == ECCOP_OK) {
        keep_curve(request);
        server->context.curve = curve;
        if (request->generator.data[0] != SEC1_UNCOMPRESSED) {
            status = decompress(server, request->generator);
        }
    }
    if (status == ECCOP_OK && !is_named(curve)) {
        status = eccop_curve_validate(&server->context, request->allow_weak == WIRE_FLAG_YES);
    }
    if (status != ECCOP_OK) {
        server->context.curve = NULL;
        return status;
    }
    const size_t size = ECCOP_PUBLIC_KEY_SIZE(curve);
    memcpy(wire_reserve(reply, size), generator, size);
    return ECCOP_OK;
}
