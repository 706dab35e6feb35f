// Tells the fast math from the precise by its instructions, without a GPU.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace gpudistance::test
{
namespace
{
using Instructions = std::set<std::string>;

/** The float32 instructions of each function and kernel in a source's PTX, by its first line. */
std::map<std::string, Instructions>
ReadPtx(const std::string & source)
{
  std::istringstream paths(GPUDISTANCE_TEST_PTX);
  std::string path;
  while (std::getline(paths, path, '|') && path.find(source) == std::string::npos)
  {
  }
  std::map<std::string, Instructions> functions;
  std::ifstream ptx(path);
  std::string function;
  for (std::string line; std::getline(ptx, line);)
  {
    std::string word;
    std::istringstream(line) >> word;
    if (line.find(".func ") != std::string::npos || line.find(".entry ") != std::string::npos)
      function = line;
    else if (word.size() > 4 && word.substr(word.size() - 4) == ".f32")
      functions[function].insert(word);
  }
  return functions;
}

/** `form` is FastForm or PreciseForm. Empty if the row has no such form. */
Instructions
FormOf(const std::string & form, const std::string & row)
{
  static const auto functions = ReadPtx("PointwiseFloat");
  const std::string mangledRow = "3row" + std::to_string(row.size()) + row + 'E';
  for (const auto & [line, instructions] : functions)
    if (line.find(form) != std::string::npos && line.find(mangledRow) != std::string::npos)
      return instructions;
  return {};
}

bool
Has(const Instructions & instructions, const std::string & part)
{
  return std::any_of(instructions.begin(),
                     instructions.end(),
                     [&](const std::string & name) { return name.find(part) != std::string::npos; });
}

TEST(Ptx, AFastFormIsTheBareApproximationAndAPreciseOneIsNot)
{
  const std::map<std::string, std::string> approximations{ { "Sin", "sin" },   { "Cos", "cos" },   { "Tan", "sin" },
                                                           { "Tanh", "tanh" }, { "Exp", "ex2" },   { "Log", "lg2" },
                                                           { "Log2", "lg2" },  { "Log10", "lg2" }, { "Pow", "lg2" },
                                                           { "Divide", "div" } };
  for (const auto & [row, operation] : approximations)
  {
    const Instructions fast = FormOf("FastForm", row), precise = FormOf("PreciseForm", row);
    const std::string correction = row == "Divide" ? "div.rn" : "fma.rn";
    EXPECT_TRUE(Has(fast, operation + ".approx")) << row;
    EXPECT_FALSE(Has(fast, correction)) << row;
    EXPECT_TRUE(Has(precise, correction)) << row;
    // The precise Exp ends in the same instruction as the fast one, after it has reduced its argument exactly.
    EXPECT_TRUE(row == "Exp" || !Has(precise, operation + ".approx")) << row;
  }
}

TEST(Ptx, PlainArithmeticRoundsCorrectlyAndKeepsSubnormals)
{
  EXPECT_TRUE(FormOf("FastForm", "Sqrt").empty());
  EXPECT_EQ(FormOf("PreciseForm", "Sqrt").count("sqrt.rn.f32"), 1);
  EXPECT_EQ(FormOf("PreciseForm", "Add").count("add.f32"), 1);
}

TEST(Ptx, NoFastMathLeaksIntoTheDistanceKernels)
{
  // This one is ours: the first step of a correctly rounded root.
  const std::string rootsFirstStep = "rsqrt.approx.ftz.f32";
  int kernelsWithRoots = 0;
  for (auto [line, instructions] : ReadPtx("AxisPassFloat"))
  {
    kernelsWithRoots += static_cast<int>(instructions.erase(rootsFirstStep));
    EXPECT_FALSE(Has(instructions, ".approx") || Has(instructions, ".ftz") || Has(instructions, ".full")) << line;
  }
  EXPECT_GT(kernelsWithRoots, 0);
}
} // namespace
} // namespace gpudistance::test
