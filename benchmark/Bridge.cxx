// The distance maps, our filters and ITK's, as C functions for the benchmark's Python. Each returns null, or an error's
// text. Sizes and spacings have x first.
#include "BoundaryWeights.h"
#include "Guarded.h"
#include "gpudistance/Runtime.h"
#include "itkAddImageFilter.h"
#include "itkDivideImageFilter.h"
#include "itkExpImageFilter.h"
#include "itkImageFileReader.h"
#include "itkMultiplyImageFilter.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"
#include "itkSquareImageFilter.h"

#include <algorithm>
#include <chrono>

namespace
{
using Floats = itk::Image<float, 3>;

/** A signed distance map, or the example's weights, from our filters or from ITK's own. */
template <typename TImage>
struct Pipeline
{
  using Last = itk::ImageSource<Floats>;

  Pipeline(const TImage * image, const std::string & who, bool weights)
  {
    if (who == "stock")
      MakeStock(image, weights);
    else if (!weights)
      Add<itk::GPUSignedDistanceMapImageFilter<TImage, Floats>>(image)->SetBackend(gpudistance::ParseBackend(who));
    else
    {
      const BoundaryWeights<TImage> ours(image);
      const auto keep = [&](const auto &... all)
      { ((all->SetBackend(gpudistance::ParseBackend(who)), filters.emplace_back(all)), ...); };
      keep(ours.distance, ours.square, ours.divide, ours.exp, ours.multiply, ours.add);
    }
  }

  void
  MakeStock(const TImage * image, bool weights)
  {
    Add<itk::SignedMaurerDistanceMapImageFilter<TImage, Floats>>(image);
    if (!weights)
      return;
    AddInPlace<itk::SquareImageFilter<Floats, Floats>>();
    AddInPlace<itk::DivideImageFilter<Floats, Floats, Floats>>()->SetConstant2(-50);
    AddInPlace<itk::ExpImageFilter<Floats, Floats>>();
    AddInPlace<itk::MultiplyImageFilter<Floats>>()->SetConstant2(10);
    AddInPlace<itk::AddImageFilter<Floats>>()->SetConstant2(1);
  }

  template <typename TFilter>
  TFilter *
  Add(const typename TFilter::InputImageType * input)
  {
    const auto filter = TFilter::New();
    filter->SetInput(input);
    filters.emplace_back(filter);
    return filter;
  }

  template <typename TFilter>
  TFilter *
  AddInPlace()
  {
    TFilter * const filter = Add<TFilter>(Output());
    filter->InPlaceOn();
    return filter;
  }

  [[nodiscard]] Floats *
  Output() const
  {
    return static_cast<Last &>(*filters.back()).GetOutput();
  }

  std::vector<itk::ProcessObject::Pointer> filters;
};

template <typename TPixel>
double
TimeUpdate(void * pixels,
           const std::int64_t * size,
           const double * spacing,
           const std::string & who,
           bool weights,
           bool again,
           float * result)
{
  using Image = itk::Image<TPixel, 3>;
  auto image = Image::New();
  typename Image::SizeType sides;
  std::copy_n(size, 3, sides.begin());
  image->SetRegions(sides);
  image->SetSpacing(spacing);
  const auto count = image->GetBufferedRegion().GetNumberOfPixels();
  image->GetPixelContainer()->SetImportPointer(static_cast<TPixel *>(pixels), count);

  const Pipeline<Image> pipeline(image, who, weights);
  if (again)
  {
    pipeline.Output()->Update();
    image->Modified();
  }
  const auto start = std::chrono::steady_clock::now();
  pipeline.Output()->Update();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (result != nullptr)
    std::copy_n(pipeline.Output()->GetBufferPointer(), count, result);
  return taken.count();
}
} // namespace

/** With null `pixels`, reads only the header. */
extern "C" const char *
ReadLabels(const char * path, std::int64_t * size, double * spacing, int * pixelBytes, std::uint16_t * pixels)
{
  return Guarded(
    [&]
    {
      itk::ImageIOBase::Pointer format = itk::NrrdImageIO::New().GetPointer();
      if (!format->CanReadFile(path))
        format = itk::NiftiImageIO::New().GetPointer();
      auto reader = itk::ImageFileReader<itk::Image<std::uint16_t, 3>>::New();
      reader->SetImageIO(format);
      reader->SetFileName(path);
      reader->UpdateOutputInformation();
      const auto & image = *reader->GetOutput();
      std::copy_n(image.GetLargestPossibleRegion().GetSize().begin(), 3, size);
      std::copy_n(image.GetSpacing().Begin(), 3, spacing);
      *pixelBytes = static_cast<int>(format->GetComponentSize());
      if (pixels == nullptr)
        return;
      reader->Update();
      std::copy_n(image.GetBufferPointer(), image.GetBufferedRegion().GetNumberOfPixels(), pixels);
    });
}

/** Times Update() on a new signed filter, with `weights` the example's filters after it; with `again`, its second
 * one. `who` is `stock`, or one of our back ends. `result` may be null. */
extern "C" const char *
SignedUpdate(void * pixels,
             int pixelBytes,
             const std::int64_t * size,
             const double * spacing,
             const char * who,
             int weights,
             int again,
             float * result,
             double * seconds)
{
  return Guarded(
    [&]
    {
      *seconds = pixelBytes == 1
                   ? TimeUpdate<std::uint8_t>(pixels, size, spacing, who, weights != 0, again != 0, result)
                   : TimeUpdate<std::uint16_t>(pixels, size, spacing, who, weights != 0, again != 0, result);
    });
}

/** One engine call on a mask, in device memory if `threads` is 0. `job` is `float32`, `float64`, `contour`,
 * `between` or `indices`. */
extern "C" const char *
Transform(const std::uint8_t * mask,
          void * result,
          int rank,
          const std::int64_t * size,
          const double * spacing,
          const char * job,
          int threads,
          std::size_t * scratchBytes)
{
  using namespace gpudistance;
  return Guarded(
    [&]
    {
      const std::string name = job;
      const Memory memory = threads == 0 ? Memory::Device : Memory::Host;
      ConstView input(mask, { size, size + rank }, memory);
      input.spacing.assign(spacing, spacing + rank);
      View output(static_cast<float *>(result), input.size, memory);
      Context context;
      context.backend = threads == 0 ? Backend::CUDA : Backend::CPU;
      context.threads = threads;

      Report report;
      if (name == "contour" || name == "between")
        report =
          SignedDistance(input, output, { {}, name == "contour" ? Boundary::Contour : Boundary::Between }, context);
      else if (name == "indices")
      {
        output.type = PixelType::Int32;
        // As in Python, each component is an image of its own.
        output.stride = { 1 };
        for (const std::int64_t side : output.size)
          output.stride.push_back(output.stride.back() * side);
        std::rotate(output.stride.begin(), output.stride.end() - 1, output.stride.end());
        output.size.insert(output.size.begin(), rank);
        Features features;
        features.index = output;
        report = FeatureTransform(input, features, {}, context);
      }
      else
      {
        output.type = name == "float64" ? PixelType::Float64 : PixelType::Float32;
        report = Distance(input, output, {}, context);
      }
      *scratchBytes = report.scratchBytes;
    });
}

/** Fills `text`, of 256 bytes, with the instruction set and ITK version; or, with `cuda`, starts CUDA and names the
 * first GPU. */
extern "C" const char *
Describe(int cuda, char * text)
{
  return Guarded(
    [&]
    {
      std::string description = gpudistance::QueryCpu().instructionSet + ", ITK " ITK_VERSION_STRING;
      if (cuda != 0)
      {
        const gpudistance::CudaInfo info = gpudistance::QueryCuda();
        if (!info.problem.empty())
          throw std::runtime_error(info.problem);
        description = info.gpus.front().name;
      }
      text[description.copy(text, 255)] = '\0';
    });
}
