// Runs one job on NRRD files through the engine or an ITK filter, for test_every_interface.py.
// Usage: gpudistance_run_job engine|filter JOB INPUT OUTPUT|PREDICTION [OPTION=NUMBER,NUMBER...]...
#include "itkGPUDistanceMapImageFilter.h"
#include "itkGPUFeatureTransformImageFilter.h"
#include "itkGPULabelDistanceMapImageFilter.h"
#include "itkGPUMarginImageFilter.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkNrrdImageIO.h"

#include <iomanip>

namespace
{
using namespace gpudistance;
using Image = itk::Image<float, 3>;

struct Request
{
  explicit Request(const std::vector<std::string> & words)
    : job(words.at(1))
    , input(Read(words.at(2)))
    , second(words.at(3))
  {
    for (std::size_t k = 4; k < words.size(); ++k)
    {
      std::istringstream word(words[k]);
      std::string name, number;
      std::getline(word, name, '=');
      while (std::getline(word, number, ','))
        options[name].push_back(std::stod(number));
    }
  }

  static Image::Pointer
  Read(const std::string & path)
  {
    const auto reader = itk::ImageFileReader<Image>::New();
    reader->SetImageIO(itk::NrrdImageIO::New());
    reader->SetFileName(path);
    reader->Update();
    return reader->GetOutput();
  }

  void
  Write(const Image * image) const
  {
    const auto writer = itk::ImageFileWriter<Image>::New();
    writer->SetImageIO(itk::NrrdImageIO::New());
    writer->SetFileName(second);
    writer->SetInput(image);
    writer->Update();
  }

  /** An enumerator and a switch are given as numbers too. */
  template <typename T = double>
  [[nodiscard]] T
  One(const std::string & name) const
  {
    const auto found = options.find(name);
    return static_cast<T>(found != options.end() ? found->second.at(0) : 0);
  }

  std::string job;
  Image::Pointer input;
  std::string second;
  std::map<std::string, std::vector<double>> options;
};

void
Print(const std::vector<SurfaceMetrics> & rows)
{
  for (const SurfaceMetrics & row : rows)
    std::cout << std::setprecision(17) << row.labels.reference << ' ' << row.dice << ' ' << row.hausdorff << ' '
              << row.hausdorffPercentile << ' ' << row.assd << ' ' << row.surfaceDice << '\n';
}

/** With the image's directions, as its columns. */
std::pair<View, Placement>
ViewOf(Image & image)
{
  const Image::SizeType size = image.GetBufferedRegion().GetSize();
  View view(image.GetBufferPointer(), Extents(size.begin(), size.end()));
  view.spacing.assign(image.GetSpacing().Begin(), image.GetSpacing().End());
  for (unsigned int axis = 0; axis < 3; ++axis)
    view.directions.push_back(
      { image.GetDirection()(0, axis), image.GetDirection()(1, axis), image.GetDirection()(2, axis) });
  return { view, { { image.GetOrigin().Begin(), image.GetOrigin().End() }, view.directions } };
}

void
ThroughEngine(Request & request)
{
  const auto [input, placement] = ViewOf(*request.input);
  if (request.job == "compare")
  {
    const Image::Pointer prediction = Request::Read(request.second);
    SurfaceOptions options;
    options.tolerance = request.One("tolerance");
    options.percentile = request.One("percentile");
    options.combine = static_cast<Combine>(request.One<int>("combine"));
    options.referencePlacement = placement;
    options.predictionPlacement = ViewOf(*prediction).second;
    std::vector<SurfaceMetrics> rows;
    SurfaceDistances(input, ViewOf(*prediction).first, rows, options);
    Print(rows);
    return;
  }

  const auto result = Image::New();
  result->CopyInformation(request.input);
  result->SetRegions(request.input->GetBufferedRegion());
  result->Allocate();
  const View output = ViewOf(*result).first;
  MapOptions map;
  map.labels.assign(request.options["labels"].begin(), request.options["labels"].end());
  map.squared = request.One<bool>("squared");
  if (request.job == "distance")
    Distance(input, output, { map, static_cast<Target>(request.One<int>("to")) });
  else if (request.job == "signed")
    SignedDistance(input, output, { map, static_cast<Boundary>(request.One<int>("boundary")) });
  else if (request.job == "depth")
    LabelDistance(input, output, { map, request.One<bool>("black_border") });
  else if (request.job == "nearest")
    FeatureTransform(input, { {}, output, {}, {}, {} }, { map });
  else
    Margin(input,
           output,
           { ResolveMargins(request.options["mm"], input.directions),
             0,
             map.labels,
             {},
             request.One<bool>("overwrite"),
             request.One<bool>("shell") });
  request.Write(result);
}

template <typename TFilter, typename TSettings>
void
Filter(Request & request, const TSettings & settings)
{
  const auto filter = TFilter::New();
  filter->SetInput(request.input);
  const std::vector<double> & labels = request.options["labels"];
  filter->SetLabels(std::vector<float>(labels.begin(), labels.end()));
  settings(*filter);
  filter->Update();
  if constexpr (std::is_same_v<TFilter, itk::GPUSurfaceDistanceImageFilter<Image>>)
    Print(filter->GetMetrics());
  else
    request.Write(filter->GetOutput());
}

void
ThroughFilter(Request & request)
{
  const bool squared = request.One<bool>("squared");
  if (request.job == "distance")
    Filter<itk::GPUDistanceMapImageFilter<Image>>(request,
                                                  [&](auto & filter)
                                                  {
                                                    filter.SetSquaredDistance(squared);
                                                    filter.SetDistanceTo(static_cast<Target>(request.One<int>("to")));
                                                  });
  else if (request.job == "signed")
    Filter<itk::GPUSignedDistanceMapImageFilter<Image>>(request,
                                                        [&](auto & filter)
                                                        {
                                                          filter.SetSquaredDistance(squared);
                                                          filter.SetBoundary(
                                                            static_cast<Boundary>(request.One<int>("boundary")));
                                                        });
  else if (request.job == "depth")
    Filter<itk::GPULabelDistanceMapImageFilter<Image>>(request,
                                                       [&](auto & filter)
                                                       {
                                                         filter.SetSquaredDistance(squared);
                                                         filter.SetBlackBorder(request.One<bool>("black_border"));
                                                       });
  else if (request.job == "nearest")
    Filter<itk::GPUFeatureTransformImageFilter<Image>>(request, [](auto &) {});
  else if (request.job == "margin")
    Filter<itk::GPUMarginImageFilter<Image>>(request,
                                             [&](auto & filter)
                                             {
                                               filter.SetMargins(request.options["mm"]);
                                               filter.SetOverwrite(request.One<bool>("overwrite"));
                                               filter.SetShell(request.One<bool>("shell"));
                                             });
  else
    Filter<itk::GPUSurfaceDistanceImageFilter<Image>>(request,
                                                      [&](auto & filter)
                                                      {
                                                        filter.SetInput2(Request::Read(request.second));
                                                        filter.SetTolerance(request.One("tolerance"));
                                                        filter.SetPercentile(request.One("percentile"));
                                                        filter.SetCombine(
                                                          static_cast<Combine>(request.One<int>("combine")));
                                                      });
}
} // namespace

int
main(int count, char ** words)
try
{
  Request request({ words + 1, words + count });
  (std::string(words[1]) == "engine" ? ThroughEngine : ThroughFilter)(request);
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
