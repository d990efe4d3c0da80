/* What only the bus and the C calls show of sealed keys. tests/host has the client's attacks. */
#include "eccop/sealed.h"
#include "fixture.h"

#define SEED_SIZE (ECCOP_SEED_BITS / 8u)

static const eccop_policy_t any_use = {ECCOP_KIND_WEIERSTRASS, ECCOP_USE_ALL, ECCOP_PROTECTION_NONE,
                                       false};

static uint8_t secret_byte; /* 0 for a hook that fails */
static uint32_t slept_ms;
static uint8_t sealed[ECCOP_SEALED_SIZE(32u, 65u)];

static bool secret(void *unused, uint8_t *out, size_t size) {
    (void)unused;
    TEST_ASSERT_EQUAL_INT(1, spy.locks_held);
    memset(out, secret_byte, size);
    return secret_byte != 0;
}

static void sleep_ms(void *unused, uint32_t ms) {
    (void)unused;
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held);
    ASSERT_ZERO(device.vault.pin_key);
    slept_ms += ms;
}

static void give_root(uint8_t byte) {
    const eccop_root_t root = {.secret = secret, .sleep = sleep_ms};
    secret_byte = byte;
    slept_ms = 0;
    ASSERT_OK(eccop_sealed_init(&device, &root));
}

static void seal_sample(uint8_t byte) {
    size_t size = sizeof sealed;
    give_root(byte);
    ASSERT_OK(eccop_seal(&context, &any_use, WHOLE(sample_key), sealed, &size));
    TEST_ASSERT_EQUAL_UINT(ECCOP_SEALED_KEY_SIZE(&eccop_p256), size);
}

static eccop_status_t sign(const uint8_t *digest, eccop_hash_t hash, uint8_t signature[64]) {
    return eccop_sign(&context, WHOLE(sealed), hash, digest, 32, ECCOP_NONCE_DETERMINISTIC,
                      signature, 64);
}

static void test_a_sealed_key_gives_the_rfcs_signature_and_its_public_key(void) {
    uint8_t signature[64];
    eccop_sealed_info_t info;
    seal_sample(1);
    ASSERT_OK(sign(sample_digest, ECCOP_HASH_SHA256, signature));
    ASSERT_SAME(sample_signature, signature);
    assert_registers_are_clear();
    ASSERT_OK(eccop_sealed_parse(WHOLE(sealed), &info));
    TEST_ASSERT_EQUAL_UINT(sizeof sample_public, info.public_size);
    ASSERT_SAME(info.public_key, sample_public);
}

static uint8_t seeds[2][SEED_SIZE];
static unsigned passes;

static void note_seed(uint32_t word) {
    if (word == CALL_OF(DO_SIGN_STANDARD)) {
        ASSERT_OK(eccop_driver_read(&probe, SLOT_OF(ENTROPY), WHOLE(seeds[passes % 2])));
        passes++;
    }
}

static void first_seed(const uint8_t *digest, eccop_hash_t hash, uint8_t seed[SEED_SIZE]) {
    uint8_t signature[64];
    passes = 0;
    ASSERT_OK(sign(digest, hash, signature));
    TEST_ASSERT_EQUAL_UINT(2, passes);
    ASSERT_DIFFERENT(seeds[0], seeds[1]);
    memcpy(seed, seeds[0], SEED_SIZE);
}

static void test_with_a_stuck_source_masks_follow_the_secret_and_the_request(void) {
    uint8_t first[SEED_SIZE], other[SEED_SIZE];
    seal_sample(1);
    context.protection = ECCOP_PROTECTION_STANDARD;
    spy.entropy_is_stuck = true;
    spy.before_push = note_seed;
    first_seed(sample_digest, ECCOP_HASH_SHA256, first);
    first_seed(sample_digest, ECCOP_HASH_SHA256, other);
    ASSERT_SAME(first, other);
    first_seed(shared_secret, ECCOP_HASH_SHA256, other);
    ASSERT_DIFFERENT(first, other);
    first_seed(sample_digest, ECCOP_HASH_SHA224, other);
    ASSERT_DIFFERENT(first, other);
    spy.entropy_is_stuck = false;
    first_seed(sample_digest, ECCOP_HASH_SHA256, other);
    ASSERT_DIFFERENT(first, other);
    spy.entropy_is_stuck = true;
    seal_sample(2);
    first_seed(sample_digest, ECCOP_HASH_SHA256, other);
    ASSERT_DIFFERENT(first, other);
}

static void flip_the_nonce_once(uint32_t word) {
    if (word == CALL_OF(DO_SIGN_NONE)) {
        flip_bit(SLOT_OF(NONCE), 9);
        spy.before_push = NULL;
    }
}

static void test_a_faulty_signature_never_leaves_even_at_none(void) {
    uint8_t signature[64] = {0};
    seal_sample(1);
    spy.before_push = flip_the_nonce_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign(sample_digest, ECCOP_HASH_SHA256, signature));
    ASSERT_ZERO(signature);
}

static void test_every_unlock_waits_first_and_lock_wipes(void) {
    const eccop_policy_t witness = {.kind = ECCOP_KIND_WITNESS, .with_pin = true};
    size_t size = sizeof sealed;
    give_root(1);
    ASSERT_OK(eccop_unlock(&device, (const uint8_t *)"1234", 4));
    ASSERT_OK(eccop_sealed_keygen(&context, &witness, sealed, &size));
    ASSERT_OK(eccop_sealed_check(&context, sealed, size));
    ASSERT_OK(eccop_unlock(&device, (const uint8_t *)"1235", 4));
    ASSERT_STATUS(ECCOP_ERR_PIN, eccop_sealed_check(&context, sealed, size));
    TEST_ASSERT_EQUAL_UINT(2 * ECCOP_SEALED_PIN_WAIT_MS, slept_ms);
    ASSERT_OK(eccop_lock(&device));
    ASSERT_ZERO(device.vault.pin_key);
}

static void test_without_a_root_or_its_secret_there_are_no_sealed_keys(void) {
    uint8_t signature[64];
    size_t size = sizeof sealed;
    seal_sample(1);
    give_root(0);
    ASSERT_STATUS(ECCOP_ERR_NO_SECRET, sign(sample_digest, ECCOP_HASH_SHA256, signature));
    ASSERT_OK(eccop_init(&device, &spied_platform));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, sign(sample_digest, ECCOP_HASH_SHA256, signature));
    ASSERT_STATUS(ECCOP_ERR_NO_SECRET, eccop_sealed_check(&context, WHOLE(sealed)));
    ASSERT_STATUS(ECCOP_ERR_NO_SECRET, eccop_sealed_keygen(&context, &any_use, sealed, &size));
    ASSERT_STATUS(ECCOP_ERR_NO_SECRET, eccop_unlock(&device, sealed, 4));
}

static void test_a_sealed_key_is_bound_to_its_cofactor_too(void) {
    static const uint8_t four = 4;
    eccop_curve_t other = eccop_p256;
    other.h = &four;
    seal_sample(1);
    context.curve = &other;
    ASSERT_STATUS(ECCOP_ERR_SEALED_CHANGED, eccop_sealed_check(&context, WHOLE(sealed)));
    other.h = eccop_p256.h;
    ASSERT_OK(eccop_sealed_check(&context, WHOLE(sealed)));
}

static void test_sealing_refuses_bad_arguments_and_writes_nothing(void) {
    const eccop_root_t no_clock = {.secret = secret};
    size_t size = sizeof sealed - 1;
    memset(sealed, 0, sizeof sealed);
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sealed_init(&device, &no_clock));
    give_root(1);
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_sealed_keygen(&context, &any_use, sealed, &size));
    size++;
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sealed_keygen(NULL, &any_use, sealed, &size));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sealed_keygen(&context, NULL, sealed, &size));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sealed_keygen(&context, &any_use, NULL, &size));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_seal(&context, &any_use, NULL, 32, sealed, &size));
    spy.entropy_fails = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_sealed_keygen(&context, &any_use, sealed, &size));
    context.curve = NULL;
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sealed_keygen(&context, &any_use, sealed, &size));
    ASSERT_ZERO(sealed);
}

void run_sealed_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_a_sealed_key_gives_the_rfcs_signature_and_its_public_key);
    RUN_TEST(test_with_a_stuck_source_masks_follow_the_secret_and_the_request);
    RUN_TEST(test_a_faulty_signature_never_leaves_even_at_none);
    RUN_TEST(test_every_unlock_waits_first_and_lock_wipes);
    RUN_TEST(test_without_a_root_or_its_secret_there_are_no_sealed_keys);
    RUN_TEST(test_a_sealed_key_is_bound_to_its_cofactor_too);
    RUN_TEST(test_sealing_refuses_bad_arguments_and_writes_nothing);
}
