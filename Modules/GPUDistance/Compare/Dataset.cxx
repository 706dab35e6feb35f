#include "Compare/Dataset.h"

#include "Support/AsPixel.h"
#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/System.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>

namespace gpudistance::app
{
namespace
{
using Json = nlohmann::ordered_json;

/** Returns the file's `labels`, or null if it has none. */
Json
ReadEntries(const Path & file)
{
  std::error_code error;
  if (!is_regular_file(file, error))
    throw Failure(exists(file, error) ? "it is not a plain file" : "there is no such file");
  const File stream(std::fopen(file.string().c_str(), "rb"));
  if (!stream)
    throw Failure(std::generic_category().message(errno));

  // The lists of cases can be long, and a region's labels are the deepest values that mean something here.
  constexpr int deepest = 3;
  const auto keeps = [](int depth, Json::parse_event_t event, const Json & parsed)
  { return depth <= deepest && (depth != 1 || event != Json::parse_event_t::key || parsed == "labels"); };
  try
  {
    const Json document = Json::parse(stream.get(), keeps);
    return document.contains("labels") ? document["labels"] : Json();
  }
  catch (const Json::exception & exception)
  {
    const std::string cause = exception.what();
    throw Failure("it is not valid JSON ({})", OneLine(cause.substr(cause.find(' ') + 1)));
  }
}

/** nnU-Net also accepts a label in quotes, or with a decimal point. */
std::int64_t
LabelIn(const Json & value, const std::string & name)
{
  std::optional<std::int64_t> label;
  if (value.is_string())
    label = ParseInteger<std::int64_t>(Trim(value.get<std::string>()));
  else if (value.is_number_float())
    label = AsPixel<std::int64_t>(value.get<double>());
  else if (value.is_number())
    label = ParseInteger<std::int64_t>(value.dump());
  if (!label)
    throw Failure("\"{}\" has {} for a label, which must be a whole number",
                  name,
                  value.is_structured() ? Message("an {}", value.type_name()) : value.dump());
  return *label;
}

void
AddEntry(Dataset & dataset, const std::string & name, const Json & value)
{
  std::vector<LabelChoice> labels;
  for (const Json & item : value.is_array() ? value : Json::array({ value }))
    labels.emplace_back(LabelIn(item, name));
  if (labels.empty())
    throw Failure("\"{}\" has an empty list of labels", name);

  const std::int64_t first = std::get<std::int64_t>(labels.front());
  const bool hasBackground = std::count(labels.begin(), labels.end(), LabelChoice(std::int64_t{ 0 })) > 0;
  if (name == "ignore")
  {
    if (labels.size() > 1 || hasBackground)
      throw Failure("\"ignore\" is {}, and must be one label other than 0", value.dump());
    dataset.ignored = first;
    dataset.names[first] = name;
  }
  else if (labels.size() > 1 && hasBackground)
    throw Failure("the region \"{}\" holds 0, which is the background", name);
  else if (labels.size() > 1 || (first != 0 && !dataset.names.emplace(first, name).second))
  {
    if (name.empty())
      throw Failure("the region {} has no name", value.dump());
    dataset.regions.push_back({ name, labels, true });
  }
}

Dataset
Parse(const Path & file, const Json & entries)
{
  if (!entries.is_object())
    throw Failure(
      "its \"labels\" must map names to labels, as in {{\"background\": 0, \"liver\": 1}}, and are of type {}",
      entries.type_name());
  bool mapsLabelsToNames = true;
  for (const auto & entry : entries.items())
    mapsLabelsToNames &= entry.value().is_string() && ParseInteger<std::int64_t>(Trim(entry.key())).has_value();

  Dataset dataset;
  dataset.file = file;
  for (const auto & entry : entries.items())
    if (mapsLabelsToNames)
      AddEntry(dataset, Trim(entry.value().get<std::string>()), entry.key());
    else
      AddEntry(dataset, Trim(entry.key()), entry.value());

  for (const auto & entry : entries.items())
    if (dataset.ignored && !mapsLabelsToNames && Trim(entry.key()) != "ignore")
      for (const Json & item : entry.value())
        if (LabelIn(item, entry.key()) == dataset.ignored)
          throw Failure("\"{}\" holds {}, which is the ignored label", entry.key(), *dataset.ignored);
  return dataset;
}

std::optional<Dataset>
ReadIfLabelled(const Path & file)
{
  try
  {
    const Json entries = ReadEntries(file);
    return entries.is_null() ? std::nullopt : std::optional(Parse(file, entries));
  }
  catch (const Failure & failure)
  {
    throw Failure("cannot read {}: {}; correct it, or do without it by --dataset none", file, failure.what());
  }
}
} // namespace

bool
RegionChoice::Holds(const LabelChoice & label) const
{
  return std::count(labels.begin(), labels.end(), label) > 0;
}

bool
RegionChoice::Covers(const RegionChoice & other) const
{
  return std::all_of(other.labels.begin(), other.labels.end(), [&](const LabelChoice & label) { return Holds(label); });
}

const RegionChoice *
FindRegion(const std::vector<RegionChoice> & regions, const LabelChoice & name)
{
  const auto hasIt = [&](const RegionChoice & region) { return LabelChoice(region.name) == name; };
  const auto region = std::find_if(regions.begin(), regions.end(), hasIt);
  return region == regions.end() ? nullptr : &*region;
}

bool
Dataset::Lists(std::int64_t label) const
{
  const auto holdsIt = [&](const RegionChoice & region) { return region.Holds(label); };
  return names.count(label) > 0 || std::any_of(regions.begin(), regions.end(), holdsIt);
}

std::optional<std::int64_t>
Dataset::LabelNamed(const std::string & name) const
{
  for (const auto & [label, known] : names)
    if (known == name)
      return label;
  return std::nullopt;
}

std::set<std::int64_t>
Dataset::OwnLabelsOf(const RegionChoice & region) const
{
  std::set<std::int64_t> own;
  for (const LabelChoice & label : region.labels)
  {
    const auto takesIt = [&](const RegionChoice & inner)
    { return inner.Holds(label) && region.Covers(inner) && !inner.Covers(region); };
    if (names.count(std::get<std::int64_t>(label)) == 0 && std::none_of(regions.begin(), regions.end(), takesIt))
      own.insert(std::get<std::int64_t>(label));
  }
  return own;
}

Dataset
ReadDataset(const Path & file)
{
  std::optional<Dataset> dataset = ReadIfLabelled(file);
  if (!dataset)
    throw Failure("{} has no \"labels\"; give --dataset a file like nnU-Net's dataset.json", file);
  dataset->isChosen = true;
  return *dataset;
}

std::optional<Dataset>
FindDataset(const Path & folder, const Reporter & reporter)
{
  std::error_code error;
  std::vector<Path> places{ folder, (folder / "..").lexically_normal() };
  // The system follows a link before it goes up, and so arrives in another folder than the path's text does.
  if (const Path parent = canonical(folder / "..", error); !error && !equivalent(parent, places.back(), error))
    places.push_back(parent);
  for (const Path & place : places)
  {
    const Path file = (place / "dataset.json").lexically_normal();
    if (!exists(file, error))
      continue;
    if (std::optional<Dataset> dataset = ReadIfLabelled(file))
      return dataset;
    reporter.Warn("{} has no \"labels\", so it is not used; --dataset names another file, or none", file);
  }
  return std::nullopt;
}
} // namespace gpudistance::app
