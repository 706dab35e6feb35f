#ifndef gpudistance_test_EnvironmentScope_h
#define gpudistance_test_EnvironmentScope_h

#include <cstdlib>
#include <string>

namespace gpudistance::test
{
/** Sets an environment variable for a while. Empty counts as unset. */
class EnvironmentScope
{
public:
  EnvironmentScope(const char * name, const std::string & value)
    : m_Name(name)
  {
    const char * previous = std::getenv(name);
    m_Previous = previous != nullptr ? previous : "";
    Set(value);
  }

  ~EnvironmentScope()
  {
    Set(m_Previous);
  }

  EnvironmentScope(const EnvironmentScope &) = delete;
  EnvironmentScope &
  operator=(const EnvironmentScope &) = delete;

private:
  void
  Set(const std::string & value) const
  {
#ifdef _WIN32
    _putenv_s(m_Name, value.c_str());
#else
    setenv(m_Name, value.c_str(), 1);
#endif
  }

  const char * m_Name;
  std::string m_Previous;
};
} // namespace gpudistance::test

#endif
