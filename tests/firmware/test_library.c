/* The C API's answers, argument checks and cache. tests/programs has the edge cases of the curves.
 */
#include "fixture.h"

static void test_known_answers_hold_at_every_level(void) {
    for (unsigned level = 0; level <= ECCOP_PROTECTION_HIGH; level++) {
        uint8_t public_key[65], signature[64];
        context.protection = (eccop_protection_t)level;
        context.curve = &eccop_p256;
        ASSERT_OK(eccop_public_key(&context, WHOLE(sample_key), WHOLE(public_key)));
        ASSERT_SAME(sample_public, public_key);
        ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
        ASSERT_SAME(sample_signature, signature);
        assert_device_works();
    }
}

static void test_hedged_signatures_differ_and_verify(void) {
    uint8_t first[64], second[64];
    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, first));
    ASSERT_OK(sign_sample(ECCOP_NONCE_HEDGED, second));
    ASSERT_DIFFERENT(first, second);
    ASSERT_OK(verify_sample(first));
    first[40] ^= 1;
    ASSERT_STATUS(ECCOP_ERR_SIGNATURE, verify_sample(first));
}

static void test_a_generated_key_matches_its_public_key(void) {
    uint8_t key[32], generated[65], computed[65];
    ASSERT_OK(eccop_keygen(&context, WHOLE(key), WHOLE(generated)));
    ASSERT_OK(eccop_public_key(&context, WHOLE(key), WHOLE(computed)));
    ASSERT_SAME(generated, computed);
}

static void test_public_operations_need_no_entropy(void) {
    uint8_t compressed[33] = {3}, point[65];
    memcpy(&compressed[1], &sample_public[1], 32);
    context.protection = ECCOP_PROTECTION_HIGH;
    ASSERT_OK(verify_sample(sample_signature));
    ASSERT_OK(eccop_public_key_validate(&context, WHOLE(compressed), WHOLE(point)));
    ASSERT_SAME(sample_public, point);
    TEST_ASSERT_EQUAL_UINT(0, spy.entropy_calls);
}

static void test_without_entropy_whatever_needs_it_is_refused(void) {
    uint8_t key[32] = {0}, point[65] = {0}, signature[64] = {0};
    spy.entropy_fails = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_keygen(&context, WHOLE(key), WHOLE(point)));
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, sign_sample(ECCOP_NONCE_HEDGED, signature));
    context.protection = ECCOP_PROTECTION_STANDARD;
    spied_platform.entropy = NULL;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, derive_sample(key));
    ASSERT_ZERO(key);
    ASSERT_ZERO(point);
    ASSERT_ZERO(signature);
    context.protection = ECCOP_PROTECTION_NONE;
    assert_device_works();
}

static void test_a_source_stuck_at_zero_gives_no_key(void) {
    uint8_t key[32], point[65];
    spy.entropy_is_stuck = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, eccop_keygen(&context, WHOLE(key), WHOLE(point)));
}

static void test_wrong_lengths_are_refused(void) {
    uint8_t out[65];
    eccop_verdict_t verdict;
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_public_key(&context, sample_key, 31, out, 65));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_public_key(&context, sample_key, 32, out, 64));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_keygen(&context, out, 31, out, 65));
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_ecdh(&context, sample_key, 32, sample_public, 65, out, 31));
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_public_key_validate(&context, sample_public, 65, out, 64));
    ASSERT_STATUS(ECCOP_ERR_SIGNATURE,
                  eccop_verify(&context, WHOLE(sample_public), WHOLE(sample_digest),
                               sample_signature, 63, &verdict));
}

static void test_keys_of_0_and_of_n_or_more_are_refused_everywhere(void) {
    const uint8_t zero[32] = {0};
    const uint8_t *const keys[] = {zero, eccop_p256.n, eccop_p256.p};
    uint8_t out[65];
    for (size_t i = 0; i < ECCOP_COUNT(keys); i++) {
        ASSERT_STATUS(ECCOP_ERR_PRIVATE_KEY, eccop_public_key(&context, keys[i], 32, WHOLE(out)));
        ASSERT_STATUS(ECCOP_ERR_PRIVATE_KEY,
                      eccop_ecdh(&context, keys[i], 32, WHOLE(sample_public), WHOLE(out)));
        ASSERT_STATUS(ECCOP_ERR_PRIVATE_KEY,
                      eccop_sign(&context, keys[i], 32, ECCOP_HASH_SHA256, WHOLE(sample_digest),
                                 ECCOP_NONCE_HEDGED, WHOLE(out)));
    }
}

static void test_the_cofactor_exchange_takes_any_point_but_one_of_small_order(void) {
    /* y^2 = x^3 + x + 1 mod 23 has 28 points. Q = (3, 10) generates them, and 8*Q = (13, 16). */
    const uint8_t v[] = {23, 1, 1, 13, 16, 7, 4}, key[] = {2};
    const uint8_t mixed[] = {4, 3, 10}, order_2[] = {4, 4, 0}, order_4[] = {4, 11, 3};
    const eccop_curve_t toy = {1, 1, 1, &v[0], &v[1], &v[2], &v[3], &v[4], &v[5], &v[6]};
    uint8_t x = 0;
    context.curve = &toy;
    context.protection = ECCOP_PROTECTION_STANDARD;
    ASSERT_STATUS(ECCOP_ERR_POINT_SUBGROUP, eccop_ecdh(&context, WHOLE(key), WHOLE(mixed), &x, 1));
    ASSERT_STATUS(ECCOP_ERR_POINT_SUBGROUP,
                  eccop_ecdh_cofactor(&context, WHOLE(key), WHOLE(order_2), &x, 1));
    ASSERT_STATUS(ECCOP_ERR_POINT_SUBGROUP,
                  eccop_ecdh_cofactor(&context, WHOLE(key), WHOLE(order_4), &x, 1));
    ASSERT_OK(eccop_ecdh_cofactor(&context, WHOLE(key), WHOLE(mixed), &x, 1));
    TEST_ASSERT_EQUAL_UINT(13, x);
}

static void test_malformed_points_are_refused(void) {
    const uint8_t infinity[] = {0};
    uint8_t hybrid[65];
    memcpy(hybrid, sample_public, sizeof hybrid);
    hybrid[0] = 7;
    ASSERT_STATUS(ECCOP_ERR_POINT_INFINITY,
                  eccop_public_key_validate(&context, WHOLE(infinity), NULL, 0));
    ASSERT_STATUS(ECCOP_ERR_POINT_ENCODING,
                  eccop_public_key_validate(&context, WHOLE(hybrid), NULL, 0));
    for (size_t size = 0; size < sizeof sample_public; size++) {
        ASSERT_STATUS(ECCOP_ERR_POINT_ENCODING,
                      eccop_public_key_validate(&context, sample_public, size, NULL, 0));
    }
}

static void test_missing_and_unknown_arguments_are_refused(void) {
    uint8_t out[65];
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_public_key(NULL, WHOLE(sample_key), WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_public_key(&context, NULL, 32, WHOLE(out)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, sign_sample(ECCOP_NONCE_HEDGED, NULL));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, sign_sample((eccop_nonce_t)2, out));
    for (unsigned hash = 0; hash <= 6; hash += 6) {
        ASSERT_STATUS(ECCOP_ERR_HASH,
                      eccop_sign(&context, WHOLE(sample_key), (eccop_hash_t)hash,
                                 WHOLE(sample_digest), ECCOP_NONCE_HEDGED, WHOLE(out)));
    }
    context.protection = (eccop_protection_t)3;
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, derive_sample(out));
    context = (eccop_context_t){.device = &device};
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_curve_validate(&context, false));
}

static void test_validation_names_a_parameter_that_is_not_below_p(void) {
    eccop_curve_t curve = eccop_p256;
    context.curve = &curve;
    curve.gy = curve.p;
    ASSERT_STATUS(ECCOP_ERR_CURVE_G, eccop_curve_validate(&context, false));
    curve.b = curve.p;
    ASSERT_STATUS(ECCOP_ERR_CURVE_B, eccop_curve_validate(&context, false));
    curve.a = curve.p;
    ASSERT_STATUS(ECCOP_ERR_CURVE_A, eccop_curve_validate(&context, false));
}

static void test_a_curve_is_known_by_its_values_not_its_address(void) {
    eccop_curve_t curve = eccop_brainpoolp256r1;
    context.curve = &curve;
    ASSERT_OK(eccop_public_key_validate(&context, WHOLE(bob_public), NULL, 0));
    uint32_t first_use = context.stats.setup_cycles;
    context.curve = &eccop_brainpoolp256r1;
    ASSERT_OK(eccop_public_key_validate(&context, WHOLE(bob_public), NULL, 0));
    TEST_ASSERT_LESS_THAN_UINT32(first_use / 4, context.stats.setup_cycles);
    curve.b = eccop_brainpoolp256t1.b;
    context.curve = &curve;
    ASSERT_STATUS(ECCOP_ERR_POINT_OFF_CURVE,
                  eccop_public_key_validate(&context, WHOLE(bob_public), NULL, 0));
}

#define FROM_DER(out, ...)                                                                         \
    eccop_signature_from_der(&eccop_p256, WHOLE(((const uint8_t[]){__VA_ARGS__})), WHOLE(out))

static void test_der_signatures_are_padded_to_the_order(void) {
    uint8_t raw[64], expected[64] = {[31] = 0x80, [62] = 1, [63] = 2};
    ASSERT_OK(FROM_DER(raw, 0x30, 8, 2, 2, 0, 0x80, 2, 2, 1, 2));
    ASSERT_SAME(expected, raw);
}

static void test_der_that_is_not_strict_is_refused(void) {
    uint8_t raw[64];
    const eccop_status_t statuses[] = {
        FROM_DER(raw, 0x30, 6, 2, 1, 0x80, 2, 1, 1),       /* negative */
        FROM_DER(raw, 0x30, 7, 2, 2, 0, 1, 2, 1, 1),       /* padded */
        FROM_DER(raw, 0x30, 5, 2, 0, 2, 1, 1),             /* empty */
        FROM_DER(raw, 0x30, 0x81, 6, 2, 1, 1, 2, 1, 1),    /* long form of a short length */
        FROM_DER(raw, 0x30, 6, 2, 1, 1, 2, 1, 1, 0),       /* a byte after it */
        FROM_DER(raw, 0x30, 7, 2, 1, 1, 2, 1, 1, 0),       /* a byte inside it */
        FROM_DER(raw, 0x30, 6, 2, 1, 1, 2, 1),             /* cut */
        FROM_DER(raw, 0x30, 38, 2, 33, 1, [37] = 2, 1, 1), /* r longer than n */
    };
    for (size_t i = 0; i < ECCOP_COUNT(statuses); i++) {
        ASSERT_STATUS(ECCOP_ERR_SIGNATURE, statuses[i]);
    }
}

void run_library_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_known_answers_hold_at_every_level);
    RUN_TEST(test_hedged_signatures_differ_and_verify);
    RUN_TEST(test_a_generated_key_matches_its_public_key);
    RUN_TEST(test_public_operations_need_no_entropy);
    RUN_TEST(test_without_entropy_whatever_needs_it_is_refused);
    RUN_TEST(test_a_source_stuck_at_zero_gives_no_key);
    RUN_TEST(test_wrong_lengths_are_refused);
    RUN_TEST(test_keys_of_0_and_of_n_or_more_are_refused_everywhere);
    RUN_TEST(test_the_cofactor_exchange_takes_any_point_but_one_of_small_order);
    RUN_TEST(test_malformed_points_are_refused);
    RUN_TEST(test_missing_and_unknown_arguments_are_refused);
    RUN_TEST(test_validation_names_a_parameter_that_is_not_below_p);
    RUN_TEST(test_a_curve_is_known_by_its_values_not_its_address);
    RUN_TEST(test_der_signatures_are_padded_to_the_order);
    RUN_TEST(test_der_that_is_not_strict_is_refused);
}
