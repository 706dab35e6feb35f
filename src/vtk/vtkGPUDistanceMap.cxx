#include "vtkGPUDistanceMap.h"
#include "Views.h"
#include "gpudistance/Runtime.h"

#include "vtkErrorCode.h"
#include "vtkInformation.h"
#include "vtkInformationVector.h"
#include "vtkMatrix3x3.h"
#include "vtkMultiThreader.h"
#include "vtkObjectFactory.h"
#include "vtkPointData.h"
#include "vtkStreamingDemandDrivenPipeline.h"
#include "vtkVersionMacros.h"

#include <algorithm>
#include <new>
#include <sstream>

namespace
{
using Pipeline = vtkStreamingDemandDrivenPipeline;
using namespace gpudistance::vtk;

/** Caps the filter's own number of threads at VTK's global maximum. In each of the three, 0 means no limit. */
unsigned int
ThreadLimit(int own)
{
  const int global = vtkMultiThreader::GetGlobalMaximumNumberOfThreads();
  if (global <= 0)
    return static_cast<unsigned int>(own);
  const unsigned int wanted = own > 0 ? static_cast<unsigned int>(own) : gpudistance::QueryCpu().threads;
  return std::min(wanted, static_cast<unsigned int>(global));
}

const char *
OnOrOff(bool on)
{
  return on ? "On" : "Off";
}

std::string
NumbersOrNone(const std::vector<double> & numbers)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(12); // The default of 6 digits would round a large label.
  for (const double number : numbers)
    text << ' ' << number;
  return numbers.empty() ? "(none)" : text.str().substr(1);
}

const char *
NameOf(vtkGPUDistanceMap::Mode mode)
{
  using Mode = vtkGPUDistanceMap::Mode;
  return mode == Mode::NearestLabel ? "NearestLabel" : mode == Mode::SignedDistance ? "SignedDistance" : "Distance";
}
} // namespace

vtkStandardNewMacro(vtkGPUDistanceMap);

vtkGPUDistanceMap::vtkGPUDistanceMap() = default;
vtkGPUDistanceMap::~vtkGPUDistanceMap() = default;

template <typename T>
void
vtkGPUDistanceMap::SetIfChanged(T & setting, const T & value)
{
  if (setting != value)
  {
    setting = value;
    this->Modified();
  }
}

void
vtkGPUDistanceMap::SetBackend(gpudistance::Backend backend)
{
  this->SetIfChanged(this->Backend, std::make_optional(backend));
}

gpudistance::Backend
vtkGPUDistanceMap::GetBackend()
{
  try
  {
    return this->Backend ? *this->Backend : gpudistance::DefaultBackend();
  }
  catch (const gpudistance::Error & error)
  {
    vtkErrorMacro(<< error.what());
    return gpudistance::Backend::Auto;
  }
}

void
vtkGPUDistanceMap::SetLabels(const std::vector<double> & labels)
{
  this->SetIfChanged(this->Labels, labels);
}

const std::vector<double> &
vtkGPUDistanceMap::GetLabels() const
{
  return this->Labels;
}

void
vtkGPUDistanceMap::SetLevel(double level)
{
  this->SetIfChanged(this->Level, std::make_optional(level));
}

void
vtkGPUDistanceMap::ClearLevel()
{
  this->SetIfChanged(this->Level, {});
}

const std::optional<double> &
vtkGPUDistanceMap::GetLevel() const
{
  return this->Level;
}

void
vtkGPUDistanceMap::SetSampling(double x, double y, double z)
{
  this->SetIfChanged(this->Sampling, { x, y, z });
}

void
vtkGPUDistanceMap::ClearSampling()
{
  this->SetIfChanged(this->Sampling, {});
}

const std::vector<double> &
vtkGPUDistanceMap::GetSampling() const
{
  return this->Sampling;
}

void
vtkGPUDistanceMap::SetEmptyValue(double value)
{
  if (!this->EmptyValue || !gpudistance::Value(value).IsSameAs(*this->EmptyValue))
  {
    this->EmptyValue = value;
    this->Modified();
  }
}

void
vtkGPUDistanceMap::ClearEmptyValue()
{
  this->SetIfChanged(this->EmptyValue, {});
}

const std::optional<double> &
vtkGPUDistanceMap::GetEmptyValue() const
{
  return this->EmptyValue;
}

int
vtkGPUDistanceMap::RequestInformation(vtkInformation * request,
                                      vtkInformationVector ** inputs,
                                      vtkInformationVector * outputs)
{
  this->Superclass::RequestInformation(request, inputs, outputs); // Passes on the input array's type.
  vtkInformation * const output = outputs->GetInformationObject(0);
  int type = this->OutputScalarType;
  if (this->OutputMode == Mode::NearestLabel)
  {
    // Most sources announce only the type of their scalars, so an array that is chosen by name is looked up.
    const bool isNamed = this->GetInputArrayInformation(0)->Has(vtkDataObject::FIELD_NAME()) != 0;
    vtkDataArray * const array = isNamed ? this->GetInputArrayToProcess(0, inputs) : nullptr;
    type = DenseType(array != nullptr ? array->GetDataType() : vtkImageData::GetScalarType(output));
  }
  vtkDataObject::SetPointDataActiveScalarInfo(output, type, 1);
  // With this key, the executive turns a request for a numbered piece into an extent.
  output->Set(CAN_PRODUCE_SUB_EXTENT(), 1);
  return 1;
}

int
vtkGPUDistanceMap::RequestUpdateExtent(vtkInformation *, vtkInformationVector ** inputs, vtkInformationVector *)
{
  vtkInformation * const input = inputs[0]->GetInformationObject(0);
  input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  return 1;
}

int
vtkGPUDistanceMap::RequestData(vtkInformation *, vtkInformationVector ** inputs, vtkInformationVector * outputs)
{
  vtkInformation * const request = outputs->GetInformationObject(0);
  vtkImageData & output = *vtkImageData::GetData(request);
  // The member is assigned directly, because SetErrorCode() would mark the filter as modified.
  this->ErrorCode = vtkErrorCode::NoError;

  std::string problem;
  try
  {
    if (IsEmpty(request->Get(Pipeline::UPDATE_EXTENT())))
    {
      output.Initialize();
      return 1;
    }
    if (!this->IsAborted())
    {
      this->FillOutput(*request, inputs, output);
      return 1;
    }
  }
  catch (const gpudistance::Cancelled &)
  {
    vtkDebugMacro(<< "aborted");
  }
  catch (const std::bad_alloc &)
  {
    problem = "there is too little memory for the output; crop the image, or choose a smaller output scalar type";
  }
  catch (const std::exception & error)
  {
    problem = error.what();
  }

  // Emptying the output also makes the next update try again.
  output.Initialize();
  this->BackendUsed = gpudistance::Backend::Auto;
  this->WholeMap = nullptr;
  if (!problem.empty())
  {
    this->ErrorCode = vtkErrorCode::UserError;
    vtkErrorMacro(<< problem);
  }
  // An abort fails the request too. Otherwise consumers would run, and VTK's threaded filters crash on an empty image.
  return 0;
}

bool
vtkGPUDistanceMap::IsAborted()
{
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 0)
  return this->CheckAbort() || this->GetAbortOutput(); // A filter upstream sets AbortOutput when it is aborted.
#else
  return this->GetAbortExecute() != 0;
#endif
}

void
vtkGPUDistanceMap::FillOutput(vtkInformation & request, vtkInformationVector ** inputs, vtkImageData & output)
{
  const vtkMTimeType changed = std::max(this->GetMTime(), vtkImageData::GetData(inputs[0])->GetMTime());
  if (this->WholeMap == nullptr || this->WholeMapTime < changed)
  {
    this->WholeMap = nullptr; // Free the old map before the new one is allocated.
    this->WholeMap = this->MapWholeExtent(inputs);
    this->WholeMapTime.Modified();
  }
  output.CopyStructure(this->WholeMap);
  output.GetPointData()->SetScalars(this->WholeMap->GetPointData()->GetScalars());

  // The output normally holds the whole map, so that the executive can serve later requests from it. But a request for
  // a numbered piece or an exact extent must get only that part.
  if (request.Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1 || request.Get(Pipeline::EXACT_EXTENT()) != 0)
    output.Crop(request.Get(Pipeline::UPDATE_EXTENT()));
  if (output.GetNumberOfPoints() == this->WholeMap->GetNumberOfPoints())
    this->WholeMap = nullptr;
}

vtkSmartPointer<vtkImageData>
vtkGPUDistanceMap::MapWholeExtent(vtkInformationVector ** inputs)
{
  vtkImageData & input = *vtkImageData::GetData(inputs[0]);
  int * const extent = inputs[0]->GetInformationObject(0)->Get(Pipeline::WHOLE_EXTENT());
  int association = vtkDataObject::FIELD_ASSOCIATION_POINTS;
  vtkDataArray * const chosen = this->GetInputArrayToProcess(0, inputs, association);
  const vtkSmartPointer<vtkDataArray> labels = DenseScalars(input, chosen, association);

  gpudistance::ConstView view = ViewOf(input, *labels, extent);
  if (!this->Sampling.empty())
    view.spacing = this->Sampling;
  else if (this->UseImageSpacing)
    view.spacing = SpacingOf(input, view.size);
  if (!view.spacing.empty())
    view.directions = DirectionsOf(input);

  const int type = this->OutputMode == Mode::NearestLabel ? labels->GetDataType() : this->OutputScalarType;
  ToPixelType(type, "output scalar type"); // This throws for an unknown type, which VTK would allocate as double.
  auto map = vtkSmartPointer<vtkImageData>::New();
  map->SetOrigin(input.GetOrigin());
  map->SetSpacing(input.GetSpacing());
  map->SetDirectionMatrix(input.GetDirectionMatrix()->GetData());
  map->SetExtent(extent);
  map->AllocateScalars(type, 1);
  vtkDataArray * const result = map->GetPointData()->GetScalars();
  if (result == nullptr || result->GetNumberOfTuples() != map->GetNumberOfPoints())
    throw std::bad_alloc();
  result->SetName(NameOf(this->OutputMode));

  const gpudistance::Report report = this->RunEngine(view, ViewOf(*map, *result, extent));
  this->BackendUsed = report.backend;
  for (const std::string & warning : report.warnings)
  {
    vtkWarningMacro(<< warning);
  }
  return map;
}

gpudistance::Report
vtkGPUDistanceMap::RunEngine(const gpudistance::ConstView & input, const gpudistance::View & output)
{
  gpudistance::Context context;
  context.backend = this->Backend;
  context.threads = ThreadLimit(this->NumberOfThreads);
  if (this->Device != -1)
    context.device = this->Device;
  context.gpuMemory = this->GPUMemory;
  context.progress = [this](double done)
  {
    this->UpdateProgress(done);
    return !this->IsAborted();
  };

  gpudistance::MapOptions options;
  options.background = this->BackgroundValue;
  options.labels.assign(this->Labels.begin(), this->Labels.end());
  options.squared = this->SquaredDistance;
  options.maximumDistance = this->MaximumDistance;
  options.emptyValue = this->EmptyValue;

  if (this->OutputMode == Mode::SignedDistance)
    return gpudistance::SignedDistance(
      input, output, { options, this->Boundary, this->InsideIsPositive, this->Level }, context);
  if (this->Level)
    throw gpudistance::InvalidArgument(
      "a level is set, but only a signed map takes one; call SetOutputModeToSignedDistance() or ClearLevel()");
  if (this->OutputMode != Mode::NearestLabel)
    return gpudistance::Distance(input, output, { options, this->DistanceTo }, context);
  gpudistance::Features features;
  features.label = output;
  return gpudistance::FeatureTransform(input, features, { options, this->DistanceTo }, context);
}

void
vtkGPUDistanceMap::PrintSelf(ostream & os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  const auto print = [&](const char * name, const auto & value) { os << indent << name << ": " << value << '\n'; };
  print("OutputMode", NameOf(this->OutputMode));
  print("OutputScalarType", vtkImageScalarTypeNameMacro(this->OutputScalarType));
  print("DistanceTo", this->DistanceTo);
  print("Boundary", this->Boundary);
  if (this->Backend)
    print("Backend", *this->Backend);
  else
    print("Backend", "(the process's default)");
  print("BackendUsed", this->BackendUsed);
  print("NumberOfThreads", this->NumberOfThreads);
  print("Device", this->Device);
  print("GPUMemory", this->GPUMemory);
  print("BackgroundValue", this->BackgroundValue);
  print("Labels", NumbersOrNone(this->Labels));
  print("Level", this->Level ? NumbersOrNone({ *this->Level }) : "(none)");
  print("UseImageSpacing", OnOrOff(this->UseImageSpacing));
  print("Sampling", NumbersOrNone(this->Sampling));
  print("SquaredDistance", OnOrOff(this->SquaredDistance));
  print("InsideIsPositive", OnOrOff(this->InsideIsPositive));
  print("MaximumDistance", this->MaximumDistance);
  print("EmptyValue", this->EmptyValue ? NumbersOrNone({ *this->EmptyValue }) : "(none)");
}
