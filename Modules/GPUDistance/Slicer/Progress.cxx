#include "Slicer/Progress.h"

#include "Support/Text.h"

#include <iostream>

namespace gpudistance::app
{
namespace
{
constexpr int ReadPercent = 30;
constexpr int MeasuredPercent = 70;

template <typename TContent>
std::string
Tag(const char * name, const TContent & content)
{
  return Text("<filter-", name, '>', content, "</filter-", name, ">\n");
}
} // namespace

SlicerProgress::SlicerProgress(std::string title, Reporter & console)
  : m_Title(std::move(title))
  , m_Console(console)
{
  std::cout << Tag("start", '\n' + Tag("name", m_Title) + Tag("comment", m_Title)) << std::flush;
}

void
SlicerProgress::Warn(const std::string & line)
{
  const std::lock_guard lock(m_Mutex);
  m_Console.Warn(line);
  m_Warnings += (m_Warnings.empty() ? "" : " | ") + line;
}

void
SlicerProgress::Progress(const std::string & step, std::optional<double> done)
{
  if (step == "measuring")
    Show(ReadPercent + static_cast<int>(done.value_or(0) * (MeasuredPercent - ReadPercent)));
  else
    Show(step == "writing" ? MeasuredPercent : 0);
}

void
SlicerProgress::Finish()
{
  Show(100);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - m_Start;
  std::cout << Tag("end", '\n' + Tag("name", m_Title) + Tag("time", time.count())) << std::flush;
}

void
SlicerProgress::Show(int percent)
{
  const std::lock_guard lock(m_Mutex);
  if (percent <= m_Percent)
    return;
  m_Percent = percent;
  std::cout << Tag("progress", percent / 100.0) << std::flush;
}
} // namespace gpudistance::app
