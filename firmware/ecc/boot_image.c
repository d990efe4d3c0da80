/* Each byte is read once, and parsed from the memory that is hashed. So a flash that changes
 * between reads cannot show one image to the hash and another to the parser. */
#include "boot_image.h"

#include <string.h>

#include "../driver/words.h"

#define HEADER_MAGIC 0x96F3B83Du
#define HEADER_MAGIC_BIG_ENDIAN 0x3DB8F396u
#define PROTECTED_MAGIC 0x6908u
#define UNPROTECTED_MAGIC 0x6907u

/* Offsets in the header. The load address, at 4, has a meaning only under a flag. */
enum {
    AT_MAGIC = 0,
    AT_HEADER_SIZE = 8,
    AT_PROTECTED_SIZE = 10,
    AT_PAYLOAD_SIZE = 12,
    AT_FLAGS = 16,
    AT_MAJOR = 20,
    AT_MINOR = 21,
    AT_REVISION = 22,
    AT_BUILD = 24,
    HEADER_SIZE = 32,
};

#define TAG_SIZE 4u
#define BLOCK_SIZE 1024u /* each update of a hash has a fixed cost */

/* The unprotected area has one TLV for each of these. */
enum {
    HASH = 1,
    KEY = 2,
    SIGNATURE = 4
};

typedef struct {
    eccop_op_t *op;
    const eccop_boot_key_t *key;
    const eccop_boot_slot_t *slot;
    eccop_boot_claim_t *claim;
    uint32_t at;  /* never past the slot's size */
    bool hashing; /* `hash` takes what is read */
    eccop_hash_state_t hash;
    _Alignas(uint32_t) uint8_t block[BLOCK_SIZE];
} reader_t;

/* What starts a TLV: its type, and its value's size. An area starts alike, with its magic number,
 * and a size that counts the tag too. */
typedef struct {
    unsigned type;
    uint32_t size;
} tag_t;

static uint16_t load16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (unsigned)bytes[1] << 8);
}

static bool require(reader_t *reader, bool condition, eccop_status_t error) {
    eccop_op_require(reader->op, condition, error);
    return eccop_op_ok(reader->op);
}

/* Reads `size` bytes into `out`, or if that is NULL through the block, which keeps them if they
 * fit. Like every step here, it does nothing after an error. */
static bool take(reader_t *reader, uint8_t *out, uint32_t size) {
    const eccop_boot_slot_t *slot = reader->slot;
    bool ok = require(reader, size <= slot->size - reader->at, ECCOP_ERR_IMAGE_SIZE);
    for (uint32_t done = 0, piece; ok && done < size; done += piece) {
        uint8_t *bytes = out != NULL ? &out[done] : reader->block;
        piece = size - done < BLOCK_SIZE ? size - done : BLOCK_SIZE;
        ok = require(reader, slot->read(slot->context, reader->at, bytes, piece),
                     ECCOP_ERR_IMAGE_SIZE);
        if (ok && reader->hashing) {
            eccop_hash_update(&reader->hash, bytes, piece);
        }
        reader->at += piece;
    }
    return ok;
}

static tag_t take_tag(reader_t *reader) {
    return take(reader, NULL, TAG_SIZE) ? (tag_t){load16(reader->block), load16(&reader->block[2])}
                                        : (tag_t){0};
}

/* Gives the size of the area's TLVs. */
static uint32_t open_area(reader_t *reader, unsigned magic) {
    const tag_t area = take_tag(reader);
    const bool is_sound = area.type == magic && area.size >= TAG_SIZE;
    return require(reader, is_sound, ECCOP_ERR_IMAGE_FORMAT) ? area.size - TAG_SIZE : 0;
}

/* Takes the next TLV, with its value through the block, from the `left` bytes of an area. */
static bool take_tlv(reader_t *reader, uint32_t *left, tag_t *tlv) {
    if (*left == 0 || !require(reader, *left >= TAG_SIZE, ECCOP_ERR_IMAGE_FORMAT)) {
        return false;
    }
    *tlv = take_tag(reader);
    if (!require(reader, tlv->size <= *left - TAG_SIZE, ECCOP_ERR_IMAGE_FORMAT)) {
        return false;
    }
    *left -= TAG_SIZE + tlv->size;
    return take(reader, NULL, tlv->size);
}

/* Gives the size of the protected area. Each flag asks for something that is not done here:
 * decrypting, decompressing, or running from a given address or not at all. */
static uint32_t read_header(reader_t *reader) {
    eccop_boot_image_t *image = &reader->claim->image;
    const uint8_t *header = reader->block;
    if (!take(reader, NULL, HEADER_SIZE)) {
        return 0;
    }
    image->payload_offset = load16(&header[AT_HEADER_SIZE]);
    image->payload_size = load_little_endian(&header[AT_PAYLOAD_SIZE]);
    image->version.major = header[AT_MAJOR];
    image->version.minor = header[AT_MINOR];
    image->version.revision = load16(&header[AT_REVISION]);
    image->version.build = load_little_endian(&header[AT_BUILD]);
    const uint32_t magic = load_little_endian(&header[AT_MAGIC]);
    const uint32_t protected_size = load16(&header[AT_PROTECTED_SIZE]);
    require(reader, magic != HEADER_MAGIC_BIG_ENDIAN, ECCOP_ERR_IMAGE_UNSUPPORTED);
    require(reader, magic == HEADER_MAGIC && image->payload_offset >= HEADER_SIZE,
            ECCOP_ERR_IMAGE_FORMAT);
    if (require(reader, load_little_endian(&header[AT_FLAGS]) == 0, ECCOP_ERR_IMAGE_UNSUPPORTED)) {
        take(reader, NULL, image->payload_offset - HEADER_SIZE);
    }
    return protected_size;
}

static void read_payload(reader_t *reader) {
    const eccop_boot_slot_t *slot = reader->slot;
    const uint32_t size = reader->claim->image.payload_size;
    if (slot->copy != NULL && require(reader, size <= slot->copy_size, ECCOP_ERR_IMAGE_SIZE)) {
        reader->claim->copied = size;
    }
    take(reader, slot->copy, size);
}

/* A boot record and a custom TLV only describe the image. The others, such as a dependency, set a
 * condition on booting it, which must not pass unchecked. */
static void read_protected(reader_t *reader, uint32_t size) {
    eccop_boot_image_t *image = &reader->claim->image;
    uint32_t left = open_area(reader, PROTECTED_MAGIC);
    require(reader, TAG_SIZE + left == size, ECCOP_ERR_IMAGE_FORMAT);
    for (tag_t tlv; take_tlv(reader, &left, &tlv);) {
        if (tlv.type != ECCOP_TLV_SECURITY_COUNTER) {
            require(reader, tlv.type == ECCOP_TLV_BOOT_RECORD || tlv.type >= ECCOP_TLV_FIRST_CUSTOM,
                    ECCOP_ERR_IMAGE_UNSUPPORTED);
        } else if (require(reader, tlv.size == sizeof(uint32_t) && !image->has_security_counter,
                           ECCOP_ERR_IMAGE_FORMAT)) {
            image->has_security_counter = true;
            image->security_counter = load_little_endian(reader->block);
        }
    }
}

/* Whether the TLV in the block names the caller's key. That only chooses the error: the signature
 * is verified under the caller's key, whatever the image names. */
static bool names_key(reader_t *reader, tag_t tlv) {
    const eccop_boot_key_t *key = reader->key;
    const eccop_boot_scheme_t *scheme = key->scheme;
    if (tlv.type == ECCOP_TLV_PUBLIC_KEY) {
        return tlv.size == scheme->prefix_size + key->size &&
               memcmp(reader->block, scheme->prefix, scheme->prefix_size) == 0 &&
               memcmp(&reader->block[scheme->prefix_size], key->point, key->size) == 0;
    }
    uint8_t digest[ECCOP_MAX_HASH_SIZE];
    eccop_hash_start(&reader->hash, scheme->hash, eccop_hasher(reader->op->device));
    eccop_hash_update(&reader->hash, scheme->prefix, scheme->prefix_size);
    eccop_hash_update(&reader->hash, key->point, key->size);
    eccop_op_note(reader->op, eccop_hash_finish(&reader->hash, digest));
    return eccop_op_ok(reader->op) && tlv.size == reader->claim->digest_size &&
           memcmp(reader->block, digest, tlv.size) == 0;
}

static unsigned role_of(unsigned type) {
    return type == ECCOP_TLV_KEY_HASH || type == ECCOP_TLV_PUBLIC_KEY ? KEY
           : type >= ECCOP_TLV_SHA256 && type <= ECCOP_TLV_SHA512     ? HASH
           : type >= ECCOP_TLV_RSA2048 && type <= ECCOP_TLV_ED25519   ? SIGNATURE
                                                                      : 0;
}

/* Anyone can write this area, so all that it can do is to get the image refused. */
static void read_unprotected(reader_t *reader) {
    const eccop_boot_scheme_t *scheme = reader->key->scheme;
    eccop_boot_claim_t *claim = reader->claim;
    unsigned seen = 0, ours = 0;
    bool is_intact = false;
    uint32_t left = open_area(reader, UNPROTECTED_MAGIC);
    for (tag_t tlv; take_tlv(reader, &left, &tlv);) {
        const unsigned role = role_of(tlv.type);
        require(reader, tlv.type != ECCOP_TLV_PURE, ECCOP_ERR_IMAGE_UNSUPPORTED);
        require(reader, (role & ~seen) != 0, ECCOP_ERR_IMAGE_FORMAT);
        seen |= role;
        if (tlv.type == scheme->hash_tlv) {
            is_intact = require(reader, tlv.size == claim->digest_size, ECCOP_ERR_IMAGE_FORMAT) &&
                        memcmp(reader->block, claim->digest, tlv.size) == 0;
            ours |= HASH;
        } else if (tlv.type == scheme->signature_tlv &&
                   require(reader, tlv.size <= sizeof claim->signature, ECCOP_ERR_IMAGE_FORMAT)) {
            memcpy(claim->signature, reader->block, tlv.size);
            claim->signature_size = tlv.size;
            ours |= SIGNATURE;
        } else if (role == KEY && names_key(reader, tlv)) {
            ours |= KEY;
        }
    }
    require(reader, (seen & HASH) != 0, ECCOP_ERR_IMAGE_FORMAT);
    require(reader, ours == (HASH | KEY | SIGNATURE), ECCOP_ERR_IMAGE_KEY);
    require(reader, is_intact, ECCOP_ERR_IMAGE_HASH);
}

void eccop_boot_read(eccop_op_t *op, const eccop_boot_key_t *key, const eccop_boot_slot_t *slot,
                     eccop_boot_claim_t *claim) {
    reader_t reader = {.op = op, .key = key, .slot = slot, .claim = claim, .hashing = true};
    claim->digest_size = eccop_hash_size(key->scheme->hash);
    if (!require(&reader, claim->digest_size > 0, ECCOP_ERR_HASH)) {
        return;
    }
    const eccop_hasher_t hasher = {.device = op->device, .twice = op->twice};
    eccop_hash_start(&reader.hash, key->scheme->hash, hasher);
    const uint32_t protected_size = read_header(&reader);
    read_payload(&reader);
    if (protected_size > 0) {
        read_protected(&reader, protected_size);
    }
    eccop_op_note(op, eccop_hash_finish(&reader.hash, claim->digest));
    reader.hashing = false;
    read_unprotected(&reader);
}
