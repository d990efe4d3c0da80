#include "curve.h"

#include <string.h>

#include "ecc/sec1.h"
#include "mbedtls/asn1.h"
#include "mbedtls/asn1write.h"

#define SEQUENCE (MBEDTLS_ASN1_CONSTRUCTED | MBEDTLS_ASN1_SEQUENCE)
#define MAX_HEADER_SIZE 4u

#define DER(literal) {(const uint8_t *)(literal), sizeof(literal) - 1}

typedef struct {
    wire_bytes_t oid;
    eccop_kind_t kind;
    const eccop_curve_t *numbers; /* of the Weierstrass kind */
    size_t key_size;              /* of the others */
} named_t;

#include "generated/curves.inc"

/* PKCS #11 names these by a PrintableString too, which is each curve's first row. The later rows
 * are older OpenSC's: GnuPG's OIDs, and 0.23's string, whose length is wrong. */
typedef struct {
    eccop_kind_t kind;
    wire_bytes_t der;
} alias_t;

static const alias_t aliases[] = {
    {ECCOP_KIND_X25519, DER("\023\012curve25519")},
    {ECCOP_KIND_X25519, DER("\023\013curve25519")},
    {ECCOP_KIND_X25519, DER("\x06\x0a\x2b\x06\x01\x04\x01\x97\x55\x01\x05\x01")},
    {ECCOP_KIND_ED25519, DER("\023\014edwards25519")},
    {ECCOP_KIND_ED25519, DER("\x06\x09\x2b\x06\x01\x04\x01\xda\x47\x0f\x01")},
    {ECCOP_KIND_X448, DER("\023\010curve448")},
    {ECCOP_KIND_ED448, DER("\023\012edwards448")},
};

static const wire_bytes_t prime_field = DER("\x2a\x86\x48\xce\x3d\x01\x01");

static bool are_equal(wire_bytes_t one, wire_bytes_t other) {
    return one.size == other.size && one.size > 0 && memcmp(one.data, other.data, one.size) == 0;
}

bool number_set(number_t *number, wire_bytes_t bytes, size_t size) {
    while (bytes.size > size && *bytes.data == 0) {
        bytes = (wire_bytes_t){bytes.data + 1, bytes.size - 1};
    }
    size = size > 0 ? size : bytes.size;
    if (bytes.size > size || size > sizeof number->data) {
        return false;
    }
    *number = (number_t){.size = (uint16_t)size};
    memcpy(number->data + size - bytes.size, bytes.data, bytes.size);
    return true;
}

/* Takes the next DER value from `in`, and gives its contents. */
static wire_reader_t take(wire_reader_t *in, int tag) {
    unsigned char *at = (unsigned char *)(uintptr_t)in->next; /* Mbed TLS only reads through it */
    const uint8_t *end = in->next + in->left;
    size_t size;
    if (in->failed || mbedtls_asn1_get_tag(&at, end, &size, tag) != 0) {
        in->failed = true;
        return (wire_reader_t){.next = in->next, .failed = true};
    }
    in->next = at + size;
    in->left = (size_t)(end - in->next);
    return (wire_reader_t){.next = at, .left = size};
}

static wire_bytes_t take_bytes(wire_reader_t *in, int tag) {
    const wire_reader_t contents = take(in, tag);
    return (wire_bytes_t){contents.next, contents.left};
}

static bool take_number(wire_reader_t *in, int tag, number_t *number, size_t size) {
    return number_set(number, take_bytes(in, tag), size) && !in->failed;
}

/* SEC 1's SpecifiedECDomain, with its cofactor. */
static bool parse_domain(wire_bytes_t der, domain_t *domain) {
    wire_reader_t whole = {.next = der.data, .left = der.size}, in = take(&whole, SEQUENCE);
    take(&in, MBEDTLS_ASN1_INTEGER); /* the version */
    wire_reader_t field = take(&in, SEQUENCE), equation = take(&in, SEQUENCE);
    return wire_read_all(&whole) && are_equal(take_bytes(&field, MBEDTLS_ASN1_OID), prime_field) &&
           take_number(&field, MBEDTLS_ASN1_INTEGER, &domain->p, 0) &&
           take_number(&equation, MBEDTLS_ASN1_OCTET_STRING, &domain->a, domain->p.size) &&
           take_number(&equation, MBEDTLS_ASN1_OCTET_STRING, &domain->b, domain->p.size) &&
           take_number(&in, MBEDTLS_ASN1_OCTET_STRING, &domain->generator, 0) &&
           take_number(&in, MBEDTLS_ASN1_INTEGER, &domain->n, 0) &&
           take_number(&in, MBEDTLS_ASN1_INTEGER, &domain->h, 0) &&
           domain->p.size <= ECCOP_MAX_NUMBER_SIZE && domain->n.size <= ECCOP_MAX_NUMBER_SIZE;
}

static void copy_domain(const eccop_curve_t *numbers, domain_t *domain) {
    const size_t size = numbers->field_size;
    number_set(&domain->p, (wire_bytes_t){numbers->p, size}, size);
    number_set(&domain->a, (wire_bytes_t){numbers->a, size}, size);
    number_set(&domain->b, (wire_bytes_t){numbers->b, size}, size);
    number_set(&domain->n, (wire_bytes_t){numbers->n, numbers->order_size}, 0);
    number_set(&domain->h, (wire_bytes_t){numbers->h, numbers->cofactor_size}, 0);
    domain->generator = (number_t){(uint16_t)ECCOP_PUBLIC_KEY_SIZE(numbers), {SEC1_UNCOMPRESSED}};
    memcpy(mempcpy(domain->generator.data + 1, numbers->gx, size), numbers->gy, size);
}

/* The first row of the curve that `der` is an alias of, or NULL. */
static const alias_t *standard_alias(wire_bytes_t der) {
    const alias_t *first = aliases;
    for (const alias_t *alias = aliases; alias < aliases + COUNT_OF(aliases); alias++) {
        first = alias->kind == first->kind ? first : alias;
        if (are_equal(der, alias->der)) {
            return first;
        }
    }
    return NULL;
}

static const named_t *find_named(wire_bytes_t der) {
    const alias_t *alias = standard_alias(der);
    for (const named_t *named = named_curves; named < named_curves + COUNT_OF(named_curves);
         named++) {
        if (alias != NULL ? alias->kind == named->kind : are_equal(der, named->oid)) {
            return named;
        }
    }
    return NULL;
}

CK_RV curve_of(const attributes_t *key, curve_t *curve) {
    const wire_bytes_t der = attributes_bytes(key, CKA_EC_PARAMS);
    const named_t *named = find_named(der);
    *curve = named != NULL ? (curve_t){.kind = named->kind, .oid = named->oid}
                           : (curve_t){.kind = ECCOP_KIND_WEIERSTRASS};
    if (curve->kind != ECCOP_KIND_WEIERSTRASS) {
        const bool signs = curve->kind == ECCOP_KIND_ED25519 || curve->kind == ECCOP_KIND_ED448;
        curve->key_type = signs ? CKK_EC_EDWARDS : CKK_EC_MONTGOMERY;
        curve->private_size = curve->public_size = curve->secret_size = named->key_size;
        return CKR_OK;
    }
    if (named != NULL) {
        copy_domain(named->numbers, &curve->domain);
    } else if (der.size == 0) {
        return CKR_TEMPLATE_INCOMPLETE;
    } else if (*der.data != SEQUENCE) {
        return report(CKR_CURVE_NOT_SUPPORTED,
                      "unknown curve: 'eccop curves' lists the named ones");
    } else if (!parse_domain(der, &curve->domain)) {
        return report(CKR_DOMAIN_PARAMS_INVALID,
                      "the parameters are not those of a prime curve of at most %u bits, with its "
                      "cofactor",
                      (unsigned)ECCOP_MAX_WIDTH);
    }
    curve->key_type = CKK_EC;
    curve->private_size = curve->domain.n.size;
    curve->secret_size = curve->domain.p.size;
    curve->public_size = 1 + 2 * curve->secret_size;
    return CKR_OK;
}

void curve_modernise(attributes_t *key) {
    const alias_t *alias = standard_alias(attributes_bytes(key, CKA_EC_PARAMS));
    if (alias != NULL) {
        attributes_set(key, CKA_EC_PARAMS, alias->der);
    }
}

/* An uncompressed point starts as an OCTET STRING does, so only its size tells. */
wire_bytes_t curve_bare_point(const curve_t *curve, wire_bytes_t point) {
    wire_reader_t in = {.next = point.data, .left = point.size};
    const wire_bytes_t contents = take_bytes(&in, MBEDTLS_ASN1_OCTET_STRING);
    return point.size != curve->public_size && wire_read_all(&in) ? contents : point;
}

void curve_set_point(attributes_t *key, wire_bytes_t bare) {
    uint8_t der[MAX_HEADER_SIZE + ECCOP_MAX_PUBLIC_KEY_SIZE] = {0}, *start = der + sizeof der;
    const int size = mbedtls_asn1_write_octet_string(&start, der, bare.data, bare.size);
    key->failed |= size < 0;
    attributes_set(key, CKA_EC_POINT, (wire_bytes_t){start, size < 0 ? 0 : (size_t)size});
}
