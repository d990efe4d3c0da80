/* The vectors and the way from reset to main. */

    .section .vectors, "ax"
    .global _start
_start:
    brai _start1
    brai unexpected        /* user exception */
    brai _interrupt_handler
    brai unexpected        /* break */
    brai unexpected        /* hardware exception */

    .text
    .global _start1
_start1:
    mts rmsr, r0
    addik r13, r0, _SDA_BASE_
    addik r2, r0, _SDA2_BASE_
    addik r1, r0, _stack - 32 /* a callee may store its arguments above the stack pointer */

    /* The reset button leaves the memory as it is, so .data has a copy to start from. */
    addik r5, r0, _data_start
    addik r6, r0, _data_load
    addik r7, r0, _data_size
    brlid r15, memcpy
    nop

    addik r5, r0, _bss_start
    addik r7, r0, _bss_size
    brlid r15, memset
    addik r6, r0, 0

    brlid r15, main
    nop
    brlid r15, _exit
    addik r5, r3, 0

    /* FreeRTOS has its own handler, and QEMU's image its own exit. */
    .weak _interrupt_handler, _exit
_interrupt_handler:
unexpected:
    addik r5, r0, 1
    brai _exit

    .section .text.exit, "ax"
_exit:
    bri 0
