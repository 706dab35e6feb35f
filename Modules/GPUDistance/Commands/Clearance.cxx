#include "Commands/Shared/Command.h"

#include "Compare/Clearances.h"
#include "Support/Numbers.h"

#include <fmt/ostream.h>

#include <algorithm>
#include <iostream>

namespace gpudistance::app
{
namespace
{
Path
ParseImage(const std::string & option, const std::string & text)
{
  if (text.empty())
    throw UsageError("{} is empty; give an image's name", option);
  return text;
}

LabelChoice
ParseStructure(const std::string & option, const std::string & text)
{
  if (LooksLikeNumbers(text) && SplitList(option, text).size() > 1)
    throw UsageError("{} is \"{}\"; give the one label to measure from, and the others with --to", option, text);
  return ParseChoice(option, Trim(text));
}

std::vector<double>
ParseQuantiles(const std::string & option, const std::string & text)
{
  std::vector<double> shares;
  for (const std::string & item : SplitList(option, text))
  {
    const double share = ParseInRange(option, item, 0, 1, "numbers from 0 to 1, such as 0.5 for the median");
    if (std::count(shares.begin(), shares.end(), share) == 0)
      shares.push_back(share);
  }
  return shares;
}

class ClearanceCommand : public Command
{
public:
  ClearanceCommand()
    : Command("clearance", "Measure how far one structure is from each other label, and how much they overlap.")
  {
    Add("IN", "A 2-D or 3-D label image, or a folder with one mask for each structure.")
      .Parses(m_Request.image, ParseImage)
      .isRequired = true;
    Add("OTHER",
        "A second image or folder, whose labels are measured to instead of the other labels of IN. Its voxels must "
        "line up with the voxels of IN.")
      .Parses(m_Request.other, ParseImage);
    Add("--label L", "The structure to measure from, by number or name. It may be left out if IN has only one label.")
      .Parses(m_Request.label, ParseStructure);
    Option & to = Add("--to L[,L...]", "Measure only to these labels, given by number or name.");
    to.take = [this](const std::string & text) { m_Request.others.push_back(text); };
    to.isRepeatable = true;
    to.continuesList = LooksLikeNumbers;
    Add("--margin D",
        "Also report the share of the structure's surface whose signed distance is under D. D is in the image's unit, "
        "unless a unit follows the number, as in 5mm.")
      .Parses(m_Request.margin, ParseDistance);
    Add("--inside",
        "Make the signed distances positive inside the other structure, as for a tumour in an ablation zone.")
      .Sets(m_Request.inside);
    Add("--quantiles Q[,Q...]",
        "Report these quantiles of the signed distances over the structure's surface; 0.5 is the median. The default "
        "is 0.05,0.5,0.95.")
      .Parses(m_Request.quantiles, ParseQuantiles)
      .continuesList = LooksLikeNumbers;
    Add("--format table|csv|json", "How to print the rows. The default is table.")
      .Chooses(m_Write, { ClearancesTable, ClearancesCsv, ClearancesJson });
    Add("--ignore-geometry", "Line up two images of one size voxel by voxel, wherever their headers place them.")
      .Sets(m_Request.reading.ignoreGeometry);
    AddReadingOptions();
    Add("--channels", "Read one-hot files, in which channel N is label N and channel 0 is the background.")
      .Sets(settings.channels)
      .excludes = { "--background" };
    Add("--verbose", "Say which back end ran.").Sets(m_Verbose);
  }

private:
  void
  CheckOptions() override
  {
    if (settings.segments.size() + (m_Request.label ? 1 : 0) > 1)
      throw UsageError("give the one structure to measure from with --label or --segment, and the others with --to");
    if (!settings.segments.empty())
      m_Request.label = Trim(settings.segments.front());
    if (const auto * label = m_Request.label ? std::get_if<std::int64_t>(&*m_Request.label) : nullptr)
      CheckIsNoBackground(*label, settings.foreground.background);
    if (settings.level && !settings.channels && m_Request.other.empty())
      throw UsageError("--level makes one label of the image, which leaves none to measure to; give a second image");
    settings.isBackgroundSettled |= m_Request.label.has_value();
    static_cast<Settings &>(m_Request.reading) = settings;
  }

  void
  Run(Console & console) override
  {
    const Clearances clearances = MeasureClearances(m_Request, console);
    console.EndProgress();
    if (m_Verbose)
      console.Say(Message("measured with the {} back end", fmt::streamed(clearances.backend)));
    std::cout << m_Write(clearances);
    CheckOutputArrived();
  }

  ClearanceRequest m_Request;
  std::string (*m_Write)(const Clearances &) = ClearancesTable;
  bool m_Verbose = false;
};
} // namespace

std::unique_ptr<Command>
MakeClearance()
{
  return std::make_unique<ClearanceCommand>();
}
} // namespace gpudistance::app
