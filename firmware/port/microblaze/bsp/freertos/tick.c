/* The scheduler's tick, from the AXI timer, and its idle hook. */
#include "FreeRTOS.h"
#include "task.h"

#include "microblaze/devices.h"

#define TIMER_CONTROL DEVICE_REGISTER(BOARD_TIMER_BASE, 0x0)
#define TIMER_LOAD DEVICE_REGISTER(BOARD_TIMER_BASE, 0x4)

#define TIMER_COUNT_DOWN 0x002u
#define TIMER_RELOAD 0x010u
#define TIMER_LOAD_NOW 0x020u
#define TIMER_INTERRUPT 0x040u
#define TIMER_ENABLE 0x080u
#define TIMER_EXPIRED 0x100u /* writing 1 clears it */
#define TIMER_RUN (TIMER_COUNT_DOWN | TIMER_RELOAD | TIMER_INTERRUPT | TIMER_ENABLE)

void vPortTickISR(void *unused);

void vApplicationSetupTimerInterrupt(void) {
    xPortInstallInterruptHandler(BOARD_TIMER_IRQ, vPortTickISR, NULL);
    vPortEnableInterrupt(BOARD_TIMER_IRQ);
    TIMER_LOAD = BOARD_BUS_HZ / configTICK_RATE_HZ - 2; /* a reload takes two clocks */
    TIMER_CONTROL = TIMER_LOAD_NOW | TIMER_EXPIRED;
    TIMER_CONTROL = TIMER_RUN;
}

void vApplicationClearTimerInterrupt(void) {
    TIMER_CONTROL = TIMER_RUN | TIMER_EXPIRED;
}

/* QEMU's image has its own, which sleeps. */
__attribute__((weak)) void vApplicationIdleHook(void) {}
