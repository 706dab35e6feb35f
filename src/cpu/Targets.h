// The instruction sets that Highway compiles our kernels for. Include it before Highway.
#ifndef gpudistance_cpu_Targets_h
#define gpudistance_cpu_Targets_h

#include <hwy/base.h>

// The kernels keep vectors in arrays, which rules out the sets whose vectors have no fixed size. The variants of
// AVX-512 add nothing that we use. Older releases of Highway lack some of these names, and so the sets too.
#if HWY_ARCH_X86
#  define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3)
#elif HWY_ARCH_ARM
#  define HWY_DISABLED_TARGETS (HWY_NEON - 1)
#elif defined(__riscv)
#  define HWY_DISABLED_TARGETS HWY_RVV
#endif

#endif
