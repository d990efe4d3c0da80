/* How the files of the FreeRTOS board reach each other. */
#ifndef ECCOP_PORT_FREERTOS_PORT_H
#define ECCOP_PORT_FREERTOS_PORT_H

/* Call these from a task: AMD's BSP can lose interrupts enabled before the scheduler starts. */
void core_start(void);
void uart_start(void);
void attach_core_interrupt(void (*handler)(void *unused));
void attach_uart_interrupt(void (*handler)(void *unused));

#endif
