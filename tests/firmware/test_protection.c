/* Each level really acts. tests/programs looks at the countermeasures one by one. */
#include "fixture.h"

/* The core's intermediate values, just before the closing wipe. */
static struct intermediates {
    uint8_t scalar[32], z[32], mu[4], mask[32];
} seen;

static void look_before_the_wipe(uint32_t word) {
    if (word == ECCOP_WORD_WIPE(2u)) {
        ASSERT_OK(eccop_driver_read(&probe, SLOT_OF(K), WHOLE(seen.scalar)));
        ASSERT_OK(eccop_driver_read(&probe, SLOT_OF(Z), WHOLE(seen.z)));
        ASSERT_OK(eccop_driver_read(&probe, SLOT_OF(MU), WHOLE(seen.mu)));
        ASSERT_OK(eccop_driver_read(&probe, SLOT_OF(MASK), WHOLE(seen.mask)));
    }
}

static void assert_sample_signs(void) {
    uint8_t signature[64];
    ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_SAME(sample_signature, signature);
}

/* Runs it twice with the same result. The second run's values are left in `seen`. */
static struct intermediates first_of_two(eccop_protection_t level, void (*operation)(void)) {
    context.protection = level;
    spy.before_push = look_before_the_wipe;
    operation();
    struct intermediates first = seen;
    operation();
    return first;
}

static void test_none_repeats_its_intermediate_values(void) {
    struct intermediates first = first_of_two(ECCOP_PROTECTION_NONE, assert_device_works);
    TEST_ASSERT_EQUAL_MEMORY(&first, &seen, sizeof seen);
}

static void test_the_default_level_blinds_an_exchange(void) {
    struct intermediates first = first_of_two((eccop_protection_t)0, assert_device_works);
    ASSERT_DIFFERENT(first.scalar, seen.scalar);
    ASSERT_DIFFERENT(first.z, seen.z);
}

static void test_standard_blinds_the_nonce_and_its_inversion(void) {
    struct intermediates first = first_of_two(ECCOP_PROTECTION_STANDARD, assert_sample_signs);
    ASSERT_DIFFERENT(first.scalar, seen.scalar);
    ASSERT_DIFFERENT(first.mask, seen.mask);
}

static void test_high_draws_a_fresh_odd_multiple_of_the_prime(void) {
    struct intermediates first = first_of_two(ECCOP_PROTECTION_HIGH, assert_device_works);
    ASSERT_DIFFERENT(first.mu, seen.mu);
    TEST_ASSERT_BIT_HIGH(0, first.mu[3] & seen.mu[3]);
}

/* A flipped bit of the scalar still gives a point on the curve: only a repeat can catch it. */
static void flip_the_scalar_once(uint32_t word) {
    if (word == CALL_OF(DO_SIGN_STANDARD)) {
        flip_bit(SLOT_OF(NONCE), 9);
    } else if (word == CALL_OF(DO_ECDH_HIGH) || word == CALL_OF(DO_PUBLIC_KEY_HIGH) ||
               word == CALL_OF(DO_SIGN_HIGH)) {
        flip_bit(SLOT_OF(KEY), 9);
    } else {
        return;
    }
    spy.before_push = NULL;
}

static void test_standard_repeats_a_deterministic_signature(void) {
    uint8_t signature[64] = {0};
    context.protection = ECCOP_PROTECTION_STANDARD;
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_ZERO(signature);
}

static void test_a_stuck_source_has_a_hedged_signature_repeated_too(void) {
    uint8_t signature[64] = {0};
    context.protection = ECCOP_PROTECTION_STANDARD;
    spy.entropy_is_stuck = true;
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_sample(ECCOP_NONCE_HEDGED, signature));
    ASSERT_ZERO(signature);

    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, signature));
    const uint32_t stuck_cycles = context.stats.cycles;
    spy.entropy_is_stuck = false;
    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, signature));
    TEST_ASSERT_UINT32_WITHIN(200, stuck_cycles, 2 * context.stats.cycles);
}

static void test_high_repeats_every_secret_operation(void) {
    uint8_t out[65] = {0};
    context.protection = ECCOP_PROTECTION_HIGH;
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, eccop_public_key(&context, WHOLE(sample_key), WHOLE(out)));
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_sample(ECCOP_NONCE_HEDGED, out));
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, derive_sample(out));
    ASSERT_ZERO(out);
}

/* After the call's checks, a word that the result's curve does not depend on changes `index`. */
static void spoil_in(unsigned address, unsigned index) {
    const uint32_t word = ECCOP_WORD_ADDW(index, index, 1u);
    ASSERT_OK(eccop_driver_load(&probe, address, &word, 1));
}

static void test_a_result_off_the_curve_is_discarded(void) {
    uint8_t out[64] = {0};
    context.protection = ECCOP_PROTECTION_STANDARD;
    spoil_in(ECCOP_LIB_ROUTINE_SIGN_STANDARD + 1, ECCOP_LIB_REG_A);
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_sample(ECCOP_NONCE_HEDGED, out));
    ASSERT_OK(eccop_init(&device, &spied_platform));
    spoil_in(ECCOP_LIB_ROUTINE_ECDH_STANDARD + 1, ECCOP_LIB_REG_PX);
    ASSERT_STATUS(ECCOP_ERR_FAULT, derive_sample(out));
    ASSERT_ZERO(out);
    assert_registers_are_clear();
}

/* The computation's first word is undefined, so reaching it would give ECCOP_ERR_CORE. */
static void test_a_secret_never_meets_a_bad_input(void) {
    uint8_t out[65];
    damage_the_ladder();
    ASSERT_STATUS(ECCOP_ERR_POINT_OFF_CURVE,
                  eccop_ecdh(&context, WHOLE(sample_key), WHOLE(bob_public), WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_PRIVATE_KEY,
                  eccop_ecdh(&context, eccop_p256.n, 32, WHOLE(sample_public), WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_CORE,
                  eccop_ecdh(&context, WHOLE(sample_key), WHOLE(sample_public), WHOLE(out)));
}

static void test_the_core_is_wiped_after_success_and_after_a_refusal(void) {
    uint8_t out[65];
    assert_sample_signs();
    assert_registers_are_clear();
    ASSERT_STATUS(ECCOP_ERR_PRIVATE_KEY, eccop_public_key(&context, eccop_p256.p, 32, WHOLE(out)));
    assert_registers_are_clear();
}

/* Searches the stack below the caller, where the library's frames were. */
static __attribute__((noinline)) bool stack_holds(const uint8_t *secret, size_t size) {
    uint8_t stack[3072];
    __asm__ volatile("" : "=m"(stack)); /* its old contents are the point */
    for (size_t i = 0; i + size <= sizeof stack; i++) {
        if (memcmp(&stack[i], secret, size) == 0) {
            return true;
        }
    }
    return false;
}

static __attribute__((noinline)) void leave_on_the_stack(const uint8_t *secret, size_t size) {
    uint8_t frame[512];
    memcpy(frame, secret, size);
    __asm__ volatile("" : : "m"(frame));
}

static void test_no_secret_stays_on_the_stack(void) {
    /* RFC 6979 gives the sample's nonce, which starts with these bytes. */
    static const uint8_t nonce[] = {0xA6, 0xE3, 0xC5, 0x7D, 0xD0, 0x1A, 0xBE, 0x90};
    static uint8_t out[65], key[32];
    ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, out));
    TEST_ASSERT_FALSE(stack_holds(WHOLE(sample_key)) || stack_holds(WHOLE(nonce)));
    ASSERT_OK(eccop_keygen(&context, WHOLE(key), WHOLE(out)));
    TEST_ASSERT_FALSE(stack_holds(WHOLE(key)));
    ASSERT_OK(derive_sample(out));
    TEST_ASSERT_FALSE(stack_holds(WHOLE(shared_secret)));
    leave_on_the_stack(WHOLE(key));
    TEST_ASSERT_TRUE(stack_holds(WHOLE(key)));
}

void run_protection_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_none_repeats_its_intermediate_values);
    RUN_TEST(test_the_default_level_blinds_an_exchange);
    RUN_TEST(test_standard_blinds_the_nonce_and_its_inversion);
    RUN_TEST(test_high_draws_a_fresh_odd_multiple_of_the_prime);
    RUN_TEST(test_standard_repeats_a_deterministic_signature);
    RUN_TEST(test_a_stuck_source_has_a_hedged_signature_repeated_too);
    RUN_TEST(test_high_repeats_every_secret_operation);
    RUN_TEST(test_a_result_off_the_curve_is_discarded);
    RUN_TEST(test_a_secret_never_meets_a_bad_input);
    RUN_TEST(test_the_core_is_wiped_after_success_and_after_a_refusal);
    RUN_TEST(test_no_secret_stays_on_the_stack);
}
