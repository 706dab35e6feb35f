// The entry points of math and casts: they choose the working type, and bring the images to the back end.
#include "gpudistance/Pointwise.h"
#include "base/Message.h"
#include "base/Validation.h"
#include "run/Run.h"
#include "run/Workspace.h"

namespace gpudistance
{
namespace
{
using math::Function;

#define GPUDISTANCE_CASE(name, real, integer, fast) \
  case decltype(function)::name:                    \
    return Function::name;

Function
RowOf(UnaryFunction function)
{
  switch (function)
  {
    GPUDISTANCE_UNARY_FUNCTIONS(GPUDISTANCE_CASE)
  }
  throw InvalidArgument(Message(static_cast<int>(function), " is not a unary function"));
}

Function
RowOf(BinaryFunction function)
{
  switch (function)
  {
    GPUDISTANCE_BINARY_FUNCTIONS(GPUDISTANCE_CASE)
  }
  throw InvalidArgument(Message(static_cast<int>(function), " is not a binary function"));
}

struct Traits
{
  const char * name = "";
  bool hasIntegerForm = false;
  bool isTest = false;
};

Traits
TraitsOf(Function function)
{
  Traits traits;
  math::VisitFunction(function,
                      [&](auto row)
                      {
                        using Row = decltype(row);
                        traits = { Row::Name, math::HasIntegerForm<Row>, math::IsTest<Row> };
                      });
  return traits;
}

/** Returns whether float32 is precise enough for a constant whose other operand is an image of `type`. With a float
 * image the constant may be rounded, as the image's pixels were, but it must stay within float32's range. */
bool
ConstantFitsFloat32(const Value & constant, PixelType type)
{
  const TaskOperand values = TaskOperand::Of(constant);
  return values.float32 == values.float64 || std::isnan(values.float64) ||
         (!IsInteger(type) && std::isnormal(values.float32));
}

/** Finds a function's working type from its operands and its output. */
class Promotion
{
public:
  explicit Promotion(Function function)
    : m_Function(function)
    , m_Traits(TraitsOf(function))
  {
  }

  void
  AddImage(const Layout & image)
  {
    CheckReal(image, m_Traits.name);
    m_HasFloatImage = m_HasFloatImage || !IsInteger(image.type);
    m_NeedsDouble = m_NeedsDouble || !FitsFloat32(image.type);
    if (image.type == PixelType::UInt64)
      m_WhyNotInt64 = Message("the ", image.name, " is uint64");
    else if (IsInteger(image.type) && IsSigned(image.type))
      m_WhyNotUInt64 = Message("the ", image.name, " is ", PixelTypeName(image.type));
  }

  /** Returns the constant as the function should get it. `type` is the type of the other operand. */
  TaskOperand
  AddConstant(const Value & constant, PixelType type)
  {
    const Value::Number & number = constant.GetNumber();
    m_HasFloatConstant = std::holds_alternative<double>(number);
    m_NeedsDouble = m_NeedsDouble || !ConstantFitsFloat32(constant, type);
    if (const auto * value = std::get_if<std::int64_t>(&number); value != nullptr && *value < 0)
      m_WhyNotUInt64 = Message("the constant is ", *value);
    if (const auto * value = std::get_if<std::uint64_t>(&number); value != nullptr && *value > INT64_MAX)
      m_WhyNotInt64 = Message("the constant is ", *value);

    // A comparison rounds the constant, so that a float16 pixel of 0.1 equals the constant 0.1, as a float32 one does.
    const Half rounded(TaskOperand::Of(constant).float64);
    const bool rounds = m_Traits.isTest && type == PixelType::Float16 && std::isnormal(static_cast<float>(rounded));
    return TaskOperand::Of(rounds ? Value(rounded) : constant);
  }

  PixelType
  WorkType(const Layout & output)
  {
    CheckReal(output, m_Traits.name);
    if (!IsInteger(output.type) && !m_Traits.isTest)
      AddImage(output);
    const bool real = m_HasFloatImage || m_HasFloatConstant;
    // Truncating a value that is only nearly right would make log10(1000) a 2 on one back end, and a 3 on the other.
    if (IsInteger(output.type) && (!m_Traits.hasIntegerForm || (real && m_Function == Function::Pow)))
      throw InvalidArgument(Message(m_Traits.name,
                                    m_Traits.hasIntegerForm ? " of a float" : "",
                                    " gives fractions, and the ",
                                    output.name,
                                    " is ",
                                    PixelTypeName(output.type),
                                    "; give it a float type, and convert that"));
    if (real)
      return m_HasFloatImage && !m_NeedsDouble ? PixelType::Float32 : PixelType::Float64;
    if (!m_WhyNotInt64.empty() && !m_WhyNotUInt64.empty())
      throw InvalidArgument(Message(m_Traits.name,
                                    " has no integer type for both operands: ",
                                    m_WhyNotInt64,
                                    ", and ",
                                    m_WhyNotUInt64,
                                    "; convert one"));
    return m_WhyNotInt64.empty() ? PixelType::Int64 : PixelType::UInt64;
  }

private:
  Function m_Function;
  Traits m_Traits;
  bool m_HasFloatImage = false;
  bool m_HasFloatConstant = false;
  bool m_NeedsDouble = false;
  /** The reasons against each integer working type, for the error message. Each is empty if its type will do. */
  std::string m_WhyNotInt64;
  std::string m_WhyNotUInt64;
};

PointwiseTask
MathTask(Function function,
         const std::vector<Operand> & operands,
         const View & output,
         const char * outputName,
         const MathOptions & options)
{
  const auto * image = std::get_if<ConstView>(&operands.front());
  image = image != nullptr ? image : std::get_if<ConstView>(&operands.back());
  if (image == nullptr)
    throw InvalidArgument("both operands are constants; make one an image");
  CheckSize(image->size);

  PointwiseTask task{};
  Promotion promotion(function);
  for (std::size_t k = 0; k < operands.size(); ++k)
    if (const auto * constant = std::get_if<Value>(&operands[k]))
      task.operands[k] = promotion.AddConstant(*constant, image->type);
    else
    {
      const char * const name = operands.size() == 1 ? "input" : k == 0 ? "first operand" : "second operand";
      task.operands[k] = TaskOperand::Of(CheckView(std::get<ConstView>(operands[k]), image->size, name));
      promotion.AddImage(task.operands[k].image);
    }
  task.function = function;
  task.fast = options.fastMath && !IsInteger(output.type);
  task.output = CheckView(output, image->size, outputName);
  task.workType = promotion.WorkType(task.output);
  return task;
}

/** Runs tasks that all have the same operands. */
Report
RunTasks(std::vector<PointwiseTask> tasks, const Context & context)
{
  std::vector<const Layout *> views;
  for (int k = 0; k < math::Arity(tasks.front().function); ++k)
    if (!tasks.front().operands[k].isConstant)
      views.push_back(&tasks.front().operands[k].image);
  const auto inputs = static_cast<double>(views.size());
  for (const PointwiseTask & task : tasks)
    views.push_back(&task.output);

  const auto steps = [&](const Call & call)
  {
    if (tasks.front().output.count == 0)
      return;
    Workspace workspace(call.executor);
    PointwiseTask local = tasks.front();
    call.progress.Start(inputs + 2 * static_cast<double>(tasks.size()));
    for (int k = 0; k < math::Arity(local.function); ++k)
      if (TaskOperand & operand = local.operands[k]; !operand.isConstant)
      {
        call.progress.BeginStep(1);
        operand.image = workspace.Input(operand.image, false);
      }
    for (const PointwiseTask & task : tasks)
    {
      local.function = task.function;
      local.workType = task.workType;
      local.output = workspace.Output(task.output, false);
      call.progress.BeginStep(1);
      call.executor.RunPointwise(local);
      call.progress.BeginStep(1);
      workspace.Deliver(local.output, task.output);
    }
  };
  return Run(views, context, steps);
}

/** Copies between images of one type. No temporary copy is needed if either is dense in the back end's memory. */
Report
Copy(const Layout & from, const Layout & to, const Context & context)
{
  const auto steps = [&](const Call & call)
  {
    if (to.count == 0 || (from.data == to.data && std::equal(from.stride, from.stride + from.rank, to.stride)))
      return;
    Workspace workspace(call.executor);
    Workspace::Prepare(to);
    call.progress.Start(2);
    call.progress.BeginStep(1);
    if (workspace.Reaches(to, true))
      return call.executor.Import(from, to.data);
    const Layout local = workspace.Input(from, true);
    call.progress.BeginStep(1);
    call.executor.Export(local.data, local.type, to);
  };
  return Run({ &from, &to }, context, steps);
}
} // namespace

std::ostream &
operator<<(std::ostream & stream, UnaryFunction function)
{
  return stream << TraitsOf(RowOf(function)).name;
}

std::ostream &
operator<<(std::ostream & stream, BinaryFunction function)
{
  return stream << TraitsOf(RowOf(function)).name;
}

Report
Apply(UnaryFunction function,
      const ConstView & input,
      const View & output,
      const UnaryOptions & options,
      const Context & context)
{
  std::vector tasks{ MathTask(RowOf(function), { input }, output, "output", options) };
  if (options.integralPart && function != UnaryFunction::Modf)
    throw InvalidArgument(Message(function, " has no integral part; only Modf has"));
  // The integral part is written first, because the fraction may overwrite the input.
  if (options.integralPart)
    tasks.insert(tasks.begin(), MathTask(Function::Trunc, { input }, *options.integralPart, "integral part", options));
  return RunTasks(std::move(tasks), context);
}

Report
Apply(BinaryFunction function,
      const Operand & first,
      const Operand & second,
      const View & output,
      const MathOptions & options,
      const Context & context)
{
  return RunTasks({ MathTask(RowOf(function), { first, second }, output, "output", options) }, context);
}

Report
Convert(const ConstView & input, const View & output, const ConvertOptions & options, const Context & context)
{
  CheckSize(input.size);
  const Layout from = CheckView(input, input.size, "input");
  const Layout to = CheckView(output, input.size, "output");
  if (from.type == to.type)
    return Copy(from, to, context);
  CheckReal(from, "a cast");
  PointwiseTask task = CastTask(from, to);
  if (options.roundToNearest && IsInteger(to.type))
    task.function = Function::Round;
  return RunTasks({ task }, context);
}
} // namespace gpudistance
