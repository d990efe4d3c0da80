/* X25519 and X448 from C: arguments, countermeasures and recovery. tests/host checks the answers.
 */
#include "ecc/generated/xdh_words.h"
#include "eccop/xdh.h"
#include "fixture.h"

#define XDH_SLOT(name) ECCOP_SLOT_REGISTER(ECCOP_XDH_REG_##name)
#define IS_CALL(word, level)                                                                       \
    ((word) == ECCOP_WORD_CALL(ECCOP_XDH_ROUTINE_GENERIC_##level) ||                               \
     (word) == ECCOP_WORD_CALL(ECCOP_XDH_ROUTINE_X448_##level))

static const uint8_t key[ECCOP_X448_SIZE] = {1, 2, 3}, base[ECCOP_X448_SIZE] = {5};
static uint8_t out[ECCOP_X448_SIZE];

/* The widest that the build takes. */
static const eccop_xdh_curve_t *curve(void) {
    return device.driver.width >= 512 ? &eccop_x448 : &eccop_x25519;
}

static eccop_status_t derive(const uint8_t *peer) {
    memset(out, 0, sizeof out);
    return eccop_xdh_derive(&context, curve(), key, curve()->size, peer, curve()->size, WHOLE(out));
}

/* This runs before anything has loaded the programs, and unwritten words read as damaged. */
static void test_damaged_programs_are_reloaded_within_the_call(void) {
    device.loaded |= ECCOP_IMAGE_XDH_MASK;
    ASSERT_OK(derive(base));
    TEST_ASSERT_EQUAL_UINT(1, device.repairs);
}

static void test_both_sides_agree_and_the_core_is_left_clear(void) {
    uint8_t ours[32], theirs[32], our_public[32], their_public[32], first[32], second[32];
    const eccop_xdh_curve_t *x = &eccop_x25519;
    context.curve = NULL;
    ASSERT_OK(eccop_xdh_keygen(&context, x, WHOLE(ours), WHOLE(our_public)));
    ASSERT_OK(eccop_xdh_keygen(&context, x, WHOLE(theirs), WHOLE(their_public)));
    ASSERT_OK(eccop_xdh_derive(&context, x, WHOLE(ours), WHOLE(their_public), WHOLE(first)));
    ASSERT_OK(eccop_xdh_derive(&context, x, WHOLE(theirs), WHOLE(our_public), WHOLE(second)));
    ASSERT_SAME(first, second);
    assert_registers_are_clear();
}

static void test_bad_arguments_are_named_and_nothing_is_written(void) {
    const eccop_xdh_curve_t *x = &eccop_x25519;
    const uint8_t zero[ECCOP_X448_SIZE] = {0};
    ASSERT_STATUS(ECCOP_ERR_ZERO_SECRET, derive(zero));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_xdh_public_key(NULL, x, key, 32, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_xdh_public_key(&context, NULL, key, 32, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_xdh_public_key(&context, x, NULL, 32, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_xdh_derive(&context, x, key, 32, NULL, 32, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_xdh_public_key(&context, x, key, 33, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_xdh_public_key(&context, x, key, 32, out, 31));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_xdh_derive(&context, x, key, 32, base, 31, WHOLE(out)));
    spy.entropy_fails = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_xdh_keygen(&context, x, WHOLE(out), WHOLE(out)));
    context.protection = ECCOP_PROTECTION_STANDARD;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_xdh_public_key(&context, x, key, 32, WHOLE(out)));
    ASSERT_ZERO(out);
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held);
}

static struct intermediates {
    uint8_t scalar[32], z[32];
} seen;

static void look_before_the_wipe(uint32_t word) {
    if (word == ECCOP_WORD_WIPE(2u)) {
        ASSERT_OK(eccop_driver_read(&probe, XDH_SLOT(K), WHOLE(seen.scalar)));
        ASSERT_OK(eccop_driver_read(&probe, XDH_SLOT(ZA), WHOLE(seen.z)));
    }
}

/* Of the ladder. A public key comes from the combs: see test_eddsa.c. */
static void test_only_the_protected_levels_vary_the_scalar_and_the_coordinates(void) {
    spy.before_push = look_before_the_wipe;
    for (unsigned level = 0; level <= ECCOP_PROTECTION_HIGH; level++) {
        context.protection = (eccop_protection_t)level;
        ASSERT_OK(derive(base));
        struct intermediates first = seen;
        ASSERT_OK(derive(base));
        bool same = level == ECCOP_PROTECTION_NONE;
        TEST_ASSERT_EQUAL(same, memcmp(first.scalar, seen.scalar, sizeof seen.scalar) == 0);
        TEST_ASSERT_EQUAL(same, memcmp(first.z, seen.z, sizeof seen.z) == 0);
    }
}

/* `one` starts the ladder's second point, so that the two no longer differ by u. */
static void spoil_the_start(uint32_t word) {
    if (IS_CALL(word, NONE) || IS_CALL(word, STANDARD)) {
        flip_bit(XDH_SLOT(ONE), 9);
    }
}

static void flip_the_scalar_once(uint32_t word) {
    if (IS_CALL(word, HIGH)) {
        flip_bit(XDH_SLOT(K), 9);
        spy.before_push = NULL;
    }
}

static void test_a_fault_is_caught_and_the_next_call_works(void) {
    spy.before_push = spoil_the_start;
    ASSERT_STATUS(ECCOP_ERR_FAULT, derive(base));
    context.protection = ECCOP_PROTECTION_STANDARD;
    ASSERT_STATUS(ECCOP_ERR_FAULT, derive(base));
    ASSERT_ZERO(out);
    context.protection = ECCOP_PROTECTION_HIGH;
    spy.before_push = flip_the_scalar_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, derive(base));
    ASSERT_ZERO(out);

    context.protection = ECCOP_PROTECTION_NONE;
    spy.program_writes = 0;
    ASSERT_OK(derive(base));
    TEST_ASSERT_EQUAL_UINT(ECCOP_LIB_WORD_COUNT + ECCOP_XDH_WORD_COUNT, spy.program_writes);
}

static void refuse_set_up(uint32_t word) {
    TEST_ASSERT_NOT_EQUAL(CALL_OF(DERIVE_CONSTANTS), word);
}

static void handshake(void) {
    uint8_t signature[64];
    ASSERT_OK(eccop_xdh_derive(&context, &eccop_x25519, key, 32, base, 32, WHOLE(out)));
    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, signature));
    ASSERT_OK(verify_sample(signature));
}

static void test_a_second_tls_handshake_loads_no_word_and_makes_no_table(void) {
    handshake();
    spy.program_writes = 0;
    spy.before_push = refuse_set_up;
    handshake();
    TEST_ASSERT_EQUAL_UINT(0, spy.program_writes);
}

static void fill_the_cache(void) {
    const eccop_curve_t *const curves[ECCOP_CACHED_CURVES] = {&eccop_p192, &eccop_p224,
                                                              &eccop_p256};
    uint8_t point[65];
    for (size_t i = 0; i < ECCOP_COUNT(curves); i++) {
        context.curve = curves[i];
        ASSERT_OK(eccop_public_key(&context, key, curves[i]->order_size, point, sizeof point));
    }
}

static void make_public_keys(unsigned count) {
    while (count-- > 0) {
        ASSERT_OK(eccop_xdh_public_key(&context, &eccop_x25519, key, 32, WHOLE(out)));
    }
}

/* PSA computes a share's public key twice in a row: to generate the key, and to export it. */
static void test_only_a_run_of_public_keys_takes_an_idle_curves_place(void) {
    fill_the_cache();
    spy.before_push = refuse_set_up;
    make_public_keys(2);
    fill_the_cache();
    make_public_keys(4);
    const uint32_t by_ladder = context.stats.cycles;
    spy.before_push = NULL;
    make_public_keys(1);
    TEST_ASSERT_LESS_THAN_UINT32(by_ladder / 2, context.stats.cycles);
}

static void test_a_reset_before_the_first_routine_is_reported(void) {
    spy.reset_after_write = XDH_SLOT(A24);
    ASSERT_STATUS(ECCOP_ERR_RESET, derive(base));
}

void run_xdh_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_damaged_programs_are_reloaded_within_the_call);
    RUN_TEST(test_both_sides_agree_and_the_core_is_left_clear);
    RUN_TEST(test_bad_arguments_are_named_and_nothing_is_written);
    RUN_TEST(test_only_the_protected_levels_vary_the_scalar_and_the_coordinates);
    RUN_TEST(test_a_fault_is_caught_and_the_next_call_works);
    RUN_TEST(test_a_second_tls_handshake_loads_no_word_and_makes_no_table);
    RUN_TEST(test_only_a_run_of_public_keys_takes_an_idle_curves_place);
    RUN_TEST(test_a_reset_before_the_first_routine_is_reported);
}
