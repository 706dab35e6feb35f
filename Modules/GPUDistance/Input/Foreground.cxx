#include "Input/Foreground.h"

#include "Support/Errors.h"

#include <algorithm>
#include <set>

namespace gpudistance::app
{
namespace
{
/** A Foreground in an image's own pixel type. */
template <typename TPixel>
struct TypedForeground
{
  explicit TypedForeground(const Foreground & foreground)
    : background(AsPixel<TPixel>(foreground.background).value())
    , level(foreground.level)
  {
    for (const Value & label : foreground.labels)
      labels.push_back(AsPixel<TPixel>(label).value());
  }

  [[nodiscard]] bool
  Contains(TPixel pixel) const
  {
    if (level)
      return static_cast<double>(pixel) > *level;
    return labels.empty() ? pixel != background : std::find(labels.begin(), labels.end(), pixel) != labels.end();
  }

  TPixel background;
  std::vector<TPixel> labels;
  std::optional<double> level;
};

/** Writes a number with all the digits that its type is sure to keep. */
constexpr auto PixelText = [](auto number)
{ return NumberText(number, std::numeric_limits<decltype(number)>::digits10); };

template <typename TPixel>
void
CheckValueFits(const char * option, const Value & value)
{
  using Limits = std::numeric_limits<TPixel>;
  if (!AsPixel<TPixel>(value))
    throw Failure("{} {} does not fit the image's {} pixels; give {} from {} to {}",
                  option,
                  std::visit(PixelText, value.GetNumber()),
                  PixelTypeName(PixelTypeOf<TPixel>()),
                  Limits::is_integer ? "a whole number" : "a number",
                  NumberText(Limits::lowest()),
                  NumberText(Limits::max()));
}

/** Calls `visit` with the first pixel of each run of equal ones, until `visit` returns false. */
template <typename TPixel, typename TVisit>
void
ForEachRun(const Volume & volume, const TVisit & visit)
{
  const auto * pixel = static_cast<const TPixel *>(volume.pixels.get());
  const auto * end = pixel + VoxelCount(volume.geometry);
  while (pixel != end && visit(*pixel))
    pixel = std::find_if(pixel + 1, end, [run = *pixel](TPixel next) { return next != run; });
}

/** Lists the image's lowest values, for a message. */
template <typename TPixel>
std::string
ValuesText(const Volume & volume)
{
  constexpr std::size_t most = 12;
  std::set<TPixel> values;
  ForEachRun<TPixel>(volume,
                     [&](TPixel pixel)
                     {
                       if (!std::isnan(static_cast<double>(pixel)))
                         values.insert(pixel);
                       if (values.size() > most + 1)
                         values.erase(std::prev(values.end()));
                       return true;
                     });
  std::string text;
  std::size_t count = 0;
  for (const TPixel value : values)
    text += count++ == most ? " and more" : (count == 1 ? "" : ", ") + PixelText(value);
  return text.empty() ? "only nan" : text;
}

template <typename TPixel>
Contents
Survey(const Volume & volume, const Foreground & chosen, const std::vector<Value> & required)
{
  const TypedForeground<TPixel> foreground(chosen);
  std::vector<TPixel> missing = TypedForeground<TPixel>({ chosen.background, required }).labels;
  Contents contents;
  ForEachRun<TPixel>(volume,
                     [&](TPixel pixel)
                     {
                       (foreground.Contains(pixel) ? contents.hasForeground : contents.hasBackground) = true;
                       missing.erase(std::remove(missing.begin(), missing.end(), pixel), missing.end());
                       return !contents.hasForeground || !contents.hasBackground || !missing.empty();
                     });
  if (!missing.empty())
    throw Failure("label {} is not in the image, which holds {}", PixelText(missing[0]), ValuesText<TPixel>(volume));
  return contents;
}
} // namespace

bool
Foreground::HasLabel(std::int64_t number) const
{
  const auto isIt = [&](const Value & label) { return AsPixel<std::int64_t>(label) == number; };
  return std::any_of(labels.begin(), labels.end(), isIt);
}

void
CheckValuesFit(const Foreground & foreground, PixelType type)
{
  const auto check = WithPixelType(type, [](auto zero) { return &CheckValueFits<decltype(zero)>; });
  check("--background", foreground.background);
  for (const Value & label : foreground.labels)
    check("label", label);
}

double
RoundedLevel(double level, PixelType type)
{
  return WithPixelType(type,
                       [&](auto zero)
                       {
                         const auto rounded = AsPixel<decltype(zero)>(level);
                         return rounded ? static_cast<double>(*rounded) : level;
                       });
}

Contents
ContentsOf(const Volume & volume, const Foreground & foreground, const std::vector<Value> & required)
{
  return WithPixelType(volume.type, [&](auto zero) { return Survey<decltype(zero)>(volume, foreground, required); });
}

bool
HoldsOneValue(const Volume & volume)
{
  int runs = 0;
  WithPixelType(volume.type, [&](auto zero) { ForEachRun<decltype(zero)>(volume, [&](auto) { return ++runs < 2; }); });
  return runs == 1;
}

std::function<bool(std::size_t)>
ForegroundTest(const Volume & volume, const Foreground & foreground)
{
  const auto makeTest = [&](auto zero) -> std::function<bool(std::size_t)>
  {
    using Pixel = decltype(zero);
    return [volume, typed = TypedForeground<Pixel>(foreground)](std::size_t voxel)
    { return typed.Contains(static_cast<const Pixel *>(volume.pixels.get())[voxel]); };
  };
  return WithPixelType(volume.type, makeTest);
}
} // namespace gpudistance::app
