/* What an application gets from its board: the simulated one, a MicroBlaze with FreeRTOS or
 * without, or the RISC-V SoC. */
#ifndef ECCOP_PORT_BOARD_H
#define ECCOP_PORT_BOARD_H

#include "eccop/platform.h"

/* The application defines this. Under FreeRTOS it is a task. A simulated board exits with its
 * result, and a real one halts. */
int board_main(void);

/* Such as "sim". */
extern const char board_name[];

/* The hooks for the board's coprocessor. `entropy` is NULL, for the application to fill in. */
eccop_platform_t board_platform(void);

/* The hooks for sealed keys. Under the server, a board that leaves this out has no such keys. */
eccop_root_t board_root(void);

/* Waits for the UART and returns 1 to `size` bytes, or 0 if a simulated board's input has ended.
 * One task at a time may receive, and one may send. */
size_t board_receive(uint8_t *bytes, size_t size);
void board_send(const uint8_t *bytes, size_t size);

/* Reports why the board cannot go on, and stops it. An interrupt handler may call this. */
_Noreturn void board_fail(const char *reason);

/* Fills `bytes` from the UART, or returns false if the input ends first. */
bool board_receive_all(uint8_t *bytes, size_t size);

void board_print(const char *text);
void board_print_character(int character);
void board_print_number(uint32_t number);

#endif
