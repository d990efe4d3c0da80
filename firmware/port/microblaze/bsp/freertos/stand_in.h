/* As much of AMD's BSP as FreeRTOS's MicroBlazeV9 port uses. The headers that the port names are
 * made at build time, each as one line that includes this one. */
#ifndef ECCOP_PORT_STAND_IN_H
#define ECCOP_PORT_STAND_IN_H

#ifdef __ASSEMBLER__

/* clang-format off */
/* AMD's names for the instructions that differ on a 64-bit MicroBlaze. */
#define ADDI addi
#define ADDLIK addik
#define BEQI beqi
#define BNEI bnei
#define BRALID bralid
#define LI lwi
#define LOAD lw
#define OR or
#define ORI ori
#define SI swi
#define STORE sw
#define XORI xori
/* clang-format on */

#else

#include <stdint.h>

#define XST_SUCCESS 0
#define XIN_REAL_MODE 1
#define XIN_SVC_ALL_ISRS_OPTION 2

typedef uintptr_t UINTPTR;
typedef void (*XInterruptHandler)(void *context);
typedef struct {
    UINTPTR BaseAddress;
} XIntc;

static inline uint32_t mfmsr(void) {
    uint32_t msr;
    __asm__ volatile("mfs %0, rmsr" : "=r"(msr));
    return msr;
}

static inline void Xil_ExceptionInit(void) {}

static inline void XIntc_SetIntrSvcOption(UINTPTR base, int option) {
    (void)base;
    (void)option;
}

int XIntc_Initialize(XIntc *controller, uint16_t device);
int XIntc_Start(XIntc *controller, uint8_t mode);
int XIntc_Connect(XIntc *controller, uint8_t input, XInterruptHandler handler, void *context);
void XIntc_Disconnect(XIntc *controller, uint8_t input);
void XIntc_Enable(XIntc *controller, uint8_t input);
void XIntc_Disable(XIntc *controller, uint8_t input);
void XIntc_DeviceInterruptHandler(void *device);

#endif
#endif
