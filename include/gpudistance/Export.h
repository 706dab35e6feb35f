#ifndef gpudistance_Export_h
#define gpudistance_Export_h

// The build defines GPUDISTANCE_SHARED for a shared library and its users, and GPUDISTANCE_BUILDING inside it.
#if !defined(GPUDISTANCE_SHARED)
#  define GPUDISTANCE_EXPORT
#elif !defined(_WIN32)
#  define GPUDISTANCE_EXPORT __attribute__((visibility("default")))
#elif defined(GPUDISTANCE_BUILDING)
#  define GPUDISTANCE_EXPORT __declspec(dllexport)
#else
#  define GPUDISTANCE_EXPORT __declspec(dllimport)
#endif

// Marks a function that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#  define GPUDISTANCE_SHARED_INLINE __host__ __device__ __forceinline__
#elif defined(__GNUC__)
// Inlining is forced, so that the code for each of the CPU's instruction sets gets its own copy to vectorise.
#  define GPUDISTANCE_SHARED_INLINE inline __attribute__((always_inline))
#else
#  define GPUDISTANCE_SHARED_INLINE inline
#endif

// Marks a template that calls a function which it is given. nvcc then accepts both host and device functions there.
#ifdef __CUDACC__
#  define GPUDISTANCE_VISITOR _Pragma("nv_exec_check_disable")
#else
#  define GPUDISTANCE_VISITOR
#endif

#endif
