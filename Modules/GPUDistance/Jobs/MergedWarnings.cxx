#include "Jobs/MergedWarnings.h"

#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>

namespace gpudistance::app
{
void
MergedWarnings::Warn(const std::string & line)
{
  Warning warning{ line, {}, "" };
  if (itksys::RegularExpression parts("^(.* along )([xyz, ]+)(;.*)$"); parts.find(line))
  {
    warning = { parts.match(1), {}, parts.match(3) };
    for (const std::string & axis : Split(parts.match(2), ','))
      warning.axes.insert(Trim(axis)[0]);
  }
  const auto isAlike = [&](const Warning & other)
  { return other.before == warning.before && other.after == warning.after; };
  if (const auto earlier = std::find_if(m_Warnings.begin(), m_Warnings.end(), isAlike); earlier != m_Warnings.end())
    earlier->axes.merge(warning.axes);
  else
    m_Warnings.push_back(warning);
}

void
MergedWarnings::Flush()
{
  for (const Warning & warning : m_Warnings)
  {
    std::string axes;
    for (const char axis : warning.axes)
      axes += Text(axes.empty() ? "" : ", ", axis);
    m_Whole.Warn(warning.before + axes + warning.after);
  }
  m_Warnings.clear();
}
} // namespace gpudistance::app
