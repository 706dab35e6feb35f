// The engine, our filter and ITK's, as C functions for the benchmark's Python. Each returns null, or an error's text.
// Sizes and spacings have x first.
#include "gpudistance/Runtime.h"
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkImageFileReader.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <chrono>

namespace
{
using Floats = itk::Image<float, 3>;

template <typename TWork>
const char *
Guarded(const TWork & work)
{
  static std::string message;
  try
  {
    work();
    return nullptr;
  }
  catch (const std::exception & error)
  {
    message = error.what();
    return message.c_str();
  }
}

template <typename TPixel>
double
TimeUpdate(void * pixels, const std::int64_t * size, const double * spacing, const std::string & who, float * result)
{
  using Image = itk::Image<TPixel, 3>;
  auto                     image = Image::New();
  typename Image::SizeType sides;
  std::copy_n(size, 3, sides.begin());
  image->SetRegions(sides);
  image->SetSpacing(spacing);
  const auto count = image->GetBufferedRegion().GetNumberOfPixels();
  image->GetPixelContainer()->SetImportPointer(static_cast<TPixel *>(pixels), count);

  typename itk::ImageToImageFilter<Image, Floats>::Pointer filter;
  if (who == "maurer")
    filter = itk::SignedMaurerDistanceMapImageFilter<Image, Floats>::New().GetPointer();
  else
  {
    auto ours = itk::GPUSignedDistanceMapImageFilter<Image, Floats>::New();
    ours->SetBackend(gpudistance::ParseBackend(who));
    filter = ours.GetPointer();
  }
  filter->SetInput(image);
  const auto start = std::chrono::steady_clock::now();
  filter->Update();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (result != nullptr)
    std::copy_n(filter->GetOutput()->GetBufferPointer(), count, result);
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

/** Times a new signed filter's Update(). `who` is `maurer`, or one of our back ends. `result` may be null. */
extern "C" const char *
SignedUpdate(void *               pixels,
             int                  pixelBytes,
             const std::int64_t * size,
             const double *       spacing,
             const char *         who,
             float *              result,
             double *             seconds)
{
  return Guarded(
    [&]
    {
      *seconds = pixelBytes == 1 ? TimeUpdate<std::uint8_t>(pixels, size, spacing, who, result)
                                 : TimeUpdate<std::uint16_t>(pixels, size, spacing, who, result);
    });
}

/** One engine call on a mask, in device memory if `threads` is 0. `job` is `float32`, `float64`, `contour`,
 * `between` or `indices`. */
extern "C" const char *
Transform(const std::uint8_t * mask,
          void *               result,
          int                  rank,
          const std::int64_t * size,
          const double *       spacing,
          const char *         job,
          int                  threads,
          std::size_t *        scratchBytes)
{
  using namespace gpudistance;
  return Guarded(
    [&]
    {
      const std::string name = job;
      const Memory      memory = threads == 0 ? Memory::Device : Memory::Host;
      ConstView         input(mask, { size, size + rank }, memory);
      input.spacing.assign(spacing, spacing + rank);
      View    output(static_cast<float *>(result), input.size, memory);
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
