#include "Program.h"

#include "Commands/Program.h"

#include "gpudistance/Runtime.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

namespace gpudistance::cli_test
{
namespace
{
void
ExpectOneLine(const std::string & text, const std::string & start, const Words & parts)
{
  EXPECT_EQ(text.rfind(start, 0), 0U) << text;
  EXPECT_EQ(text.find('\n'), text.size() - 1) << text;
  ExpectParts(text, parts);
  for (const char * noise : { "(0x", ".cxx", ".hxx", "itk::", "ERROR", ".gpudistance-" })
    EXPECT_EQ(text.find(noise), std::string::npos) << text;
}
} // namespace

void
Program::SetUp()
{
  DataFolder(); // It may be given relative to the folder that we are about to leave.
  m_EarlierFolder = std::filesystem::current_path();
  m_Folder = std::filesystem::temp_directory_path() / ("gpudistance-test-" + std::to_string(std::random_device()()));
  std::filesystem::create_directory(m_Folder);
  std::filesystem::current_path(m_Folder);
}

void
Program::TearDown()
{
  std::filesystem::current_path(m_EarlierFolder);
  std::filesystem::remove_all(m_Folder);
}

Outcome
Program::Call(const std::string & line, const Words & more)
{
  Words words{ "gpudistance" };
  std::istringstream stream(line);
  for (std::string word; stream >> word;)
    words.push_back(word);
  words.insert(words.end(), more.begin(), more.end());
  std::vector<const char *> argv;
  for (const std::string & word : words)
    argv.push_back(word.c_str());

  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = app::Run(static_cast<int>(argv.size()), argv.data());
  return { status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr() };
}

void
Program::ExpectQuiet(const std::string & line)
{
  const Outcome outcome = Call(line);
  EXPECT_EQ(outcome.status, 0) << line;
  EXPECT_EQ(outcome.out + outcome.err, "") << line;
}

void
Program::ExpectWarning(const std::string & line, const Words & parts)
{
  SCOPED_TRACE(line);
  const Outcome outcome = Call(line);
  EXPECT_EQ(outcome.status, 0);
  ExpectOneLine(outcome.err, "gpudistance: warning: ", parts);
}

void
Program::ExpectError(int status, const std::string & line, const Words & parts)
{
  SCOPED_TRACE(line);
  const auto before = Snapshot();
  const Outcome outcome = Call(line);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  ExpectOneLine(outcome.err, "gpudistance: error: ", parts);
  EXPECT_TRUE(Snapshot() == before) << "files were made or changed";
}

std::map<std::string, std::string>
Program::Snapshot()
{
  std::map<std::string, std::string> files;
  for (const auto & entry : std::filesystem::recursive_directory_iterator("."))
    files[entry.path().lexically_normal().generic_string()] =
      entry.is_regular_file() ? LoadBytes(entry.path().string()) : "";
  return files;
}

void
ProgramOnBackend::SetUp()
{
  Program::SetUp();
  if (GetParam() == std::string("cuda"))
    if (const std::string problem = QueryCuda().problem; !problem.empty())
    {
      GTEST_SKIP() << problem;
    }
}

TestImage
ProgramOnBackend::Result(const std::string & command, const TestImage & input, const std::string & options)
{
  Save(input, "in.nrrd");
  std::filesystem::remove("out.nrrd");
  const Outcome outcome = Call(command + " in.nrrd out.nrrd " + options, { "--backend", GetParam() });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Load("out.nrrd");
}

void
ExpectClose(const Numbers & actual, const Numbers & expected, double tolerance)
{
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t at = 0; at < actual.size(); ++at)
    ASSERT_NEAR(actual[at], expected[at], tolerance * std::max(1.0, std::abs(expected[at]))) << "at " << at;
}

void
ExpectParts(const std::string & text, const Words & parts)
{
  for (const std::string & part : parts)
    EXPECT_NE(text.find(part), std::string::npos) << "no \"" << part << "\" in: " << text;
}

std::string
AsTestName(std::string text)
{
  text.erase(std::remove_if(text.begin(), text.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; }),
             text.end());
  return text;
}

const std::filesystem::path &
DataFolder()
{
  static const std::filesystem::path folder = []
  {
    const char * named = std::getenv("GPUDISTANCE_TEST_DATA");
    return std::filesystem::current_path() / (named != nullptr ? named : GPUDISTANCE_TEST_DATA_DEFAULT);
  }();
  return folder;
}
} // namespace gpudistance::cli_test
