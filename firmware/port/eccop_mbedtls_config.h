/* Mbed TLS for the firmware. The simulated board uses it too, so that a PC runs the same code as
 * a MicroBlaze: no AES-NI, no assembly and no heap. mbedtls_sources.txt lists the files to compile.
 */
#ifndef ECCOP_MBEDTLS_CONFIG_H
#define ECCOP_MBEDTLS_CONFIG_H

#include "arena.h"

#define MBEDTLS_MD_C
#define MBEDTLS_SHA1_C
#define MBEDTLS_SHA224_C
#define MBEDTLS_SHA256_C
#define MBEDTLS_SHA384_C
#define MBEDTLS_SHA512_C
#define MBEDTLS_HMAC_DRBG_C
#define MBEDTLS_ASN1_PARSE_C

#define MBEDTLS_AES_C
#define MBEDTLS_CIPHER_MODE_CTR
/* Tables in ROM need no set-up, which two tasks could race to do. */
#define MBEDTLS_AES_ROM_TABLES
#define MBEDTLS_AES_FEWER_TABLES
#define MBEDTLS_BLOCK_CIPHER_NO_DECRYPT

#define MBEDTLS_PLATFORM_C
#define MBEDTLS_PLATFORM_MEMORY
#define MBEDTLS_PLATFORM_CALLOC_MACRO arena_calloc
#define MBEDTLS_PLATFORM_FREE_MACRO arena_free

#endif
