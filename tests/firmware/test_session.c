/* Users' own programs. */
#include "eccop/program.h"
#include "fixture.h"

#define TIMEOUT_MS 10u

static eccop_session_t session;

static void begin(const eccop_curve_t *curve, const uint32_t *words, size_t count) {
    session = (eccop_session_t){0};
    ASSERT_OK(eccop_program_begin(&session, &device, curve));
    ASSERT_OK(eccop_program_load(&session, 0, words, count));
}

static uint8_t low_byte(unsigned index) {
    uint8_t byte;
    ASSERT_OK(eccop_program_get(&session, index, &byte, 1));
    return byte;
}

static void test_a_program_continues_where_it_left_off(void) {
    const uint32_t words[] = {ECCOP_WORD_ADDW(2u, 2u, 2u), ECCOP_WORD_RETURN()};
    const uint8_t three = 3;
    begin(NULL, words, ECCOP_COUNT(words));
    ASSERT_OK(eccop_program_set(&session, 2, &three, 1));
    ASSERT_OK(eccop_program_call(&session, 0, TIMEOUT_MS));
    TEST_ASSERT_EQUAL_UINT(6, low_byte(2));
    TEST_ASSERT_NOT_EQUAL(0, session.cycles);
    ASSERT_OK(eccop_program_run(&session, words, 1, TIMEOUT_MS));
    TEST_ASSERT_EQUAL_UINT(12, low_byte(2));
    ASSERT_OK(eccop_program_end(&session));
    assert_registers_are_clear();
}

static void assert_the_library_multiplies(void) {
    const uint32_t words[] = {
        ECCOP_WORD_ADDW(ECCOP_LIB_REG_PX, ECCOP_LIB_REG_GX, 0u),
        ECCOP_WORD_ADDW(ECCOP_LIB_REG_PY, ECCOP_LIB_REG_GY, 0u),
        ECCOP_WORD_CALL(ECCOP_LIB_CONST_MULTIPLY),
        ECCOP_WORD_CALL(ECCOP_LIB_CONST_TO_AFFINE),
    };
    uint8_t y[32];
    ASSERT_OK(eccop_program_set(&session, ECCOP_LIB_REG_K, WHOLE(sample_key)));
    ASSERT_OK(eccop_program_run(&session, words, ECCOP_COUNT(words), TIMEOUT_MS));
    ASSERT_OK(eccop_program_get(&session, ECCOP_LIB_REG_Y, WHOLE(y)));
    ASSERT_SAME(&sample_public[33], y);
}

static void test_a_runaway_is_stopped_and_the_session_keeps_its_curve(void) {
    const uint32_t words[] = {
        ECCOP_WORD_ADDW(2u, 1u, 1u),
        ECCOP_WORD_REPEAT(4095u),
        ECCOP_WORD_REPEAT(4095u),
        ECCOP_WORD_REPEAT(4095u),
        ECCOP_WORD_MULLO(3u, 2u, 2u),
        ECCOP_WORD_NEXT(),
        ECCOP_WORD_NEXT(),
        ECCOP_WORD_NEXT(),
        ECCOP_WORD_RETURN(),
    };
    begin(&eccop_p256, words, ECCOP_COUNT(words));
    ASSERT_STATUS(ECCOP_ERR_TIMEOUT, eccop_program_call(&session, 0, 1));
    TEST_ASSERT_EQUAL_UINT(4, low_byte(3));
    assert_the_library_multiplies();
    ASSERT_OK(eccop_program_end(&session));
}

static void test_random_needs_a_seed(void) {
    const uint32_t words[] = {ECCOP_WORD_RANDOM(2u), ECCOP_WORD_RETURN()};
    uint8_t drawn[2][16], seed[20];
    begin(NULL, words, ECCOP_COUNT(words));
    ASSERT_STATUS(ECCOP_ERR_PROGRAM, eccop_program_call(&session, 0, TIMEOUT_MS));
    TEST_ASSERT_EQUAL_UINT(ECCOP_CAUSE_UNSEEDED, session.error.cause);
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(eccop_program_seed(&session));
        ASSERT_OK(eccop_program_call(&session, 0, TIMEOUT_MS));
        ASSERT_OK(eccop_program_get(&session, 2, WHOLE(drawn[i])));
    }
    ASSERT_DIFFERENT(drawn[0], drawn[1]);
    ASSERT_OK(eccop_program_get(&session, ECCOP_REGISTERS - 1, WHOLE(seed)));
    ASSERT_ZERO(seed);
    ASSERT_OK(eccop_program_end(&session));
}

static void test_a_session_sees_nothing_of_earlier_work(void) {
    const uint32_t words[] = {ECCOP_WORD_PUT(ECCOP_SOURCE_ZERO, 0u, 1u), ECCOP_WORD_RETURN()};
    const uint32_t read_entry_0 = ECCOP_WORD_PICK(2u, ECCOP_SOURCE_ZERO, 0u, 0u, 0u);
    uint8_t signature[64];
    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, signature));
    for (int round = 0; round < 2; round++) {
        begin(NULL, NULL, 0);
        ASSERT_OK(eccop_program_run(&session, &read_entry_0, 1, TIMEOUT_MS));
        assert_registers_are_clear();
        if (round == 0) {
            ASSERT_OK(eccop_program_load(&session, 0, words, ECCOP_COUNT(words)));
        }
        ASSERT_STATUS(round == 0 ? ECCOP_OK : ECCOP_ERR_PROGRAM,
                      eccop_program_call(&session, 0, TIMEOUT_MS));
        ASSERT_OK(eccop_program_end(&session));
    }
}

static void test_a_session_cannot_spoil_the_next_operation(void) {
    const uint32_t fill_the_table[] = {
        ECCOP_WORD_REPEAT(ECCOP_TABLE_ENTRIES),
        ECCOP_WORD_PUT(0u, 0u, 1u),
        ECCOP_WORD_SET(0u, 0u, 1u),
        ECCOP_WORD_NEXT(),
        ECCOP_WORD_RETURN(),
    };
    const uint32_t always_yes[] = {ECCOP_WORD_SUBW(ECCOP_LIB_REG_VERDICT, 0u, 1u),
                                   ECCOP_WORD_RETURN()};
    uint8_t wrong[64];
    memcpy(wrong, sample_signature, sizeof wrong);
    wrong[5] ^= 1;
    ASSERT_OK(verify_sample(sample_signature));
    begin(NULL, fill_the_table, ECCOP_COUNT(fill_the_table));
    ASSERT_OK(eccop_program_call(&session, 0, TIMEOUT_MS));
    ASSERT_OK(eccop_program_load(&session, ECCOP_LIB_ROUTINE_VERIFY_WITHOUT_TABLE, always_yes,
                                 ECCOP_COUNT(always_yes)));
    ASSERT_OK(eccop_program_end(&session));
    ASSERT_STATUS(ECCOP_ERR_SIGNATURE, verify_sample(wrong));
    ASSERT_OK(verify_sample(sample_signature));
}

static void test_calls_out_of_order_or_range_are_refused(void) {
    uint8_t byte = 0;
    begin(NULL, NULL, 0);
    ASSERT_STATUS(ECCOP_ERR_STATE, eccop_program_begin(&session, &device, NULL));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_program_set(&session, 1, &byte, 1));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_program_get(&session, ECCOP_REGISTERS, &byte, 1));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT,
                  eccop_program_call(&session, ECCOP_PROGRAM_WORDS, TIMEOUT_MS));
    ASSERT_OK(eccop_program_end(&session));
    ASSERT_OK(eccop_program_end(&session));
    ASSERT_STATUS(ECCOP_ERR_STATE, eccop_program_get(&session, 2, &byte, 1));
}

static void test_without_a_mutex_a_session_still_keeps_the_core(void) {
    eccop_session_t second = {0};
    spied_platform.lock = spied_platform.unlock = NULL;
    begin(NULL, NULL, 0);
    ASSERT_STATUS(ECCOP_ERR_STATE, verify_sample(sample_signature));
    ASSERT_STATUS(ECCOP_ERR_STATE, eccop_program_begin(&second, &device, NULL));
    ASSERT_OK(eccop_program_end(&session));
    assert_device_works();
}

static void test_a_failed_begin_gives_the_core_back(void) {
    eccop_curve_t curve = eccop_p256;
    curve.p = sample_signature; /* an even number */
    session = (eccop_session_t){0};
    ASSERT_STATUS(ECCOP_ERR_CURVE_P, eccop_program_begin(&session, &device, &curve));
    assert_device_works();
}

static void test_a_scheme_session_multiplies_a_secret_and_then_gives_the_core_back(void) {
    uint8_t y[32];
    ASSERT_OK(derive_sample(y)); /* so another curve has the table's first slot */
    context.curve = &eccop_p256;
    context.protection = ECCOP_PROTECTION_STANDARD;
    session = (eccop_session_t){0};
    ASSERT_OK(eccop_program_begin_scheme(&session, &context));
    ASSERT_STATUS(ECCOP_ERR_STATE, eccop_program_begin_scheme(&session, &context));
    ASSERT_OK(eccop_program_set(&session, ECCOP_LIB_REG_K, WHOLE(sample_key)));
    ASSERT_OK(eccop_program_call(&session, ECCOP_LIB_CONST_SECRET_MULTIPLY_G, TIMEOUT_MS));
    TEST_ASSERT_EQUAL_HEX8(0xFF, low_byte(ECCOP_LIB_REG_VERDICT));
    ASSERT_OK(eccop_program_get(&session, ECCOP_LIB_REG_Y, WHOLE(y)));
    ASSERT_SAME(&sample_public[33], y);
    ASSERT_OK(eccop_program_end(&session));
    assert_registers_are_clear();
    ASSERT_OK(verify_sample(sample_signature));
}

static void test_a_scheme_session_without_entropy_does_not_begin_above_none(void) {
    context.protection = ECCOP_PROTECTION_STANDARD;
    spy.entropy_fails = true;
    session = (eccop_session_t){0};
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_program_begin_scheme(&session, NULL));
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_program_begin_scheme(&session, &context));
    ASSERT_OK(verify_sample(sample_signature));
}

void run_session_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_a_program_continues_where_it_left_off);
    RUN_TEST(test_a_runaway_is_stopped_and_the_session_keeps_its_curve);
    RUN_TEST(test_random_needs_a_seed);
    RUN_TEST(test_a_session_sees_nothing_of_earlier_work);
    RUN_TEST(test_a_session_cannot_spoil_the_next_operation);
    RUN_TEST(test_calls_out_of_order_or_range_are_refused);
    RUN_TEST(test_without_a_mutex_a_session_still_keeps_the_core);
    RUN_TEST(test_a_failed_begin_gives_the_core_back);
    RUN_TEST(test_a_scheme_session_multiplies_a_secret_and_then_gives_the_core_back);
    RUN_TEST(test_a_scheme_session_without_entropy_does_not_begin_above_none);
}
