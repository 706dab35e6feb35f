// Math along a route.
#ifndef gpudistance_test_Pointwise_h
#define gpudistance_test_Pointwise_h

#include "gpudistance/Pointwise.h"
#include "support/Route.h"
#include "support/Samples.h"

namespace gpudistance::test
{
class PointwiseTest : public RouteTest
{
protected:
  void
  SetUp() override
  {
    GPUDISTANCE_SKIP_WITHOUT_EXACT();
    RouteTest::SetUp();
  }

  TestImage
  Unary(UnaryFunction function, TestImage input, PixelType type, bool fast = false) const
  {
    TestImage output(type, input.HostView().size);
    Apply(function,
          Placed(input, GetParam().input).view,
          Placed(output, GetParam().output).view,
          { { fast }, {} },
          engine.context);
    return output;
  }

  using TestOperand = std::variant<TestImage, Value>;

  TestImage
  Binary(BinaryFunction function, TestOperand first, TestOperand second, PixelType type, bool fast = false) const
  {
    std::optional<Placed> placed[2];
    const auto place = [&](TestOperand & operand, std::optional<Placed> & where) -> Operand
    {
      if (auto * image = std::get_if<TestImage>(&operand))
        return where.emplace(*image, GetParam().input).view;
      return std::get<Value>(operand);
    };
    const Operand operands[2] = { place(first, placed[0]), place(second, placed[1]) };
    TestImage output(type, placed[placed[0] ? 0 : 1]->view.size);
    Apply(function, operands[0], operands[1], Placed(output, GetParam().output).view, { fast }, engine.context);
    return output;
  }

  Random random{ 3 };
};
} // namespace gpudistance::test

#endif
