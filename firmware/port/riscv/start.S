/* The way from reset to main. */

    .option arch, +zicsr
    .section .start, "ax"
    .global _start
_start:
    la t0, trap
    csrw mtvec, t0
    la sp, _stack

    /* The reset button leaves the memory as it is, so .data has a copy to start from. */
    la a0, _data_start
    la a1, _data_load
    la a2, _data_size
    call memcpy

    la a0, _bss_start
    li a1, 0
    la a2, _bss_size
    call memset

    la tp, _bss_start
    mv a0, tp
    la a1, _tls_load
    la a2, _tls_size
    call memcpy

    /* A call that the reset cut short has left its secrets on the stack. */
    la a0, _stack_limit
    li a1, 0
    sub a2, sp, a0
    call memset

    call board_main
    tail board_halt

    /* Interrupts are never enabled, so this is a fault. The stack may be its cause. */
trap:
    la sp, _stack
    la a0, fault
    tail board_fail

    .section .rodata
fault:
    .string "the CPU met an illegal instruction or a misaligned address"
