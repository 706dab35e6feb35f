#ifndef Program_h
#define Program_h

#include "TestImage.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <limits>
#include <map>

namespace gpudistance::cli_test
{
constexpr double Infinity = std::numeric_limits<double>::infinity();

using Words = std::vector<std::string>;

struct Outcome
{
  int status = 0;
  std::string out;
  std::string err;
};

/** Runs the program in this process, in a new, empty working folder. */
class Program : public testing::Test
{
protected:
  void
  SetUp() override;

  void
  TearDown() override;

  /** `line` is split at its spaces, and `more` follows as it is. */
  [[nodiscard]] static Outcome
  Call(const std::string & line, const Words & more = {});

  /** Expects success, and not a word. */
  static void
  ExpectQuiet(const std::string & line);

  /** Expects success, and one line of warning that has all of `parts`. */
  static void
  ExpectWarning(const std::string & line, const Words & parts);

  /** Expects the exit status, one line of error that has all of `parts`, and every file as it was. */
  static void
  ExpectError(int status, const std::string & line, const Words & parts);

  /** Everything in the working folder, with each file's bytes. */
  static std::map<std::string, std::string>
  Snapshot();

private:
  std::filesystem::path m_EarlierFolder;
  std::filesystem::path m_Folder;
};

/** One body for `cpu` and `cuda`, which is skipped without a GPU. */
class ProgramOnBackend
  : public Program
  , public testing::WithParamInterface<const char *>
{
protected:
  void
  SetUp() override;

  /** The result of `gpudistance COMMAND IN OUT OPTIONS` on this back end, which must succeed. */
  static TestImage
  Result(const std::string & command, const TestImage & input, const std::string & options = "");
};

#define INSTANTIATE_ON_BACKENDS(suite) \
  INSTANTIATE_TEST_SUITE_P(            \
    On, suite, testing::Values("cpu", "cuda"), [](const auto & backend) { return backend.param; })

/** Expects equal counts, and values within `tolerance` times the larger of 1 and the expected one. */
void
ExpectClose(const Numbers & actual, const Numbers & expected, double tolerance);

void
ExpectParts(const std::string & text, const Words & parts);

/** Letters and digits only, for a test's name. */
std::string
AsTestName(std::string text);

/** Where the real files are, as an absolute path. */
const std::filesystem::path &
DataFolder();
} // namespace gpudistance::cli_test

#endif
