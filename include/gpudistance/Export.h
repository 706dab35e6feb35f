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

#endif
