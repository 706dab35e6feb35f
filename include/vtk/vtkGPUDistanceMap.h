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
 * \brief Computes an exact Euclidean distance map, or each voxel's nearest label, on an NVIDIA GPU or on the CPU.
 *
 * The input is a vtkImageData that holds a mask or labels. The filter reads its point scalars, or the point array that
 * SetInputArrayToProcess() names. That array must have one component, of any numeric type. By default every value but
 * 0 is foreground; SetBackgroundValue() and SetLabels() change that.
 *
 * SetOutputMode() chooses what the output holds, and the output's array is named after the mode:
 * - Distance, the default, is each voxel's distance to the nearest foreground voxel.
 * - SignedDistance is its distance to the boundary of the foreground, negative inside.
 * - NearestLabel is the value of the nearest foreground voxel.
 *
 * Distances start at voxel centres. By default they are floats, in the unit of the image's spacing. The output has
 * the input's whole extent, origin, spacing and direction. The filter requests the whole input and computes the map
 * once, however many pieces a consumer asks for.
 *
 * On an error, the filter sends an ErrorEvent and sets its error code to vtkErrorCode::UserError. An abort does
 * neither. In both cases the output is empty, and the filters downstream do not run.
 *
 * \code
 * vtkNew<vtkGPUDistanceMap> distance;
 * distance->SetInputData(image);
 * distance->SetOutputModeToSignedDistance();
 * distance->Update();
 * vtkImageData * map = distance->GetOutput();
 * \endcode
 */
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

  /** What the output holds. */
  enum class Mode : std::uint8_t
  {
    /** The distance to the nearest foreground voxel, or background voxel if SetDistanceTo() says so. */
    Distance,
    /** The distance to the foreground's boundary, negative inside. */
    SignedDistance,
    /** The value of that nearest voxel, in the input's type. If there is no such voxel, it is the background value. */
    NearestLabel
  };

  // clang-format off
  /** Set/Get what the output holds. The default is Distance. */
  vtkSetEnumMacro(OutputMode, Mode);
  vtkGetEnumMacro(OutputMode, Mode);
  void SetOutputModeToDistance() { this->SetOutputMode(Mode::Distance); }
  void SetOutputModeToSignedDistance() { this->SetOutputMode(Mode::SignedDistance); }
  void SetOutputModeToNearestLabel() { this->SetOutputMode(Mode::NearestLabel); }

  /** Set/Get the scalar type of the distances. An integer type gets them truncated and saturated. The default is
   * VTK_FLOAT. Nearest labels always have the input's type. */
  vtkSetMacro(OutputScalarType, int);
  vtkGetMacro(OutputScalarType, int);
  void SetOutputScalarTypeToFloat() { this->SetOutputScalarType(VTK_FLOAT); }
  void SetOutputScalarTypeToDouble() { this->SetOutputScalarType(VTK_DOUBLE); }

  /** Set/Get whether the modes Distance and NearestLabel look for the nearest Foreground voxel, which is the default,
   * or the nearest Background voxel. */
  vtkSetEnumMacro(DistanceTo, gpudistance::Target);
  vtkGetEnumMacro(DistanceTo, gpudistance::Target);
  void SetDistanceToForeground() { this->SetDistanceTo(gpudistance::Target::Foreground); }
  void SetDistanceToBackground() { this->SetDistanceTo(gpudistance::Target::Background); }

  /** Set/Get where a signed distance changes its sign. Contour, the default, measures to the foreground voxels that
   * touch the background, and gives those voxels 0. Between gives the distance to the foreground minus the distance to
   * the background, which is never 0. Surface measures to the nearest crossing, which is a point between a foreground
   * voxel and a background voxel that share a face: half-way between them, unless a level is set. */
  vtkSetEnumMacro(Boundary, gpudistance::Boundary);
  vtkGetEnumMacro(Boundary, gpudistance::Boundary);
  void SetBoundaryToContour() { this->SetBoundary(gpudistance::Boundary::Contour); }
  void SetBoundaryToBetween() { this->SetBoundary(gpudistance::Boundary::Between); }
  void SetBoundaryToSurface() { this->SetBoundary(gpudistance::Boundary::Surface); }

  /** Set/Get the back end. CPU and CUDA run where they say, and CUDA reports an error if it cannot. Auto chooses
   * between them at each update. The default is the value of the environment variable GPUDISTANCE_BACKEND, or Auto if
   * that is not set. */
  virtual void SetBackend(gpudistance::Backend backend);
  virtual gpudistance::Backend GetBackend();
  void SetBackendToAuto() { this->SetBackend(gpudistance::Backend::Auto); }
  void SetBackendToCUDA() { this->SetBackend(gpudistance::Backend::CUDA); }
  void SetBackendToCPU() { this->SetBackend(gpudistance::Backend::CPU); }
  // clang-format on

  /** Get the back end that made the output: CUDA or CPU. It is Auto before the first update, and after a failed one. */
  vtkGetEnumMacro(BackendUsed, gpudistance::Backend);

  /** Set/Get the most threads to use. The default, 0, means one for each core. The global maximum of vtkMultiThreader
   * also applies. */
  vtkSetClampMacro(NumberOfThreads, int, 0, VTK_INT_MAX);
  vtkGetMacro(NumberOfThreads, int);

  /** Set/Get the number of the GPU to run on. The default, -1, is the current GPU of the thread that calls Update(). */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);

  /** Set/Get the most GPU memory that the filter may use, in bytes. The default, 0, allows all the free memory. An
   * image that needs more is streamed through the GPU in pieces. */
  vtkSetMacro(GPUMemory, vtkTypeUInt64);
  vtkGetMacro(GPUMemory, vtkTypeUInt64);

  /** Set/Get the value of the background. Unless labels are set, every other value is foreground, including NaN. Values
   * are compared in the input's own type. The default is 0. */
  vtkSetMacro(BackgroundValue, double);
  vtkGetMacro(BackgroundValue, double);

  /** Set/Get the labels that together are the foreground. The default, an empty list, selects every value but the
   * background. */
  virtual void
  SetLabels(const std::vector<double> & labels);
  [[nodiscard]] const std::vector<double> &
  GetLabels() const;

  /** Set/Get the level of a grey image, for the mode SignedDistance; the other modes refuse one. The values above it
   * are the foreground, and NaN is outside. With the boundary Surface, the crossings are interpolated linearly, so they
   * are the vertices of VTK's contour filters at that value. The background value is then not used, and no labels may
   * be set. There is no level by default, and ClearLevel() removes it again. */
  virtual void
  SetLevel(double level);
  virtual void
  ClearLevel();
  [[nodiscard]] const std::optional<double> &
  GetLevel() const;

  /** Set/Get whether distances are measured with the image's spacing. If this is off, they are in voxels, which count
   * as cubes even in a sheared image. The default is on. */
  vtkSetMacro(UseImageSpacing, bool);
  vtkGetMacro(UseImageSpacing, bool);
  vtkBooleanMacro(UseImageSpacing, bool);

  /** Set a spacing to measure with, which overrides both the image's spacing and UseImageSpacing. Its values must be
   * finite and positive. The output still has the input's spacing. ClearSampling() removes it again. */
  virtual void
  SetSampling(double x, double y, double z);
  virtual void
  ClearSampling();
  /** Get the three values of the sampling. The list is empty if no sampling is set, as by default. */
  [[nodiscard]] const std::vector<double> &
  GetSampling() const;

  /** Set/Get whether the output holds squared distances. In a signed map, the squares keep their sign. The default is
   * off. */
  vtkSetMacro(SquaredDistance, bool);
  vtkGetMacro(SquaredDistance, bool);
  vtkBooleanMacro(SquaredDistance, bool);

  /** Set/Get whether a signed map is positive inside the foreground and negative outside. The default is off. */
  vtkSetMacro(InsideIsPositive, bool);
  vtkGetMacro(InsideIsPositive, bool);
  vtkBooleanMacro(InsideIsPositive, bool);

  /** Set/Get the largest distance. Longer distances, including infinite ones, are clipped to it before they are squared
   * or given a sign. The default is infinity. */
  vtkSetMacro(MaximumDistance, double);
  vtkGetMacro(MaximumDistance, double);

  /** Set/Get the value to write instead of infinity when the image has no voxel to measure to. It is written unchanged:
   * not clipped, squared or given a sign. There is no such value by default, and ClearEmptyValue() removes it again. */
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
  /** Assigns a setting, and calls Modified() if its value has changed. */
  template <typename T>
  void
  SetIfChanged(T & setting, const T & value);

  bool
  IsAborted();

  /** Fills the output with the part of the map that is requested, and computes the map first if needed. Throws on
   * failure. */
  void
  FillOutput(vtkInformation & request, vtkInformationVector ** inputs, vtkImageData & output);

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
  std::optional<double> Level;
  bool UseImageSpacing = true;
  std::vector<double> Sampling;
  bool SquaredDistance = false;
  bool InsideIsPositive = false;
  double MaximumDistance = std::numeric_limits<double>::infinity();
  std::optional<double> EmptyValue;

  /** The map of the whole extent. It is kept only while the output is a part of it, to serve the other parts. */
  vtkSmartPointer<vtkImageData> WholeMap;
  vtkTimeStamp WholeMapTime;
};

#endif
