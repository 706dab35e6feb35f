#include "Jobs/Foreground.h"

#include "Support/Errors.h"
#include "Support/Text.h"

#include <iomanip>
#include <set>

namespace gpudistance::app
{
namespace
{
template <typename T>
std::string
NumberText(T number)
{
  return Text(std::setprecision(std::numeric_limits<T>::digits10), +number);
}

void
CheckValueFits(const char * option, const Value & value, PixelType type)
{
  WithPixelType(type,
                [&](auto zero)
                {
                  using Limits = std::numeric_limits<decltype(zero)>;
                  if (!AsPixel<decltype(zero)>(value))
                    throw Failure(Text(option,
                                       ' ',
                                       std::visit([](auto number) { return NumberText(number); }, value.GetNumber()),
                                       " does not fit the image's ",
                                       PixelTypeName(type),
                                       " pixels; give ",
                                       Limits::is_integer ? "a whole number" : "a number",
                                       " from ",
                                       +Limits::lowest(),
                                       " to ",
                                       +Limits::max()));
                });
}

/** Calls `visit` with the first pixel of each run of equal ones, until it returns false. */
template <typename TPixel, typename TVisit>
void
ForEachRun(const Volume & volume, const TVisit & visit)
{
  const auto * pixel = static_cast<const TPixel *>(volume.pixels.get());
  const auto * end = pixel + VoxelCount(volume.geometry);
  while (pixel != end && visit(*pixel))
    pixel = std::find_if(pixel + 1, end, [run = *pixel](TPixel next) { return next != run; });
}

/** The image's lowest values, for a message. */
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
    text += count++ == most ? " and more" : (count == 1 ? "" : ", ") + NumberText(value);
  return text.empty() ? "only nan" : text;
}

template <typename TPixel>
Census
CensusOf(const Volume & volume, const Foreground & chosen, const std::vector<Value> & required)
{
  const TypedForeground<TPixel> foreground(chosen);
  std::vector<TPixel> missing = TypedForeground<TPixel>({ chosen.background, required }).labels;
  Census census;
  ForEachRun<TPixel>(volume,
                     [&](TPixel pixel)
                     {
                       (foreground.Contains(pixel) ? census.hasForeground : census.hasBackground) = true;
                       missing.erase(std::remove(missing.begin(), missing.end(), pixel), missing.end());
                       return !census.hasForeground || !census.hasBackground || !missing.empty();
                     });
  if (!missing.empty())
    throw Failure(
      Text("label ", NumberText(missing.front()), " is not in the image, which holds ", ValuesText<TPixel>(volume)));
  return census;
}
} // namespace

void
CheckValuesFit(const Foreground & foreground, PixelType type)
{
  CheckValueFits("--background", foreground.background, type);
  for (const Value & label : foreground.labels)
    CheckValueFits("label", label, type);
}

Census
TakeCensus(const Volume & volume, const Foreground & foreground, const std::vector<Value> & required)
{
  return WithPixelType(volume.type, [&](auto zero) { return CensusOf<decltype(zero)>(volume, foreground, required); });
}

bool
HoldsOneValue(const Volume & volume)
{
  int runs = 0;
  WithPixelType(volume.type, [&](auto zero) { ForEachRun<decltype(zero)>(volume, [&](auto) { return ++runs < 2; }); });
  return runs == 1;
}
} // namespace gpudistance::app
