#ifndef itkGPUMarginImageFilter_h
#define itkGPUMarginImageFilter_h

#include "gpudistance/Margin.h"
#include "itkGPUSegmentationImageFilterBase.h"

namespace itk
{
/** \class GPUMarginImageFilter
 * \brief Grows or shrinks labels by a distance.
 *
 * The chosen labels, by default all, grow into the background, where the nearest wins; or each shrinks from its own
 * edge. Other labels are kept. A float image must hold whole numbers, up to 0.05. A margin that is too small to move
 * along an axis gets a warning, and so does one that the edge of a host image cuts off. docs/margins.md has the
 * definitions.
 *
 * \sa GPUSegmentationImageFilterBase for the labels, the background and the sampling.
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

  /** One margin for every side. A positive one grows, and a negative one shrinks. 0 by default. */
  void
  SetMargin(double margin)
  {
    this->SetMargins({ margin });
  }

  /** One margin; one for each axis; or in 3-D six, for the object's left, right, anterior, posterior, inferior and
   * superior sides. Those go to the nearest axes, with a warning if these are oblique. Signs must not be mixed. */
  virtual void
  SetMargins(const MarginsType & margins)
  {
    this->Change(m_Margins, margins);
  }
  itkGetConstReferenceMacro(Margins, MarginsType);

  /** A margin for each of these labels, and no other label moves. It replaces the Margins and the Labels. Where labels
   * meet, the nearest in units of its own margin wins. Signs must not be mixed. Empty by default. */
  virtual void
  SetLabelMargins(const LabelMarginsType & labelMargins)
  {
    this->Change(m_LabelMargins, labelMargins);
  }
  itkGetConstReferenceMacro(LabelMargins, LabelMarginsType);

  /** Take a fourth axis, and any further one, for space. Off by default, which refuses an image such as a time series.
   */
  itkSetMacro(AllAxesAreSpatial, bool);
  itkGetConstMacro(AllAxesAreSpatial, bool);
  itkBooleanMacro(AllAxesAreSpatial);

  /** Let the chosen labels grow over the others too. Off by default. */
  itkSetMacro(Overwrite, bool);
  itkGetConstMacro(Overwrite, bool);
  itkBooleanMacro(Overwrite);

  /** Keep of the chosen labels only the band between the old edge and the new. Off by default. */
  itkSetMacro(Shell, bool);
  itkGetConstMacro(Shell, bool);
  itkBooleanMacro(Shell);

protected:
  GPUMarginImageFilter() = default;
  ~GPUMarginImageFilter() override = default;

  gpudistance::Report
  RunEngine(gpudistance_detail::EngineCall & call) override
  {
    const gpudistance::ConstView input = this->SampledInput(call);
    gpudistance::MarginOptions options;
    this->SelectForeground(options);
    if (m_LabelMargins.empty())
      options.margins = gpudistance::ResolveMargins(m_Margins, input.directions, input.size);
    else
      options.labels.clear();
    for (const auto & [label, margin] : m_LabelMargins)
      options.labelMargins.push_back({ label, gpudistance::ResolveMargins({ margin }, input.directions) });
    options.overwrite = m_Overwrite;
    options.shell = m_Shell;
    options.allAxesAreSpatial = m_AllAxesAreSpatial;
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
    os << '\n' << indent << "AllAxesAreSpatial: " << (m_AllAxesAreSpatial ? "On" : "Off");
    os << '\n' << indent << "Overwrite: " << (m_Overwrite ? "On" : "Off") << '\n';
    os << indent << "Shell: " << (m_Shell ? "On" : "Off") << '\n';
  }

private:
  MarginsType m_Margins{ 0.0 };
  LabelMarginsType m_LabelMargins;
  bool m_AllAxesAreSpatial{ false };
  bool m_Overwrite{ false };
  bool m_Shell{ false };
};
} // namespace itk

#endif
