/* No single upset makes a verification or a validation accept what is wrong. */
#include "fixture.h"

/* An upset that happens to undo what is wrong with an input, in one pass only. */
static struct upset {
    uint32_t call, slot;
    unsigned passes_to_skip;
} upset;

static void mend_the_input_once(uint32_t word) {
    if (word == upset.call && upset.passes_to_skip-- == 0) {
        flip_bit(upset.slot, 0);
        spy.before_push = NULL;
    }
}

static void assert_only_high_withstands(eccop_status_t (*check)(void), struct upset planned,
                                        eccop_status_t refusal) {
    spy.entropy_fails = true;
    const eccop_status_t expected[] = {ECCOP_OK, ECCOP_ERR_FAULT, refusal};
    for (unsigned round = 0; round < 3; round++) {
        context.protection = round == 0 ? ECCOP_PROTECTION_STANDARD : ECCOP_PROTECTION_HIGH;
        upset = planned;
        upset.passes_to_skip = round == 2;
        spy.before_push = mend_the_input_once;
        ASSERT_STATUS(expected[round], check());
    }
}

static eccop_status_t verify_a_forgery(void) {
    uint8_t signature[64];
    memcpy(signature, WHOLE(sample_signature));
    signature[63] ^= 1;
    return verify_sample(signature);
}

static void test_high_verifies_twice(void) {
    assert_only_high_withstands(verify_a_forgery,
                                (struct upset){CALL_OF(DO_VERIFY_WITHOUT_TABLE), SLOT_OF(SIG_S), 0},
                                ECCOP_ERR_SIGNATURE);
}

static eccop_status_t validate_a_bad_point(void) {
    uint8_t point[65];
    memcpy(point, WHOLE(sample_public));
    point[64] ^= 1;
    return eccop_public_key_validate(&context, WHOLE(point), NULL, 0);
}

static void test_high_validates_a_point_twice(void) {
    assert_only_high_withstands(validate_a_bad_point,
                                (struct upset){CALL_OF(DO_VALIDATE), SLOT_OF(PY), 0},
                                ECCOP_ERR_POINT_OFF_CURVE);
}

static eccop_status_t validate_a_bad_curve(void) {
    static const uint8_t p = 103, a = 1, b = 4, gx = 0, gy = 3 /* for 2 */, n = 103, h = 1;
    static const eccop_curve_t curve = {1, 1, 1, &p, &a, &b, &gx, &gy, &n, &h};
    context.curve = &curve;
    return eccop_curve_validate(&context, true);
}

static void test_high_validates_a_curve_twice(void) {
    assert_only_high_withstands(
        validate_a_bad_curve, (struct upset){CALL_OF(CHECK_A), SLOT_OF(GY), 0}, ECCOP_ERR_CURVE_G);
}

static void test_a_verdict_with_one_wrong_bit_is_a_fault(void) {
    spy.misread = SLOT_OF(OUTCOME);
    ASSERT_STATUS(ECCOP_ERR_FAULT, verify_a_forgery());
}

void run_verdict_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_high_verifies_twice);
    RUN_TEST(test_high_validates_a_point_twice);
    RUN_TEST(test_high_validates_a_curve_twice);
    RUN_TEST(test_a_verdict_with_one_wrong_bit_is_a_fault);
}
