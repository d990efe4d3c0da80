/* One layout for both images. The linker's command line gives:
 *   IMAGE_BASE   0 on the KC705, and the start of DDR in QEMU, whose block RAM is too small
 *   MEMORY_SIZE  the KC705's local memory, which bounds both
 *   STACK_SIZE   main's stack, which FreeRTOS turns into the interrupt stack
 * There is no heap: without sbrk, whatever calls malloc fails to link. */
ENTRY(_start)

SECTIONS
{
    .vectors 0 : { KEEP(*(.vectors)) }

    .text IMAGE_BASE + 0x50 : { *(.text .text.*) }

    .rodata ALIGN(8) : {
        *(.rodata .rodata.*)
        _SDA2_BASE_ = .;
        *(.sdata2 .sdata2.* .sbss2 .sbss2.*)
    }

    _data_load = ALIGN(8);
    .data _data_load + SIZEOF(.data) : AT(_data_load) {
        _data_start = .;
        *(.data .data.*)
        _SDA_BASE_ = .;
        *(.sdata .sdata.*)
        . = ALIGN(8);
    }
    _data_size = SIZEOF(.data);

    .bss (NOLOAD) : AT(ADDR(.bss)) {
        _bss_start = .;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(8);
    }
    _bss_size = SIZEOF(.bss);

    .stack (NOLOAD) : AT(ADDR(.stack)) {
        _stack_end = .;
        . += STACK_SIZE;
        _stack = .;
    }

    /DISCARD/ : { *(.eh_frame) }
}

ASSERT(_stack - IMAGE_BASE <= MEMORY_SIZE, "error: the image and its stacks do not fit the local memory")
