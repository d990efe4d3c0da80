/* The AXI interrupt controller, behind the names of AMD's driver. */
#include "FreeRTOS.h"

#include "microblaze/devices.h"
#include "microblaze/interrupt_mask.h"

#define INTC_PENDING DEVICE_REGISTER(BOARD_INTC_BASE, 0x04)
#define INTC_ENABLED DEVICE_REGISTER(BOARD_INTC_BASE, 0x08)
#define INTC_ACKNOWLEDGE DEVICE_REGISTER(BOARD_INTC_BASE, 0x0C)
#define INTC_MASTER DEVICE_REGISTER(BOARD_INTC_BASE, 0x1C)
#define INTC_MASTER_ON 0x3u

#define INPUTS 32u
#define EDGE_INPUTS (1u << BOARD_UART_IRQ)

static struct {
    XInterruptHandler handler;
    void *context;
} inputs[INPUTS];

void microblaze_disable_interrupts(void) {
    (void)mask_interrupts();
}

void microblaze_enable_interrupts(void) {
    unmask_interrupts();
}

int XIntc_Initialize(XIntc *controller, uint16_t device) {
    (void)device;
    controller->BaseAddress = BOARD_INTC_BASE;
    INTC_ENABLED = 0;
    INTC_ACKNOWLEDGE = UINT32_MAX;
    return XST_SUCCESS;
}

int XIntc_Start(XIntc *controller, uint8_t mode) {
    (void)controller;
    (void)mode;
    INTC_MASTER = INTC_MASTER_ON;
    return XST_SUCCESS;
}

int XIntc_Connect(XIntc *controller, uint8_t input, XInterruptHandler handler, void *context) {
    (void)controller;
    configASSERT(input < INPUTS);
    inputs[input].handler = handler;
    inputs[input].context = context;
    return XST_SUCCESS;
}

void XIntc_Disconnect(XIntc *controller, uint8_t input) {
    XIntc_Disable(controller, input);
}

void XIntc_Enable(XIntc *controller, uint8_t input) {
    (void)controller;
    INTC_ENABLED |= 1u << input;
}

void XIntc_Disable(XIntc *controller, uint8_t input) {
    (void)controller;
    INTC_ENABLED &= ~(1u << input);
}

/* An edge is acknowledged before its handler, so that the next one is not lost. A level is
 * acknowledged after it, once the handler has lowered the line. */
void XIntc_DeviceInterruptHandler(void *device) {
    (void)device;
    uint32_t pending = INTC_PENDING;
    for (uint32_t input = 0; pending != 0; input++, pending >>= 1) {
        if (pending & 1u) {
            INTC_ACKNOWLEDGE = (1u << input) & EDGE_INPUTS;
            inputs[input].handler(inputs[input].context);
            INTC_ACKNOWLEDGE = (1u << input) & ~EDGE_INPUTS;
        }
    }
}
