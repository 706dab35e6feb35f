#ifndef gpudistance_app_Reporter_h
#define gpudistance_app_Reporter_h

#include <optional>
#include <string>

namespace gpudistance::app
{
/** Where a job's warnings and progress go. Each program shows them in its own way. */
class Reporter
{
public:
  Reporter() = default;
  Reporter(const Reporter &) = delete;
  Reporter &
  operator=(const Reporter &) = delete;
  virtual ~Reporter() = default;

  virtual void
  Warn(const std::string & line) = 0;

  /** `done` is the finished share of this step, where that is known. */
  virtual void
  Progress(const std::string & step, std::optional<double> done) = 0;
};
} // namespace gpudistance::app

#endif
