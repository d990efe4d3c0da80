/* Generated from isa/ by `make generate`. Do not edit. */
/* clang-format off */
#ifndef ECCOP_SIZES_H
#define ECCOP_SIZES_H

#define ECCOP_ECIES_TAG_SIZE 32u
#define ECCOP_EDDSA_MAX_CONTEXT_SIZE 255u
#define ECCOP_EDDSA_PREHASH_SIZE 64u
#define ECCOP_STS_MAX_ID_SIZE 64u
#define ECCOP_STS_MAC_SIZE 32u

#endif
