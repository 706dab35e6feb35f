#include "CommandLine/Guard.h"

#include "Support/Errors.h"
#include "Support/Text.h"

#include "itkMacro.h"

#include <iostream>

namespace gpudistance::app
{
namespace
{
constexpr int FailureStatus = 1;
constexpr int UsageStatus = 2;
} // namespace

void
CheckOutputArrived()
{
  if (!std::cout.flush())
    throw Failure("cannot write to the standard output");
}

int
RunGuarded(const std::function<void(Console &)> & work)
{
  Console console;
  const auto fail = [&](const std::string & line, int status)
  {
    console.EndProgress();
    console.Say("error: " + line);
    return status;
  };
  try
  {
    work(console);
    CheckOutputArrived();
    return 0;
  }
  catch (const UsageError & error)
  {
    return fail(error.what(), UsageStatus);
  }
  catch (const itk::ExceptionObject & error)
  {
    return fail(CauseOf(error.GetDescription()), FailureStatus);
  }
  catch (const std::bad_alloc &)
  {
    return fail("there is too little free memory; close other programs, or crop the image", FailureStatus);
  }
  catch (const std::exception & error)
  {
    return fail(error.what(), FailureStatus);
  }
}
} // namespace gpudistance::app
