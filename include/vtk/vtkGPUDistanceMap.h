#ifndef vtkGPUDistanceMap_h
#define vtkGPUDistanceMap_h

#include "gpudistance/Distance.h"
#include "vtkImageAlgorithm.h"
#include "vtkSmartPointer.h"

#include <limits>
#include <optional>
#include <vector>

// CMake defines GPUDistanceVTK_EXPORTS inside the shared library.
#if defined(_WIN32) && defined(GPUDistanceVTK_EXPORTS)
#  define GPUDISTANCE_VTK_EXPORT __declspec(dllexport)
#else
#  define GPUDISTANCE_VTK_EXPORT GPUDISTANCE_EXPORT
#endif

/** \class vtkGPUDistanceMap
 * \brief An exact Euclidean distance map, or each voxel's nearest label, on an NVIDIA GPU or on the CPU.
 *
 * The input is a point array of one component and any numeric type: the scalars, or the array that
 * SetInputArrayToProcess() names. Distances run between voxel centres. The output has the input's whole extent,
 * origin, spacing and direction. The map is computed once, from the whole input, whatever parts a consumer asks for.
 *
 * A failure sends an ErrorEvent, sets the error code to vtkErrorCode::UserError and leaves the output empty. An abort
 * only leaves it empty. Neither lets a consumer run. */
class GPUDISTANCE_VTK_EXPORT vtkGPUDistanceMap : public vtkImageAlgorithm
{
public:
  static vtkGPUDistanceMap *
  New();
  // clang-format off
  vtkTypeMacro(vtkGPUDistanceMap, vtkImageAlgorithm) // NOLINT(bugprone-derived-method-shadowing-base-method)
  void PrintSelf(ostream & os, vtkIndent indent) override;
  // clang-format on

  vtkGPUDistanceMap(const vtkGPUDistanceMap &) = delete;
  void
  operator=(const vtkGPUDistanceMap &) = delete;

  enum class Mode : std::uint8_t
  {
    /** The distance to the nearest site. */
    Distance,
    /** The distance to the foreground's boundary, negative inside. */
    SignedDistance,
    /** The nearest site's value, in the input's type. The background value where there is no site. */
    NearestLabel
  };

  // clang-format off
  /** What the output holds. Distance by default. */
  vtkSetEnumMacro(OutputMode, Mode);
  vtkGetEnumMacro(OutputMode, Mode);
  void SetOutputModeToDistance() { this->SetOutputMode(Mode::Distance); }
  void SetOutputModeToSignedDistance() { this->SetOutputMode(Mode::SignedDistance); }
  void SetOutputModeToNearestLabel() { this->SetOutputMode(Mode::NearestLabel); }

  /** The type of the distances. VTK_FLOAT by default. An integer type gets them truncated and saturated. */
  vtkSetMacro(OutputScalarType, int);
  vtkGetMacro(OutputScalarType, int);
  void SetOutputScalarTypeToFloat() { this->SetOutputScalarType(VTK_FLOAT); }
  void SetOutputScalarTypeToDouble() { this->SetOutputScalarType(VTK_DOUBLE); }

  /** The sites of an unsigned map and of the nearest label. Foreground by default. */
  vtkSetEnumMacro(DistanceTo, gpudistance::Target);
  vtkGetEnumMacro(DistanceTo, gpudistance::Target);
  void SetDistanceToForeground() { this->SetDistanceTo(gpudistance::Target::Foreground); }
  void SetDistanceToBackground() { this->SetDistanceTo(gpudistance::Target::Background); }

  /** Where a signed map changes its sign: on the foreground's outermost voxels (the default), or between voxels. */
  vtkSetEnumMacro(Boundary, gpudistance::Boundary);
  vtkGetEnumMacro(Boundary, gpudistance::Boundary);
  void SetBoundaryToContour() { this->SetBoundary(gpudistance::Boundary::Contour); }
  void SetBoundaryToBetween() { this->SetBoundary(gpudistance::Boundary::Between); }

  /** Where to run. By default what GPUDISTANCE_BACKEND names, or else Auto. CUDA never falls back. */
  virtual void SetBackend(gpudistance::Backend backend);
  virtual gpudistance::Backend GetBackend();
  void SetBackendToAuto() { this->SetBackend(gpudistance::Backend::Auto); }
  void SetBackendToCUDA() { this->SetBackend(gpudistance::Backend::CUDA); }
  void SetBackendToCPU() { this->SetBackend(gpudistance::Backend::CPU); }
  // clang-format on

  /** What made the output: CUDA or CPU. Auto while there is none. */
  vtkGetEnumMacro(BackendUsed, gpudistance::Backend);

  /** The most threads to use, within vtkMultiThreader's global maximum. 0, the default, is one a core. */
  vtkSetClampMacro(NumberOfThreads, int, 0, VTK_INT_MAX);
  vtkGetMacro(NumberOfThreads, int);

  /** The GPU's number. The default, -1, is the updating thread's current one. */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);

  /** The most GPU memory to use, in bytes. 0, the default, is whatever is free. An image that needs more is streamed.
   */
  vtkSetMacro(GPUMemory, vtkTypeUInt64);
  vtkGetMacro(GPUMemory, vtkTypeUInt64);

  /** Every other value is foreground, NaN too. Values are compared in the input's own type. 0 by default. */
  vtkSetMacro(BackgroundValue, double);
  vtkGetMacro(BackgroundValue, double);

  /** If there are any, these values together are the foreground instead. */
  virtual void
  SetLabels(const std::vector<double> & labels);
  [[nodiscard]] const std::vector<double> &
  GetLabels() const;

  /** Off measures in voxels. On by default. */
  vtkSetMacro(UseImageSpacing, bool);
  vtkGetMacro(UseImageSpacing, bool);
  vtkBooleanMacro(UseImageSpacing, bool);

  /** Finite, positive steps to measure with, whatever the spacing and UseImageSpacing. The output keeps the spacing. */
  virtual void
  SetSampling(double x, double y, double z);
  virtual void
  ClearSampling();
  /** Empty if there are none. */
  [[nodiscard]] const std::vector<double> &
  GetSampling() const;

  /** Give squared distances, which keep their sign. Off by default. */
  vtkSetMacro(SquaredDistance, bool);
  vtkGetMacro(SquaredDistance, bool);
  vtkBooleanMacro(SquaredDistance, bool);

  /** Make a signed map positive inside. Off by default. */
  vtkSetMacro(InsideIsPositive, bool);
  vtkGetMacro(InsideIsPositive, bool);
  vtkBooleanMacro(InsideIsPositive, bool);

  /** Distances are clipped to it before they are squared or signed, infinite ones too. Infinite by default. */
  vtkSetMacro(MaximumDistance, double);
  vtkGetMacro(MaximumDistance, double);

  /** Written as it is, in place of the infinities, when the image has no site. */
  virtual void
  SetEmptyValue(double value);
  virtual void
  ClearEmptyValue();
  [[nodiscard]] const std::optional<double> &
  GetEmptyValue() const;

protected:
  vtkGPUDistanceMap();
  ~vtkGPUDistanceMap() override;

  int
  RequestInformation(vtkInformation * request, vtkInformationVector ** inputs, vtkInformationVector * outputs) override;
  int
  RequestUpdateExtent(vtkInformation *, vtkInformationVector ** inputs, vtkInformationVector *) override;
  int
  RequestData(vtkInformation *, vtkInformationVector ** inputs, vtkInformationVector * outputs) override;

private:
  template <typename T>
  void
  Change(T & setting, const T & value);

  bool
  IsAborted();

  /** The type of the nearest labels, as far as it can be known before the input is made. */
  int
  ForeseeLabelType(vtkInformationVector ** inputs, vtkInformation * output);

  /** Fills the output, or throws. */
  void
  Answer(vtkInformation & request, vtkInformationVector ** inputs, vtkImageData & output);

  vtkSmartPointer<vtkImageData>
  MapWholeExtent(vtkInformationVector ** inputs);

  gpudistance::Report
  RunEngine(const gpudistance::ConstView & input, const gpudistance::View & output);

  Mode OutputMode = Mode::Distance;
  int OutputScalarType = VTK_FLOAT;
  gpudistance::Target DistanceTo = gpudistance::Target::Foreground;
  gpudistance::Boundary Boundary = gpudistance::Boundary::Contour;
  std::optional<gpudistance::Backend> Backend;
  gpudistance::Backend BackendUsed = gpudistance::Backend::Auto;
  int NumberOfThreads = 0;
  int Device = -1;
  vtkTypeUInt64 GPUMemory = 0;
  double BackgroundValue = 0;
  std::vector<double> Labels;
  bool UseImageSpacing = true;
  std::vector<double> Sampling;
  bool SquaredDistance = false;
  bool InsideIsPositive = false;
  double MaximumDistance = std::numeric_limits<double>::infinity();
  std::optional<double> EmptyValue;

  /** Kept only while the output is a part that was cut from it. */
  vtkSmartPointer<vtkImageData> WholeMap;
  vtkTimeStamp WholeMapTime;
};

#endif
