// `gpudistance distance IN OUT --signed` from a NRRD to a NIfTI file, with ITK's own classes alone.
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <iostream>

int
main(int argc, char * argv[])
try
{
  if (argc != 3)
    throw std::invalid_argument("give IN.nrrd and OUT.nii.gz");
  using Labels = itk::Image<std::uint16_t, 3>;
  using Floats = itk::Image<float, 3>;
  const auto reader = itk::ImageFileReader<Labels>::New();
  reader->SetImageIO(itk::NrrdImageIO::New());
  reader->SetFileName(argv[1]);
  const auto filter = itk::SignedMaurerDistanceMapImageFilter<Labels, Floats>::New();
  filter->SetInput(reader->GetOutput());
  const auto writer = itk::ImageFileWriter<Floats>::New();
  writer->SetImageIO(itk::NiftiImageIO::New());
  writer->SetInput(filter->GetOutput());
  writer->SetFileName(argv[2]);
  writer->Update();
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
