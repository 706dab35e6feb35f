#ifndef gpudistance_app_Reporter_h
#define gpudistance_app_Reporter_h

#include "Support/Text.h"

#include <functional>
#include <optional>

namespace gpudistance::app
{
/** Where warnings and progress go. Each program shows them in its own way. By default they are dropped. */
struct Reporter
{
  std::function<void(const std::string & line)> onWarning = [](const std::string &) {};
  /** `done` is the finished share of the step, from 0 to 1, where that is known. */
  std::function<void(const std::string & step, std::optional<double> done)> onProgress = [](auto &&...) {};

  /** Reports a warning. With arguments, the text is formatted as by Message(). */
  template <typename... TArguments>
  void
  Warn(const std::string & text, const TArguments &... arguments) const
  {
    onWarning(sizeof...(arguments) == 0 ? text : Message(text, arguments...));
  }

  /** A reporter for one of `count` equal parts of a step. It shows the part's progress as that of the whole step. */
  [[nodiscard]] Reporter
  ForPart(std::size_t part, std::size_t count) const
  {
    const auto scale = [whole = onProgress, part, count](const std::string & step, std::optional<double> done)
    { whole(step, (static_cast<double>(part) + done.value_or(0)) / static_cast<double>(count)); };
    return { onWarning, scale };
  }
};
} // namespace gpudistance::app

#endif
