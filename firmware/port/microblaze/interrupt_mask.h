/* The CPU's interrupt enable, which works under any scheduler, or none. Needs C_USE_MSR_INSTR. */
#ifndef ECCOP_PORT_INTERRUPT_MASK_H
#define ECCOP_PORT_INTERRUPT_MASK_H

#include <stdbool.h>
#include <stdint.h>

#define MSR_INTERRUPT_ENABLE 2

/* Returns whether interrupts were enabled. */
static inline bool mask_interrupts(void) {
    uint32_t msr;
    __asm__ volatile("msrclr %0, %1\n\tnop" : "=r"(msr) : "i"(MSR_INTERRUPT_ENABLE) : "memory");
    return (msr & MSR_INTERRUPT_ENABLE) != 0;
}

static inline void unmask_interrupts(void) {
    __asm__ volatile("msrset r0, %0\n\tnop" : : "i"(MSR_INTERRUPT_ENABLE) : "memory");
}

#endif
