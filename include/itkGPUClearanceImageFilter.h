#ifndef itkGPUClearanceImageFilter_h
#define itkGPUClearanceImageFilter_h

#include "gpudistance/Clearance.h"
#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
/** \class GPUClearanceImageFilter
 * \brief Measures how far one structure is from each other label, where they are nearest, and how much they overlap.
 *
 * The structure is the label of the first input that SetLabel() names. The other labels are those of the same image or,
 * if SetInput2() is called, all those of a second image, in which the same number is another structure too. Each input
 * can be an Image or a DeviceImage with up to three spatial axes. Two inputs line up as in
 * GPUSurfaceDistanceImageFilter: they may be cropped, flipped or transposed, and are background outside their extents.
 *
 * The surface of a label consists of its crossings: the points half-way between each of its voxels and each face
 * neighbour that has another value. The image's edge is no surface. Each crossing of the structure has a signed
 * distance to the other surface, which is negative inside the other structure, and counts with the area of its face.
 * GetClearances() returns a gpudistance::ClearanceRow for each other label, which includes:
 * - `distance`: the least distance between the two surfaces, or 0 if the structures overlap.
 * - `index` and `otherIndex`: the two crossings that are nearest to each other, as continuous indices in the first
 *   input.
 * - `overlapVoxels` and `overlapMillilitres`.
 * - `signedMinimum`, `signedQuantiles` and `shareUnderMargin`: figures of the signed distances.
 *
 * A label that is named but absent is an error. The output is the first input, and the getters do not call Update().
 *
 * \code
 * auto clearance = itk::GPUClearanceImageFilter<itk::Image<short, 3>>::New();
 * clearance->SetInput(organs);
 * clearance->SetLabel(7);
 * clearance->SetMargin(5);
 * clearance->Update();
 * for (const gpudistance::ClearanceRow & row : clearance->GetClearances())
 *   std::cout << row.label << ' ' << row.distance << ' ' << row.shareUnderMargin << '\n';
 * \endcode
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage1, typename TInputImage2 = TInputImage1>
class ITK_TEMPLATE_EXPORT GPUClearanceImageFilter : public GPUSegmentationImageFilterBase<TInputImage1, TInputImage1>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUClearanceImageFilter);

  using Self = GPUClearanceImageFilter;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage1, TInputImage1>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using LabelType = std::int64_t;
  using OtherLabelsType = std::vector<LabelType>;
  using QuantilesType = std::vector<double>;
  using ClearanceType = gpudistance::ClearanceRow;

  static_assert(TInputImage1::ImageDimension == TInputImage2::ImageDimension,
                "the inputs must have the same dimension");
  static_assert(gpudistance::IsPixelType<typename TInputImage2::PixelType>, "a label image has scalar pixels");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUClearanceImageFilter";
  }

  /** Set/Get the image that holds the structure. */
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

  /** Set/Get the image that holds the other labels. Without one, as by default, they are those of the first input. */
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

  /** Set/Get the label of the structure to measure from. The default is 1. */
  itkSetMacro(Label, LabelType);
  itkGetConstMacro(Label, LabelType);

  /** Set/Get labels to measure to. SetLabels() does the same, but only for labels that the first input's pixel type
   * holds; its rows come first. If both lists are empty, as by default, every other label gets a row. */
  virtual void
  SetOtherLabels(const OtherLabelsType & otherLabels)
  {
    gpudistance_detail::SetIfChanged(*this, m_OtherLabels, otherLabels);
  }
  itkGetConstReferenceMacro(OtherLabels, OtherLabelsType);

  /** Set/Get the signed distance that `shareUnderMargin` refers to. There is none by default, which makes that share
   * NaN, and ClearMargin() removes it again. */
  virtual void
  SetMargin(double margin)
  {
    gpudistance_detail::SetIfChanged(*this, m_Margin, std::make_optional(margin));
  }
  virtual void
  ClearMargin()
  {
    gpudistance_detail::SetIfChanged(*this, m_Margin, {});
  }
  itkGetConstReferenceMacro(Margin, std::optional<double>);

  /** Set/Get whether the signed distances are positive inside the other structure, as for a tumour in an ablation zone.
   * The default is off. */
  itkSetMacro(Inside, bool);
  itkGetConstMacro(Inside, bool);
  itkBooleanMacro(Inside);

  /** Set/Get the shares of the surface's area, from 0 to 1, for which each row gives the first signed distance that
   * reaches that share. The default is 0.05, 0.5 and 0.95. */
  virtual void
  SetQuantiles(const QuantilesType & quantiles)
  {
    gpudistance_detail::SetIfChanged(*this, m_Quantiles, quantiles);
  }
  itkGetConstReferenceMacro(Quantiles, QuantilesType);

  /** Set/Get whether two images of equal size are lined up voxel by voxel, wherever they lie in space. Use this if one
   * image has lost its geometry; the spacing of the other is then used. The default is off. */
  itkSetMacro(IgnoreGeometry, bool);
  itkGetConstMacro(IgnoreGeometry, bool);
  itkBooleanMacro(IgnoreGeometry);

  /** Get the results of the last update, with one row for each other label. The list is empty before the first. */
  const std::vector<ClearanceType> &
  GetClearances() const
  {
    return m_Clearances;
  }

  /** Get the row of one other label. This throws an exception if that label was not measured. */
  ClearanceType
  GetClearanceOfLabel(LabelType label) const;

protected:
  GPUClearanceImageFilter() = default;
  ~GPUClearanceImageFilter() override = default;

  /** Replaces ITK's check that the inputs have the same geometry, since the engine accepts any grids that line up. */
  void
  VerifyInputInformation() const override;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  LabelType m_Label{ 1 };
  OtherLabelsType m_OtherLabels;
  std::optional<double> m_Margin;
  bool m_Inside{ false };
  QuantilesType m_Quantiles = gpudistance::ClearanceOptions().quantiles;
  bool m_IgnoreGeometry{ false };
  std::vector<ClearanceType> m_Clearances;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkGPUClearanceImageFilter.hxx"
#endif

#endif
