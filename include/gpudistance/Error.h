#ifndef gpudistance_Error_h
#define gpudistance_Error_h

#include "gpudistance/Export.h"

#include <stdexcept>

namespace gpudistance
{
/** The base class of the engine's exceptions. The only other exception is std::bad_alloc, when the host has too little
 * memory even to copy a call's arguments. After an error the outputs are undefined, and the engine stays usable. */
class GPUDISTANCE_EXPORT Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** A view or an option is not valid. This error is thrown before any output is written. */
class GPUDISTANCE_EXPORT InvalidArgument : public Error
{
public:
  using Error::Error;
};

/** The call needs CUDA and CUDA cannot be used, or a CUDA function failed. */
class GPUDISTANCE_EXPORT BackendError : public Error
{
public:
  using Error::Error;
};

/** The host or the GPU has too little free memory, or the call cannot keep within Context::gpuMemory. */
class GPUDISTANCE_EXPORT OutOfMemory : public Error
{
public:
  using Error::Error;
};

/** The function Context::progress returned false. */
class GPUDISTANCE_EXPORT Cancelled : public Error
{
public:
  using Error::Error;
};
} // namespace gpudistance

#endif
