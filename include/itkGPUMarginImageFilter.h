#ifndef itkGPUMarginImageFilter_h
#define itkGPUMarginImageFilter_h

#include "gpudistance/Margin.h"
#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
/** \class GPUMarginImageFilter
 * \brief Grows or shrinks the labels of an image by a physical distance.
 *
 * The input is a mask or a label image. Each value of a floating-point image must be within 0.05 of a whole number,
 * which is its label. The output has the input's pixel type and geometry. Either image can be an Image or a
 * DeviceImage.
 *
 * With a positive margin, each label takes the background voxels within that distance of it. Where several labels
 * reach a voxel, the nearest one takes it. With a negative margin, each label loses the voxels that have another value
 * within that distance; the edge of the image does not erode a label. All labels move unless SetLabels() selects some.
 * The other labels are then kept, and do not block a margin from reaching the background behind them.
 *
 * Margins are in the unit of the image's spacing, unless UseImageSpacing is off or a sampling is set. They run between
 * voxel centres unless SetBoundary() says otherwise, and reach up to 1 + 1e-5 times their value, because files round
 * their spacing. SetMargins() gives each axis or each anatomical side its own margin, and SetLabelMargins() each label.
 *
 * The filter warns if a margin is too small to reach the next voxel along an axis, since nothing then moves along it.
 * For an input on the host, it also warns if the edge of the image cuts a margin off.
 *
 * \code
 * auto grow = itk::GPUMarginImageFilter<itk::Image<short, 3>>::New();
 * grow->SetInput(labels);
 * grow->SetLabels({ 1 });
 * grow->SetMargin(1);
 * grow->Update(); // With a spacing of 1, the row 0 0 1 2 2 0 gives 0 1 1 2 2 0.
 * \endcode
 *
 * \ingroup GPUDistance
 */
template <typename TInputImage, typename TOutputImage = gpudistance_detail::ImageLike<TInputImage>>
class ITK_TEMPLATE_EXPORT GPUMarginImageFilter : public GPUSegmentationImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GPUMarginImageFilter);

  using Self = GPUMarginImageFilter;
  using Superclass = GPUSegmentationImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using BoundaryEnum = GPUDistanceEnums::Boundary;
  using MarginsType = std::vector<double>;
  using LabelMarginsType = std::map<std::int64_t, double>;

  static_assert(std::is_same_v<typename TInputImage::PixelType, typename TOutputImage::PixelType>,
                "the output has the input's pixel type");

  itkNewMacro(Self);

  const char *
  GetNameOfClass() const override
  {
    return "GPUMarginImageFilter";
  }

  /** Set one margin for all directions. A positive margin grows the labels, and a negative one shrinks them. The
   * default is 0. */
  void
  SetMargin(double margin)
  {
    this->SetMargins({ margin });
  }

  /** Set/Get the margins. Positive and negative margins cannot be mixed. The list holds one of these:
   * - One margin for all directions.
   * - One margin for each axis of the image, x first.
   * - For a 3-D image, six margins: for the left, right, anterior, posterior, inferior and superior sides of the
   *   object. Each side goes to the nearest axis of the image, with a warning if that axis is oblique. */
  virtual void
  SetMargins(const MarginsType & margins)
  {
    gpudistance_detail::SetIfChanged(*this, m_Margins, margins);
  }
  itkGetConstReferenceMacro(Margins, MarginsType);

  /** Set/Get a margin for each of the given labels. No other label then moves, and the values of SetMargins() and
   * SetLabels() are ignored. Where several labels reach a voxel, the one that is nearest in units of its own margin
   * takes it. Positive and negative margins cannot be mixed. The map is empty by default. */
  virtual void
  SetLabelMargins(const LabelMarginsType & labelMargins)
  {
    gpudistance_detail::SetIfChanged(*this, m_LabelMargins, labelMargins);
  }
  itkGetConstReferenceMacro(LabelMargins, LabelMarginsType);

  /** Set/Get where a margin starts. Between, the default, measures between voxel centres. Surface measures from the
   * points half-way between a label's voxels and their neighbours of another value, so a margin of half the spacing
   * already reaches the next voxel. Contour is refused. */
  itkSetMacro(Boundary, BoundaryEnum);
  itkGetConstMacro(Boundary, BoundaryEnum);

  /** Set/Get whether a fourth axis, and any further one, is a direction in space. The default is off: an image that has
   * more than three axes, not counting leading and trailing axes of length 1, is then refused, because it is probably
   * a time series or a batch. */
  itkSetMacro(AllAxesAreSpatial, bool);
  itkGetConstMacro(AllAxesAreSpatial, bool);
  itkBooleanMacro(AllAxesAreSpatial);

  /** Set/Get whether the selected labels also grow over the labels that are not selected. The default is off. */
  itkSetMacro(Overwrite, bool);
  itkGetConstMacro(Overwrite, bool);
  itkBooleanMacro(Overwrite);

  /** Set/Get whether the output keeps, of each selected label, only the band between its old edge and its new one. The
   * default is off. */
  itkSetMacro(Shell, bool);
  itkGetConstMacro(Shell, bool);
  itkBooleanMacro(Shell);

protected:
  GPUMarginImageFilter() = default;
  ~GPUMarginImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = this->InputWithGeometry(call);
    const gpudistance::Directions directions = gpudistance_detail::PlacementOf(*this->GetInput()).directions;
    gpudistance::MarginOptions options;
    this->SelectForeground(options);
    if (m_LabelMargins.empty())
      options.margins = gpudistance::ResolveMargins(m_Margins, directions, input.size);
    else
      options.labels.clear();
    for (const auto & [label, margin] : m_LabelMargins)
      options.labelMargins.push_back({ label, gpudistance::ResolveMargins({ margin }, directions) });
    options.boundary = m_Boundary;
    options.overwrite = m_Overwrite;
    options.shell = m_Shell;
    options.allAxesAreSpatial = m_AllAxesAreSpatial;
    call.OfferAllAxes();
    return gpudistance::Margin(input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Margins:";
    for (const double margin : m_Margins)
      os << ' ' << margin;
    os << '\n' << indent << "LabelMargins:";
    for (const auto & [label, margin] : m_LabelMargins)
      os << ' ' << label << '=' << margin;
    os << '\n' << indent << "Boundary: " << m_Boundary;
    os << '\n' << indent << "AllAxesAreSpatial: " << (m_AllAxesAreSpatial ? "On" : "Off");
    os << '\n' << indent << "Overwrite: " << (m_Overwrite ? "On" : "Off") << '\n';
    os << indent << "Shell: " << (m_Shell ? "On" : "Off") << '\n';
  }

private:
  MarginsType m_Margins{ 0.0 };
  LabelMarginsType m_LabelMargins;
  BoundaryEnum m_Boundary{ BoundaryEnum::Between };
  bool m_AllAxesAreSpatial{ false };
  bool m_Overwrite{ false };
  bool m_Shell{ false };
};
} // namespace itk

#endif
