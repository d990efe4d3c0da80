/* A fresh device for each test, on a platform that can watch the bus and misbehave. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include <string.h>

#include "ecc/device.h"
#include "eccop/curves.h"
#include "eccop/eccop.h"
#include "unity.h"

#define ASSERT_STATUS(expected, call) TEST_ASSERT_EQUAL_INT(expected, call)
#define ASSERT_OK(call) ASSERT_STATUS(ECCOP_OK, call)
#define ASSERT_SAME(expected, actual) TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, actual, sizeof(actual))
#define ASSERT_DIFFERENT(one, other) TEST_ASSERT_TRUE(memcmp(one, other, sizeof(one)) != 0)
#define ASSERT_ZERO(bytes) TEST_ASSERT_EACH_EQUAL_HEX8(0, bytes, sizeof(bytes))
#define ASSERT_WIPED(state) TEST_ASSERT_EACH_EQUAL_HEX8(0, &(state), sizeof(state))

/* An array, then its size. */
#define WHOLE(array) (array), sizeof(array)
#define SLOT_OF(name) ECCOP_SLOT_REGISTER(ECCOP_LIB_REG_##name)
#define CALL_OF(routine) ECCOP_WORD_CALL(ECCOP_LIB_ROUTINE_##routine)

typedef struct {
    bool loses_interrupts, looks_busy, looks_absent, entropy_fails, entropy_is_stuck;
    void (*before_push)(uint32_t word); /* the core is idle, unless words go in a batch */
    void (*before_access)(uint32_t offset);
    uint32_t reset_before_read, reset_after_write; /* a slot: the core is reset there, once */
    uint32_t misread; /* the offset of a word that reads with one bit wrong */
    unsigned entropy_calls, program_writes, waits, waited_ms;
    int locks_held;
} spy_t;

extern spy_t spy;
extern eccop_platform_t spied_platform;
extern eccop_device_t device;
extern eccop_context_t context; /* on P-256, at level NONE */
extern eccop_driver_t probe;    /* reaches the core unseen by the spy */

void reset_core(void);
void flip_bit(uint32_t slot, unsigned bit);
void damage_the_ladder(void); /* makes ECDH's first word at level NONE undefined */
void assert_registers_are_clear(void);

/* RFC 6979 A.2.5: a P-256 key, and its SHA-256 signature of "sample". */
extern const uint8_t sample_key[32], sample_public[65], sample_digest[32], sample_signature[64];
/* RFC 7027 A.1: A's key, B's public key and their secret on brainpoolP256r1. */
extern const uint8_t alice_key[32], bob_public[65], shared_secret[32];

eccop_status_t sign_sample(eccop_nonce_t nonce, uint8_t signature[64]);
eccop_status_t verify_sample(const uint8_t signature[64]);
eccop_status_t derive_sample(uint8_t secret[32]); /* moves the context to brainpoolP256r1 */
void assert_device_works(void);

void run_driver_tests(void);
void run_library_tests(void);
void run_recovery_tests(void);
void run_protection_tests(void);
void run_verdict_tests(void);
void run_session_tests(void);
void run_exchange_tests(void);
void run_xdh_tests(void);
void run_eddsa_tests(void);
void run_sealed_tests(void);
void run_sha2_tests(void);

#endif
