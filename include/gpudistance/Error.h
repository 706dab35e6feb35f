#ifndef gpudistance_Error_h
#define gpudistance_Error_h

#include "gpudistance/Export.h"

#include <stdexcept>

namespace gpudistance
{
/** The base of what the engine throws, apart from std::bad_alloc where not even a call's arguments can be copied. After
 * an error the outputs are undefined, and the engine stays usable. */
class GPUDISTANCE_EXPORT Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** A view or an option breaks the contract. Thrown before any output is written. */
class GPUDISTANCE_EXPORT InvalidArgument : public Error
{
public:
  using Error::Error;
};

/** CUDA was demanded and cannot be used, or one of its calls failed. */
class GPUDISTANCE_EXPORT BackendError : public Error
{
public:
  using Error::Error;
};

/** The host or the GPU has too little free memory. */
class GPUDISTANCE_EXPORT OutOfMemory : public Error
{
public:
  using Error::Error;
};

/** The context's progress function asked to stop. */
class GPUDISTANCE_EXPORT Cancelled : public Error
{
public:
  using Error::Error;
};
} // namespace gpudistance

#endif
