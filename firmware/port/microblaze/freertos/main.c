/* Starts FreeRTOS with the application as its one task. */
#include <unistd.h>

#include "FreeRTOS.h"
#include "task.h"

#include "board.h"
#include "port.h"

#if configCHECK_FOR_STACK_OVERFLOW != 2 || configSUPPORT_STATIC_ALLOCATION != 1
#error "FreeRTOS must have static allocation, and stack overflow checks of method 2"
#endif

#define MAIN_STACK_WORDS (12u * 1024u / sizeof(StackType_t))
#define MAIN_PRIORITY (tskIDLE_PRIORITY + 2)

static StackType_t main_stack[MAIN_STACK_WORDS];

static void main_task(void *unused) {
    (void)unused;
    core_start();
    uart_start();
    const int status = board_main();
    taskDISABLE_INTERRUPTS();
    _exit(status);
}

int main(void) {
    static StaticTask_t task;
    xTaskCreateStatic(main_task, "main", MAIN_STACK_WORDS, NULL, MAIN_PRIORITY, main_stack, &task);
    vTaskStartScheduler();
    board_fail("the scheduler did not start");
}

void vApplicationStackOverflowHook(TaskHandle_t task, char *name) {
    (void)task;
    (void)name;
    board_fail("a task overflowed its stack");
}
