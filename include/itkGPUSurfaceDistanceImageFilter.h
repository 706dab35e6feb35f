#ifndef itkGPUSurfaceDistanceImageFilter_h
#define itkGPUSurfaceDistanceImageFilter_h

#include "itkGPUSegmentationImageFilterBase.h"

#include <map>
#include <utility>

namespace itk
{
/** \class GPUSurfaceDistanceImageFilter
 * \brief For each label of two images: Dice, the Hausdorff distance, its percentile, the average symmetric surface
 * distance and the surface Dice.
 *
 * The first input is the reference, and the second the prediction. They may be cropped, flipped or transposed against
 * each other, as long as their voxels line up; outside its extent an image is background. An axis along which both are
 * one voxel thick makes no surface. A float image must hold whole numbers, up to 0.05. docs/metrics.md has the
 * formulas.
 *
 * As in HausdorffDistanceImageFilter, the output is the first input, and the getters give the last update's results.
 *
 * \sa GPUSegmentationImageFilterBase for the labels, the background and the sampling.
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

  /** The reference. */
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

  /** The prediction. */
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

  /** Labels of the reference, each with the prediction's label to compare it to. They follow the Labels, which are
   * compared to themselves. Without either, every label of the two images is. */
  virtual void
  SetPairs(const PairsType & pairs)
  {
    this->Change(m_Pairs, pairs);
  }
  itkGetConstReferenceMacro(Pairs, PairsType);

  /** The surface Dice's tolerance, 1 by default. But where the image's own spacing is used and is under 0.05 mm, the
   * surface Dice is NaN until a tolerance is set. */
  virtual void
  SetTolerance(double tolerance)
  {
    this->Change(m_Tolerance, std::make_optional(tolerance));
  }
  virtual double
  GetTolerance() const
  {
    return m_Tolerance.value_or(gpudistance::SurfaceOptions().tolerance);
  }

  /** Other tolerances, by the reference's label. */
  virtual void
  SetLabelTolerances(const LabelTolerancesType & tolerances)
  {
    this->Change(m_LabelTolerances, tolerances);
  }
  itkGetConstReferenceMacro(LabelTolerances, LabelTolerancesType);

  /** From 0 to 100. 95 by default. */
  itkSetMacro(Percentile, double);
  itkGetConstMacro(Percentile, double);

  /** How the two directions are joined: the larger percentile (Max, the default), that of all the distances together
   * (Pooled), or the mean of the two (Mean). */
  itkSetMacro(Combine, CombineEnum);
  itkGetConstMacro(Combine, CombineEnum);

  /** Compare two images of one size voxel by voxel, with the spacing of the one that has kept its geometry. Off by
   * default, which refuses two such images that lie in different places if either has the origin 0. */
  itkSetMacro(IgnoreGeometry, bool);
  itkGetConstMacro(IgnoreGeometry, bool);
  itkBooleanMacro(IgnoreGeometry);

  /** Take a fourth axis, and any further one, for space. Off by default, which refuses an image such as a time series.
   */
  itkSetMacro(AllAxesAreSpatial, bool);
  itkGetConstMacro(AllAxesAreSpatial, bool);
  itkBooleanMacro(AllAxesAreSpatial);

  /** A row for each comparison. Empty before the first update. */
  const std::vector<MetricsType> &
  GetMetrics() const
  {
    return m_Metrics;
  }

  /** The first row for a label of the reference. Throws if there is none. */
  MetricsType
  GetMetricsOfLabel(LabelType label) const;

protected:
  GPUSurfaceDistanceImageFilter()
  {
    this->SetNumberOfRequiredInputs(2);
  }
  ~GPUSurfaceDistanceImageFilter() override = default;

  /** The engine compares the grids, and accepts more than ITK would. */
  void
  VerifyInputInformation() const override;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  std::vector<gpudistance::LabelPair>
  ChosenPairs() const;

  PairsType m_Pairs;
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
