#ifndef itkGPUSurfaceDistanceImageFilter_h
#define itkGPUSurfaceDistanceImageFilter_h

#include "itkGPUSegmentationImageFilterBase.h"

#include <map>
#include <string>
#include <utility>

namespace itk
{
/** \class GPUSurfaceDistanceImageFilter
 * \brief Compares two label images, and computes the Dice coefficient and the surface distances of each label.
 *
 * The first input is the reference, and the second is the prediction. They may differ in pixel type, and each can be
 * an Image or a DeviceImage. Each value of a floating-point image must be within 0.05 of a whole number, which is its
 * label. The images may be cropped, flipped or transposed relative to each other, as long as their voxels line up;
 * nothing is resampled. Outside its extent, an image counts as background.
 *
 * The surface of a label consists of its voxels that share a face with another value or with the outside of the image.
 * An axis along which the two images together are one voxel thick has no such faces. The filter measures from each
 * surface voxel of one image to the nearest surface voxel of the other, in both directions, with the reference's
 * spacing unless UseImageSpacing is off or a sampling is set. GetMetrics() then returns a gpudistance::SurfaceMetrics
 * for each label, which includes:
 * - `dice`: twice the number of voxels that have the label in both images, divided by the sum of the two counts.
 * - `hausdorff`: the largest of the distances.
 * - `hausdorffPercentile`: a percentile of the distances, by default the 95th.
 * - `assd`: the average symmetric surface distance.
 * - `surfaceDice`: the fraction of the distances that are within the tolerance.
 * - `iou`, `precision`, `recall` and both volumes in millilitres.
 * - `hausdorffIndex`: the continuous index, in the reference, of the point that is furthest from the other surface.
 *
 * SetWeighting() measures between the voxels' corners instead, and weights each by its area. SetRegions() scores unions
 * of labels, and SetIgnoredLabel() leaves out the voxels that nobody has labelled.
 *
 * For a label that only one image has, both Dice values are 0 and the distances are infinite. For a label that neither
 * has, they are all NaN. By default every label of either image is compared; SetLabels() and SetPairs() select labels.
 * In an image whose only label is 255, as masks are often saved, that label also stands for 1.
 *
 * As in HausdorffDistanceImageFilter, the output is the first input, and the getters do not call Update().
 *
 * \code
 * auto compare = itk::GPUSurfaceDistanceImageFilter<itk::Image<short, 3>>::New();
 * compare->SetInput1(reference);
 * compare->SetInput2(prediction);
 * compare->Update();
 * for (const gpudistance::SurfaceMetrics & row : compare->GetMetrics())
 *   std::cout << row.labels.reference << ' ' << row.dice << ' ' << row.hausdorffPercentile << '\n';
 * \endcode
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1>
class ITK_TEMPLATE_EXPORT GPUSurfaceDistanceImageFilter
  : public GPUSegmentationImageFilterBase<TInputImage1, TInputImage1>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUSurfaceDistanceImageFilter);

  using Self = GPUSurfaceDistanceImageFilter;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage1, TInputImage1>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using CombineEnum = GPUDistanceEnums::Combine;
  using LabelType = std::int64_t;
  using PairsType = std::vector<std::pair<LabelType, LabelType>>;
  using LabelTolerancesType = std::map<LabelType, double>;
  using WeightingEnum = GPUDistanceEnums::Weighting;
  using RegionsType = std::vector<std::pair<std::string, std::vector<LabelType>>>;
  using RegionTolerancesType = std::map<std::string, double>;
  using TolerancesType = std::vector<double>;
  using MetricsType = gpudistance::SurfaceMetrics;

  static_assert(TInputImage1::ImageDimension == TInputImage2::ImageDimension,
                "the inputs must have the same dimension");
  static_assert(gpudistance::IsPixelType<typename TInputImage2::PixelType>, "a label image has scalar pixels");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUSurfaceDistanceImageFilter";
  }

  /** Set/Get the reference image. */
  void
  SetInput1(const TInputImage1 * image)
  {
    this->SetInput(image);
  }
  const TInputImage1 *
  GetInput1() const
  {
    return this->GetInput();
  }

  /** Set/Get the predicted image, which is scored against the reference. */
  void
  SetInput2(const TInputImage2 * image)
  {
    this->SetNthInput(1, const_cast<TInputImage2 *>(image));
  }
  const TInputImage2 *
  GetInput2() const
  {
    return dynamic_cast<const TInputImage2 *>(this->ProcessObject::GetInput(1));
  }

  /** Set/Get pairs of labels to compare, for images that number their labels differently. Each pair is a label of the
   * reference and a label of the prediction. Their rows follow those of SetLabels(), which compares each label with
   * itself. If both lists and the regions are empty, as by default, every label of either image is compared with
   * itself. */
  virtual void
  SetPairs(const PairsType & pairs)
  {
    gpudistance_detail::SetIfChanged(*this, m_Pairs, pairs);
  }
  itkGetConstReferenceMacro(Pairs, PairsType);

  /** Set/Get unions of labels to compare, each as its name and its labels. They may share labels. Their rows come
   * last, and have the name in `region`. */
  virtual void
  SetRegions(const RegionsType & labelRegions)
  {
    gpudistance_detail::SetIfChanged(*this, m_Regions, labelRegions);
  }
  itkGetConstReferenceMacro(Regions, RegionsType);

  /** Set/Get a label of the reference whose voxels count in neither image, and make no surface. There is none by
   * default, and ClearIgnoredLabel() removes it again. */
  virtual void
  SetIgnoredLabel(LabelType label)
  {
    gpudistance_detail::SetIfChanged(*this, m_IgnoredLabel, std::make_optional(label));
  }
  virtual void
  ClearIgnoredLabel()
  {
    gpudistance_detail::SetIfChanged(*this, m_IgnoredLabel, {});
  }
  itkGetConstReferenceMacro(IgnoredLabel, std::optional<LabelType>);

  /** Set/Get which points make up a surface:
   * - Voxels, the default, takes a label's outermost voxels, and counts each once.
   * - Area takes the voxels' corners on the label's outline, and weights each by the area of its marching-cubes
   *   triangles, as DeepMind's `surface-distance` does. It takes at most three axes. */
  itkSetMacro(Weighting, WeightingEnum);
  itkGetConstMacro(Weighting, WeightingEnum);

  /** Set/Get the distance up to which a surface voxel counts as matched in the surface Dice. The default is 1. That
   * default would pass any result on very small voxels. So if the image's own spacing is used and is under 0.05 mm
   * along any axis, the surface Dice is NaN until a tolerance is set. */
  virtual void
  SetTolerance(double tolerance)
  {
    gpudistance_detail::SetIfChanged(*this, m_Tolerance, std::make_optional(tolerance));
  }
  virtual double
  GetTolerance() const
  {
    return m_Tolerance.value_or(gpudistance::SurfaceOptions().tolerance);
  }

  /** Set/Get tolerances for single labels of the reference. They override SetTolerance() for those labels. */
  virtual void
  SetLabelTolerances(const LabelTolerancesType & tolerances)
  {
    gpudistance_detail::SetIfChanged(*this, m_LabelTolerances, tolerances);
  }
  itkGetConstReferenceMacro(LabelTolerances, LabelTolerancesType);

  /** Set/Get tolerances for single regions, by name. They override SetTolerance() for those regions. */
  virtual void
  SetRegionTolerances(const RegionTolerancesType & regionTolerances)
  {
    gpudistance_detail::SetIfChanged(*this, m_RegionTolerances, regionTolerances);
  }
  itkGetConstReferenceMacro(RegionTolerances, RegionTolerancesType);

  /** Set/Get more tolerances at which every row gets a surface Dice, in `furtherSurfaceDices`. */
  virtual void
  SetFurtherTolerances(const TolerancesType & furtherTolerances)
  {
    gpudistance_detail::SetIfChanged(*this, m_FurtherTolerances, furtherTolerances);
  }
  itkGetConstReferenceMacro(FurtherTolerances, TolerancesType);

  /** Set/Get whether each row also lists the points of its two surfaces, each with its continuous index in the
   * reference, its distance and its weight. The default is off. */
  itkSetMacro(ListPoints, bool);
  itkGetConstMacro(ListPoints, bool);
  itkBooleanMacro(ListPoints);

  /** Set/Get the percentile for the robust Hausdorff distance, from 0 to 100. The default, 95, gives HD95. */
  itkSetMacro(Percentile, double);
  itkGetConstMacro(Percentile, double);

  /** Set/Get how the distances of the two directions are combined into one percentile and one average:
   * - Max, the default, takes the larger of the two percentiles, and the mean of all the distances.
   * - Pooled takes the percentile and the mean of all the distances together.
   * - Mean takes the mean of the two percentiles, and the mean of the two means. */
  itkSetMacro(Combine, CombineEnum);
  itkGetConstMacro(Combine, CombineEnum);

  /** Set/Get whether two images of equal size are compared voxel by voxel, wherever they lie in space. Use this if one
   * image has lost its geometry; the spacing of the other is then used. The default is off: two images of equal size
   * that lie in different places are then refused if either has its origin at 0. */
  itkSetMacro(IgnoreGeometry, bool);
  itkGetConstMacro(IgnoreGeometry, bool);
  itkBooleanMacro(IgnoreGeometry);

  /** Set/Get whether a fourth axis, and any further one, is a direction in space. The default is off: an image that has
   * more than three axes, not counting leading and trailing axes of length 1, is then refused, because it is probably
   * a time series or a batch. */
  itkSetMacro(AllAxesAreSpatial, bool);
  itkGetConstMacro(AllAxesAreSpatial, bool);
  itkBooleanMacro(AllAxesAreSpatial);

  /** Get the results of the last update, with one row for each pair of labels and each region. The list is empty before
   * the first update. */
  const std::vector<MetricsType> &
  GetMetrics() const
  {
    return m_Metrics;
  }

  /** Get the first row for the given label of the reference. This throws an exception if that label was not
   * compared. */
  MetricsType
  GetMetricsOfLabel(LabelType label) const;

  /** Get the row of the region with this name. This throws an exception if that region was not compared. */
  MetricsType
  GetMetricsOfRegion(const char * name) const;

protected:
  GPUSurfaceDistanceImageFilter()
  {
    this->SetNumberOfRequiredInputs(2);
  }
  ~GPUSurfaceDistanceImageFilter() override = default;

  /** Replaces ITK's check that the inputs have the same geometry, since the engine accepts any grids that line up. */
  void
  VerifyInputInformation() const override;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::vector<gpudistance::LabelPair>
  PairsToCompare() const;

  std::vector<gpudistance::LabelRegion>
  RegionsToCompare() const;

  PairsType m_Pairs;
  RegionsType m_Regions;
  std::optional<LabelType> m_IgnoredLabel;
  WeightingEnum m_Weighting{ WeightingEnum::Voxels };
  RegionTolerancesType m_RegionTolerances;
  TolerancesType m_FurtherTolerances;
  bool m_ListPoints{ false };
  std::optional<double> m_Tolerance;
  LabelTolerancesType m_LabelTolerances;
  double m_Percentile{ 95 };
  CombineEnum m_Combine{ CombineEnum::Max };
  bool m_IgnoreGeometry{ false };
  bool m_AllAxesAreSpatial{ false };
  std::vector<MetricsType> m_Metrics;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUSurfaceDistanceImageFilter.hxx"
#endif

#endif
