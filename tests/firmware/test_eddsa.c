/* EdDSA from C: arguments, countermeasures and upset hashes. tests/host checks the answers. */
#include "driver/batch.h"
#include "ecc/eddsa_job.h"
#include "eccop/xdh.h"
#include "fixture.h"

#define ED_SLOT(name) ECCOP_SLOT_REGISTER(ED_REG(name))
#define IS_CALL(word, routine) ((word) == ECCOP_WORD_CALL(ECCOP_ED_ROUTINE_##routine))

/* The digests of a signature that is computed twice, in their order. */
enum {
    KEY_0,
    KEY_1,
    NONCE,
    NONCE_AGAIN_0,
    NONCE_AGAIN_1,
    CHALLENGE_0,
    CHALLENGE_1,
    DIGESTS
};
#define CHALLENGE_AT_NONE 3u

static const eccop_eddsa_curve_t *const ed = &eccop_ed25519;
static const uint8_t key[ECCOP_ED25519_KEY_SIZE] = {1, 2, 3}, message[] = {4, 5, 6};
static uint8_t signature[ECCOP_ED25519_SIGNATURE_SIZE];

static eccop_status_t sign_on(const eccop_eddsa_curve_t *curve) {
    memset(signature, 0, sizeof signature);
    return eccop_eddsa_sign(&context, curve, NULL, WHOLE(key), WHOLE(message), WHOLE(signature));
}

static void test_a_bad_argument_is_named_and_wipes_its_job(void) {
    static eccop_eddsa_signer_t signer;
    const eccop_eddsa_variant_t no_context = {.context_size = 1};
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, sign_on(NULL));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_eddsa_sign_start(NULL, &context, ed, NULL, WHOLE(key)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_eddsa_sign_start(&signer, NULL, ed, NULL, WHOLE(key)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT,
                  eccop_eddsa_sign_start(&signer, &context, ed, &no_context, WHOLE(key)));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_eddsa_sign_start(&signer, &context, ed, NULL, key, 31));
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_eddsa_public_key(&context, ed, WHOLE(key), signature, 31));

    ASSERT_OK(eccop_eddsa_sign_start(&signer, &context, ed, NULL, WHOLE(key)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_eddsa_sign_update(&signer, NULL, 1));
    ASSERT_WIPED(signer);
    ASSERT_STATUS(ECCOP_ERR_STATE, eccop_eddsa_sign_rewind(&signer, &context));

    eccop_verdict_t verdict = ECCOP_VERDICT_VALID;
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_eddsa_verify(&context, ed, NULL, key, 31, WHOLE(message),
                                                       WHOLE(signature), &verdict));
    TEST_ASSERT_EQUAL(ECCOP_VERDICT_INVALID, verdict);
}

static struct {
    unsigned digests, digest, byte;
} upset;

static eccop_status_t finish_with_upset(eccop_eddsa_hash_state_t *state, uint8_t *digest) {
    const eccop_status_t status = ed->hash->finish(state, digest);
    digest[upset.byte] ^= upset.digests++ == upset.digest;
    return status;
}

static eccop_status_t sign_with_upset(unsigned digest, unsigned byte) {
    eccop_eddsa_hash_t hash = *ed->hash;
    const eccop_eddsa_curve_t curve = {ed->size, ed->group, &hash};
    hash.finish = finish_with_upset;
    upset.digests = 0;
    upset.digest = digest;
    upset.byte = byte;
    return sign_on(&curve);
}

static void test_an_upset_in_any_digest_releases_nothing_above_none(void) {
    uint8_t right[sizeof signature];
    ASSERT_OK(sign_on(ed));
    memcpy(right, signature, sizeof right);
    /* The same R with another S, which gives the key away. */
    ASSERT_OK(sign_with_upset(CHALLENGE_AT_NONE, 9));
    TEST_ASSERT_EQUAL_HEX8_ARRAY(right, signature, sizeof key);
    ASSERT_DIFFERENT(right, signature);

    context.protection = ECCOP_PROTECTION_STANDARD;
    for (unsigned digest = 0; digest < DIGESTS; digest++) {
        const eccop_status_t status = digest == NONCE ? ECCOP_ERR_MESSAGE_CHANGED : ECCOP_ERR_FAULT;
        ASSERT_STATUS(status, sign_with_upset(digest, 9));
        ASSERT_ZERO(signature);
    }
    TEST_ASSERT_EQUAL_UINT(DIGESTS, upset.digests);
    /* The second half of a key's digest is the nonce's prefix. */
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_with_upset(KEY_1, sizeof key + 9));
}

static struct intermediates {
    uint8_t scalar[32], z[32];
} seen;

static void look_after_the_combs(uint32_t word) {
    if (IS_CALL(word, TO_AFFINE) || IS_CALL(word, TO_MONTGOMERY)) {
        ASSERT_OK(eccop_driver_read(&probe, ED_SLOT(K), WHOLE(seen.scalar)));
        ASSERT_OK(eccop_driver_read(&probe, ED_SLOT(Z), WHOLE(seen.z)));
    }
}

static void assert_only_the_protected_levels_vary(eccop_status_t (*multiply)(void)) {
    spy.before_push = look_after_the_combs;
    for (unsigned level = 0; level <= ECCOP_PROTECTION_HIGH; level++) {
        context.protection = (eccop_protection_t)level;
        ASSERT_OK(multiply());
        const struct intermediates first = seen;
        ASSERT_OK(multiply());
        const bool same = level == ECCOP_PROTECTION_NONE;
        TEST_ASSERT_EQUAL(same, memcmp(first.scalar, seen.scalar, sizeof seen.scalar) == 0);
        TEST_ASSERT_EQUAL(same, memcmp(first.z, seen.z, sizeof seen.z) == 0);
    }
}

static eccop_status_t make_ed25519_key(void) {
    return eccop_eddsa_public_key(&context, ed, WHOLE(key), WHOLE(signature));
}

static eccop_status_t make_x25519_key(void) {
    return eccop_xdh_public_key(&context, &eccop_x25519, WHOLE(key), WHOLE(signature));
}

static void test_only_the_protected_levels_vary_the_combs_scalar_and_coordinates(void) {
    assert_only_the_protected_levels_vary(make_ed25519_key);
    assert_only_the_protected_levels_vary(make_x25519_key);
}

static uint8_t mask[32];

/* Between two passes the core has just been stopped, which a checked read takes for a reset. */
static void look_after_the_response(uint32_t word) {
    static bool has_responded;
    if (has_responded) {
        eccop_driver_get(&probe, ED_SLOT(MASK), WHOLE(mask));
    }
    has_responded = IS_CALL(word, RESPOND_MASKED);
}

static void test_the_keys_mask_is_fresh_whole_and_wiped_and_needs_entropy(void) {
    uint8_t first[sizeof mask];
    context.curve = NULL;
    context.protection = ECCOP_PROTECTION_STANDARD;
    spy.before_push = look_after_the_response;
    ASSERT_OK(sign_on(ed));
    memcpy(first, mask, sizeof first);
    ASSERT_OK(sign_on(ed));
    ASSERT_DIFFERENT(first, mask);
    TEST_ASSERT_TRUE_MESSAGE(memcmp(first, mask, 4) != 0, "the key's highest bits have no mask");
    assert_registers_are_clear();
    spy.entropy_fails = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, sign_on(ed));
    ASSERT_ZERO(signature);
}

/* The product is then of another curve than the one that checks it. */
static void spoil_the_curve(uint32_t word) {
    if (IS_CALL(word, MULTIPLY_NONE)) {
        flip_bit(ED_SLOT(B), 9);
    }
}

static void test_a_product_off_the_curve_is_caught_even_at_none(void) {
    spy.before_push = spoil_the_curve;
    ASSERT_STATUS(ECCOP_ERR_FAULT, sign_on(ed));
    ASSERT_ZERO(signature);
}

void run_eddsa_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_a_bad_argument_is_named_and_wipes_its_job);
    RUN_TEST(test_an_upset_in_any_digest_releases_nothing_above_none);
    RUN_TEST(test_only_the_protected_levels_vary_the_combs_scalar_and_coordinates);
    RUN_TEST(test_the_keys_mask_is_fresh_whole_and_wiped_and_needs_entropy);
    RUN_TEST(test_a_product_off_the_curve_is_caught_even_at_none);
}
