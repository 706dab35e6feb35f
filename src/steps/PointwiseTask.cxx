#include "steps/PointwiseTask.h"

namespace gpudistance
{
TaskOperand
TaskOperand::Of(const Value & constant)
{
  return std::visit(
    [](auto number)
    {
      return TaskOperand{
        true, {}, static_cast<float>(number), static_cast<double>(number), Narrow<std::uint64_t>(number, false)
      };
    },
    constant.GetNumber());
}

PointwiseTask
CastTask(const Layout & from, const Layout & to)
{
  PointwiseTask task{};
  task.function = math::Function::Identity;
  task.workType = FitsFloat32(from.type)       ? PixelType::Float32
                  : PixelBytes(from.type) == 4 ? PixelType::Int64
                                               : from.type;
  task.saturates = true;
  task.operands[0] = TaskOperand::Of(from);
  task.output = to;
  return task;
}
} // namespace gpudistance
