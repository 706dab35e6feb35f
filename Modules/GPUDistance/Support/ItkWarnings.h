#ifndef gpudistance_app_ItkWarnings_h
#define gpudistance_app_ItkWarnings_h

#include "Support/Reporter.h"

namespace gpudistance::app
{
/** Passes ITK's warnings on the calling thread to a reporter, as single lines, for as long as this object lives. */
class ItkWarnings
{
public:
  explicit ItkWarnings(Reporter reporter);
  ItkWarnings(const ItkWarnings &) = delete;
  ItkWarnings &
  operator=(const ItkWarnings &) = delete;
  ~ItkWarnings();

private:
  Reporter m_Reporter;
  const Reporter * m_Earlier;
};
} // namespace gpudistance::app

#endif
