/* Whatever goes wrong with the core, the call fails cleanly and the next one works. */
#include "ecc/generated/edwards_words.h"
#include "eccop/eddsa.h"
#include "fixture.h"

static void test_error_error_then_success(void) {
    uint8_t secret[32] = {0};
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(
            eccop_public_key_validate(&(eccop_context_t){.device = &device, .curve = &eccop_p256},
                                      WHOLE(sample_public), NULL, 0));
        damage_the_ladder();
        ASSERT_STATUS(ECCOP_ERR_CORE, derive_sample(secret));
        ASSERT_ZERO(secret);
        assert_registers_are_clear();
    }
    assert_device_works();
}

static void test_bad_input_does_not_cost_a_reload(void) {
    spy.program_writes = 0;
    ASSERT_STATUS(ECCOP_ERR_POINT_OFF_CURVE,
                  eccop_public_key_validate(&context, WHOLE(bob_public), NULL, 0));
    assert_device_works();
    TEST_ASSERT_EQUAL_UINT(0, spy.program_writes);
}

static void damage_the_table(void) {
    for (unsigned entry = 0; entry < ECCOP_LIB_CONST_POINTS; entry++) {
        flip_bit(ECCOP_SLOT_TABLE(entry), 3);
    }
}

static void damage_it_before_each_call(uint32_t word) {
    if (word == CALL_OF(DO_PUBLIC_KEY_NONE)) {
        damage_the_table();
    }
}

static void test_a_table_that_is_damaged_again_gives_a_fault_and_is_made_again(void) {
    uint8_t point[65];
    spy.before_push = damage_it_before_each_call;
    ASSERT_STATUS(ECCOP_ERR_FAULT, eccop_public_key(&context, WHOLE(sample_key), WHOLE(point)));
    spy.before_push = NULL;
    ASSERT_OK(eccop_public_key(&context, WHOLE(sample_key), WHOLE(point)));
    ASSERT_SAME(sample_public, point);
}

static void test_a_table_damaged_between_calls_fails_no_call(void) {
    uint8_t point[65];
    ASSERT_OK(eccop_public_key(&context, WHOLE(sample_key), WHOLE(point)));
    damage_the_table();
    ASSERT_OK(eccop_public_key(&context, WHOLE(sample_key), WHOLE(point)));
    ASSERT_SAME(sample_public, point);
}

static void test_stray_words_cannot_replace_a_cached_curve(void) {
    const uint32_t stray[] = {CALL_OF(RESTORE_CONSTANTS),
                              ECCOP_WORD_ADDW(ECCOP_LIB_REG_RR_N, 0u, 1u), CALL_OF(SAVE_CONSTANTS)};
    uint8_t signature[64];
    ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_OK(eccop_driver_run(&probe, stray, ECCOP_COUNT(stray), 1000));
    ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_SAME(sample_signature, signature);
}

static void damage_a_constant_once(uint32_t word) {
    if (word == CALL_OF(SAVE_CONSTANTS)) {
        spy.before_push = NULL;
        flip_bit(SLOT_OF(RR_N), 200);
    }
}

static void test_a_fault_in_a_curves_first_use_is_caught_and_not_kept(void) {
    uint8_t signature[64];
    spy.before_push = damage_a_constant_once;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_SAME(sample_signature, signature);
}

static void test_lost_interrupts_cost_only_time(void) {
    spy.loses_interrupts = true;
    assert_device_works();
}

static void hang_in_the_ladder(uint32_t word) {
    spy.looks_busy |= word == CALL_OF(DO_ECDH_NONE);
}

static void test_a_core_that_stays_busy_times_out(void) {
    uint8_t secret[32];
    spy.before_push = hang_in_the_ladder;
    ASSERT_STATUS(ECCOP_ERR_TIMEOUT, derive_sample(secret));
    ASSERT_STATUS(ECCOP_ERR_TIMEOUT, derive_sample(secret));
    spy = (spy_t){0};
    assert_device_works();
}

static void reset_before_the_work(uint32_t word) {
    if (word == CALL_OF(DO_ECDH_NONE) || word == CALL_OF(DO_VERIFY_WITHOUT_TABLE)) {
        reset_core();
    }
}

static void test_a_reset_of_the_core_gives_no_result(void) {
    uint8_t secret[32];
    spy.before_push = reset_before_the_work;
    ASSERT_STATUS(ECCOP_ERR_RESET, verify_sample(sample_signature));
    ASSERT_STATUS(ECCOP_ERR_RESET, derive_sample(secret));
    spy.before_push = NULL;
    assert_device_works();
}

static void test_a_core_whose_constants_are_unsound_is_loaded_again(void) {
    assert_device_works();
    spy.program_writes = 0;
    assert_device_works();
    TEST_ASSERT_EQUAL_UINT(0, spy.program_writes);
    spy.misread = SLOT_OF(SOUND);
    assert_device_works();
    TEST_ASSERT_EQUAL_UINT(ECCOP_LIB_WORD_COUNT, spy.program_writes);
}

static void test_a_short_input_does_not_keep_a_stray_words_upper_half(void) {
    assert_device_works();
    flip_bit(SLOT_OF(PX), device.driver.width - 1u);
    assert_device_works();
}

static void test_a_reset_of_the_idle_core_is_not_blamed_on_the_input(void) {
    uint8_t secret[32];
    spy.reset_after_write = SLOT_OF(A);
    ASSERT_STATUS(ECCOP_ERR_RESET, eccop_curve_validate(&context, false));
    spy.reset_after_write = SLOT_OF(KEY);
    ASSERT_STATUS(ECCOP_ERR_RESET, derive_sample(secret));
    spy.reset_before_read = SLOT_OF(OUTCOME);
    ASSERT_STATUS(ECCOP_ERR_RESET, derive_sample(secret));
    assert_device_works();
}

static void reset_before_the_last_word(uint32_t word) {
    if (word == CALL_OF(LOWER_S) || word == ECCOP_WORD_CALL(ECCOP_ED_ROUTINE_VALIDATE)) {
        reset_core();
    }
}

static void test_a_reset_just_before_a_word_gives_no_signature_and_blames_no_key(void) {
    uint8_t signature[64], public_key[32];
    spy.before_push = reset_before_the_last_word;
    ASSERT_STATUS(ECCOP_ERR_RESET,
                  eccop_sign_low_s(&context, WHOLE(sample_key), ECCOP_HASH_SHA256,
                                   WHOLE(sample_digest), ECCOP_NONCE_HEDGED, WHOLE(signature)));
    ASSERT_OK(
        eccop_eddsa_public_key(&context, &eccop_ed25519, WHOLE(sample_key), WHOLE(public_key)));
    ASSERT_STATUS(ECCOP_ERR_RESET,
                  eccop_eddsa_public_key_validate(&context, &eccop_ed25519, WHOLE(public_key)));
}

static uint8_t shared_digest[32];

static void change_the_digest_once_it_is_written(uint32_t offset) {
    if (offset == SLOT_OF(DIGEST) + 28) {
        shared_digest[31] ^= 1;
    }
}

/* Otherwise the other digest's nonce would sign this one, and the two give the key away. */
static void test_a_digest_that_changes_during_the_call_keeps_its_own_nonce(void) {
    uint8_t signature[64];
    memcpy(shared_digest, WHOLE(sample_digest));
    spy.before_access = change_the_digest_once_it_is_written;
    ASSERT_OK(eccop_sign(&context, WHOLE(sample_key), ECCOP_HASH_SHA256, WHOLE(shared_digest),
                         ECCOP_NONCE_DETERMINISTIC, WHOLE(signature)));
    ASSERT_DIFFERENT(shared_digest, sample_digest);
    ASSERT_SAME(sample_signature, signature);
}

static void test_a_reset_between_calls_goes_unnoticed(void) {
    ASSERT_OK(verify_sample(sample_signature));
    reset_core();
    ASSERT_OK(verify_sample(sample_signature));
}

static void test_a_skipped_verification_is_no_match(void) {
    const uint32_t skip = ECCOP_WORD_RETURN();
    ASSERT_OK(eccop_driver_load(&probe, ECCOP_LIB_ROUTINE_VERIFY_WITHOUT_TABLE, &skip, 1));
    ASSERT_STATUS(ECCOP_ERR_SIGNATURE, verify_sample(sample_signature));
}

void run_recovery_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_error_error_then_success);
    RUN_TEST(test_bad_input_does_not_cost_a_reload);
    RUN_TEST(test_a_table_that_is_damaged_again_gives_a_fault_and_is_made_again);
    RUN_TEST(test_a_table_damaged_between_calls_fails_no_call);
    RUN_TEST(test_stray_words_cannot_replace_a_cached_curve);
    RUN_TEST(test_a_fault_in_a_curves_first_use_is_caught_and_not_kept);
    RUN_TEST(test_lost_interrupts_cost_only_time);
    RUN_TEST(test_a_core_that_stays_busy_times_out);
    RUN_TEST(test_a_reset_of_the_core_gives_no_result);
    RUN_TEST(test_a_core_whose_constants_are_unsound_is_loaded_again);
    RUN_TEST(test_a_short_input_does_not_keep_a_stray_words_upper_half);
    RUN_TEST(test_a_reset_of_the_idle_core_is_not_blamed_on_the_input);
    RUN_TEST(test_a_reset_just_before_a_word_gives_no_signature_and_blames_no_key);
    RUN_TEST(test_a_digest_that_changes_during_the_call_keeps_its_own_nonce);
    RUN_TEST(test_a_reset_between_calls_goes_unnoticed);
    RUN_TEST(test_a_skipped_verification_is_no_match);
}
