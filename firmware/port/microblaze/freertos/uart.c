/* The UART under FreeRTOS: its interrupt fills a ring, and tasks sleep while they wait. */
#include "FreeRTOS.h"
#include "semphr.h"
#include "task.h"

#include "board.h"
#include "microblaze/devices.h"
#include "port.h"

/* A power of two that holds a whole request. What does not fit is dropped, like line noise. */
#define RING_SIZE 2048u

/* Only the interrupt moves `head`, and only the receiving task moves `tail`. */
static volatile uint8_t ring[RING_SIZE];
static volatile uint32_t head, tail;

/* Every interrupt gives both, and the task that wakes looks at what has changed. */
static SemaphoreHandle_t receiver_wake, sender_wake;

static void on_interrupt(void *unused) {
    (void)unused;
    for (uint8_t byte; uart_take(&byte);) {
        if (head - tail < RING_SIZE) {
            ring[head % RING_SIZE] = byte;
            head++;
        }
    }
    BaseType_t woken = pdFALSE;
    xSemaphoreGiveFromISR(receiver_wake, &woken);
    xSemaphoreGiveFromISR(sender_wake, &woken);
    portYIELD_FROM_ISR(woken);
}

void uart_start(void) {
    static StaticSemaphore_t receiver_memory, sender_memory;
    receiver_wake = xSemaphoreCreateBinaryStatic(&receiver_memory);
    sender_wake = xSemaphoreCreateBinaryStatic(&sender_memory);
    attach_uart_interrupt(on_interrupt);
    uart_enable_interrupt();

    /* The interrupt is an edge, which bytes that came before it was enabled will never give. */
    taskENTER_CRITICAL();
    on_interrupt(NULL);
    taskEXIT_CRITICAL();
}

size_t board_receive(uint8_t *bytes, size_t size) {
    while (head == tail) {
        xSemaphoreTake(receiver_wake, portMAX_DELAY);
    }
    size_t count = 0;
    for (; count < size && head != tail; tail++) {
        bytes[count++] = ring[tail % RING_SIZE];
        ring[tail % RING_SIZE] = 0; /* it may be part of a private key */
    }
    return count;
}

void board_send(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        while (!uart_put(bytes[i])) {
            xSemaphoreTake(sender_wake, 1);
        }
    }
}
