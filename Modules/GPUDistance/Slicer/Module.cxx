#include "Slicer/Module.h"

#include "Support/Numbers.h"
#include "Support/Text.h"

namespace gpudistance::app
{
CommandWords::CommandWords(const std::string & command, Values values)
  : m_Values(std::move(values))
  , m_Words{ "gpudistance", command }
{
  for (const char * parameter : { "segment", "label", "level", "sampling" })
    Pass(parameter);
  PassUnlessZero("threads", "--threads");
  Pass("gpuMemory", "--gpu-memory");
  // 3D Slicer always names a back end, and GPUDISTANCE_BACKEND should still count.
  if (m_Values.at("backend") != "auto")
    Pass("backend");
}

void
CommandWords::Add(const std::string & word)
{
  m_Words.push_back(word);
}

void
CommandWords::Pass(const std::string & parameter, const std::string & option)
{
  if (const std::string & value = m_Values.at(parameter); !Trim(value).empty())
    Add((option.empty() ? "--" + parameter : option) + '=' + value);
}

void
CommandWords::PassSwitch(const std::string & parameter, const std::string & option)
{
  if (m_Values.at(parameter) == "true")
    Add(option);
}

void
CommandWords::PassUnlessZero(const std::string & parameter, const std::string & option)
{
  if (ParseReal("--" + parameter, m_Values.at(parameter)) != 0)
    Pass(parameter, option);
}

Arguments
CommandWords::Parse(const std::string & first, const std::string & second) const
{
  std::vector<const char *> words;
  words.reserve(m_Words.size());
  for (const std::string & word : m_Words)
    words.push_back(word.c_str());
  words.insert(words.end(), { "--", m_Values.at(first).c_str(), m_Values.at(second).c_str() });
  return ParseArguments(static_cast<int>(words.size()), words.data());
}

Values
RunJobModule(const Job & job, Reporter & reporter)
{
  return { { "backendUsed", Text(RunJob(job, reporter).backend) } };
}
} // namespace gpudistance::app
