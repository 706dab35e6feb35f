// A parser may refuse its input with a Failure. Any other exception, like a sanitizer's report, is a fault.
#ifndef gpudistance_test_Fuzzer_h
#define gpudistance_test_Fuzzer_h

#include "Support/Errors.h"

#include <cstdint>
#include <fstream>
#include <string>

/** Defines libFuzzer's entry, over a function of the input's bytes. */
#define GPUDISTANCE_FUZZ(function)                                                   \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t * data, std::size_t size) \
  {                                                                                  \
    try                                                                              \
    {                                                                                \
      function(std::string(data, data + size));                                      \
    }                                                                                \
    catch (const gpudistance::app::Failure &)                                        \
    {                                                                                \
      return 0;                                                                      \
    }                                                                                \
    return 0;                                                                        \
  }

namespace gpudistance::app
{
/** A larger image is not read. The programs too ask the header first whether the image fits. */
constexpr double MostPixelBytes = 4e6;

/** Into the working folder. */
inline std::string
SavedAs(const std::string & name, const std::string & bytes)
{
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}
} // namespace gpudistance::app

#endif
