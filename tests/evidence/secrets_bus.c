/* Lends the sim board's core to another process, through the UART. */
#include "secrets_bus.h"

#include "board.h"

int board_main(void) {
    const eccop_platform_t core = board_platform();
    for (bus_request_t request; board_receive_all((uint8_t *)&request, sizeof request);) {
        if (request.action == BUS_WRITE) {
            core.write(core.context, request.offset, request.value);
            continue;
        }
        const uint32_t answer = request.action == BUS_READ ? core.read(core.context, request.offset)
                                                           : core.wait(core.context, request.value);
        board_send((const uint8_t *)&answer, sizeof answer);
    }
    return 0;
}
