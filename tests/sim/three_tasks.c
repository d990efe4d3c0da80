/* Three tasks sign at once, each on its own curve, while a fourth of lower priority counts.
 * Prints "CURVE MESSAGE SIGNATURE" in the order that they finish, then what the fourth saw. */
#include <string.h>

#include "FreeRTOS.h"
#include "task.h"

#include "eccop/curves.h"
#include "eccop/eccop.h"
#include "microblaze/devices.h"
#include "test_platform.h"

#define SIGNERS 3
#define ROUNDS 2
#define STACK_WORDS 2048

typedef struct {
    const char *name;
    const eccop_curve_t *curve;
} signer_t;

static const signer_t signers[SIGNERS] = {
    {"NIST192p", &eccop_p192},
    {"BRAINPOOLP256r1", &eccop_brainpoolp256r1},
    {"NIST384p", &eccop_p384},
};

static eccop_device_t device;
static TaskHandle_t main_task;
static volatile uint32_t turns_while_busy;

static void print_line(const char *name, uint8_t round, const uint8_t *signature, size_t size) {
    vTaskSuspendAll();
    board_print(name);
    board_print(" ");
    board_print_number(round);
    board_print(" ");
    for (size_t i = 0; i < size; i++) {
        board_print_character("0123456789abcdef"[signature[i] >> 4]);
        board_print_character("0123456789abcdef"[signature[i] & 15]);
    }
    board_print("\n");
    xTaskResumeAll();
}

/* The key's bytes are all 0x11, and the digest's are all the round's number. */
static void sign_task(void *argument) {
    const signer_t *self = argument;
    eccop_context_t context = {.device = &device, .curve = self->curve};
    uint8_t key[ECCOP_MAX_NUMBER_SIZE], digest[32], signature[ECCOP_MAX_SIGNATURE_SIZE];
    memset(key, 0x11, sizeof key);
    for (uint8_t round = 1; round <= ROUNDS; round++) {
        memset(digest, round, sizeof digest);
        const eccop_status_t status = eccop_sign(
            &context, key, ECCOP_PRIVATE_KEY_SIZE(self->curve), ECCOP_HASH_SHA256, digest,
            sizeof digest, ECCOP_NONCE_DETERMINISTIC, signature, sizeof signature);
        if (status != ECCOP_OK) {
            board_fail(eccop_status_message(status));
        }
        print_line(self->name, round, signature, ECCOP_SIGNATURE_SIZE(self->curve));
        taskYIELD();
    }
    xTaskNotifyGive(main_task);
    vTaskDelete(NULL);
}

static void count_task(void *unused) {
    for (;;) {
        turns_while_busy += (core_read(unused, ECCOP_REG_STATUS) & ECCOP_STATUS_BUSY_MASK) != 0;
    }
}

/* The driver would get by on time-outs, so only this shows that the interrupt ends each wait. */
static bool (*board_wait)(void *context, uint32_t timeout_ms);
static uint32_t interrupts;

static bool counted_wait(void *context, uint32_t timeout_ms) {
    if (!board_wait(context, timeout_ms)) {
        board_fail("a wait ran into its time-out");
    }
    interrupts++;
    return true;
}

static void print_count(const char *name, uint32_t count) {
    board_print(name);
    board_print_number(count);
    board_print("\n");
}

int board_main(void) {
    static StaticTask_t tasks[SIGNERS + 1];
    static StackType_t stacks[SIGNERS + 1][STACK_WORDS];
    eccop_platform_t platform = test_platform();
    board_wait = platform.wait;
    platform.wait = counted_wait;
    main_task = xTaskGetCurrentTaskHandle();
    if (eccop_init(&device, &platform) != ECCOP_OK) {
        return 1;
    }
    xTaskCreateStatic(count_task, "count", STACK_WORDS, NULL, tskIDLE_PRIORITY + 1, stacks[SIGNERS],
                      &tasks[SIGNERS]);
    for (size_t i = 0; i < SIGNERS; i++) {
        xTaskCreateStatic(sign_task, "sign", STACK_WORDS, (void *)&signers[i], tskIDLE_PRIORITY + 2,
                          stacks[i], &tasks[i]);
    }
    for (size_t i = 0; i < SIGNERS; i++) {
        ulTaskNotifyTake(pdFALSE, portMAX_DELAY);
    }
    print_count("turns ", turns_while_busy);
    print_count("interrupts ", interrupts);
    return 0;
}
