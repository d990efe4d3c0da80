/* The linker's command line gives MEMORY_SIZE and UNCACHED_BASE, from memory_map.h, and STACK_SIZE.
 * There is no heap: whatever calls malloc fails to link. */
ENTRY(_start)

SECTIONS
{
    .start 0 : { KEEP(*(.start)) }

    /* AES indexes its tables by secrets, which the data cache would turn into time. */
    _tables_load = ALIGN(8);
    .tables UNCACHED_BASE + _tables_load : AT(_tables_load) { *-aes.o(.rodata .rodata.* .srodata*) }

    .text ALIGN(_tables_load + SIZEOF(.tables), 32) : AT(ADDR(.text)) { *(.text .text.*) }
    .rodata ALIGN(8) : { *(.rodata .rodata.* .srodata*) }

    /* The first values of the thread-local variables, such as errno. They live at _bss_start. */
    .tdata ALIGN(8) : { _tls_load = .; *(.tdata .tdata.* .tbss .tbss.*) }
    _tls_size = SIZEOF(.tdata);

    _data_load = ALIGN(8);
    .data _data_load + SIZEOF(.data) : AT(_data_load) {
        _data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(8);
    }
    _data_size = SIZEOF(.data);

    .bss (NOLOAD) : AT(ADDR(.bss)) {
        _bss_start = .;
        . += _tls_size;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(8);
    }
    _bss_size = SIZEOF(.bss);

    _stack = MEMORY_SIZE;
    _stack_limit = _stack - STACK_SIZE;

    /DISCARD/ : { *(.eh_frame) }
}

ASSERT(_bss_start + _bss_size <= _stack_limit, "error: the image and its stack do not fit the memory")
