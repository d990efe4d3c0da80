/* The one object that QEMU's image has and the KC705's has not. */
#include <unistd.h>

#include "control.h"
#include "microblaze/devices.h"

void _exit(int status) {
    for (;;) {
        DEVICE_REGISTER(CONTROL_BASE, CONTROL_EXIT) = (uint32_t)status;
    }
}

/* Sleeping lets QEMU skip to the next interrupt, and keeps waits out of instruction counts. */
void vApplicationIdleHook(void) {
    DEVICE_REGISTER(CONTROL_BASE, CONTROL_IDLE) = 0;
    __asm__ volatile("mbar 16");
}
