/* Unity for tests that run on a board: output to its UART, and no floating point. */
#ifndef ECCOP_PORT_UNITY_CONFIG_H
#define ECCOP_PORT_UNITY_CONFIG_H

void board_print_character(int character);

#define UNITY_OUTPUT_CHAR(character) board_print_character(character)
#define UNITY_EXCLUDE_FLOAT
#define UNITY_SUPPORT_64

#endif
