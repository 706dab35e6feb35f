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
 * edge. Other labels are kept. A float image must hold whole numbers. docs/margins.md has the definitions.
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
    const gpudistance::ResolvedMargins margins =
      gpudistance::ResolveMargins(m_Margins, gpudistance_detail::PlacementOf(*this->GetInput()).directions);
    if (!margins.warning.empty())
    {
      itkWarningMacro(<< margins.warning);
    }
    gpudistance::MarginOptions options;
    options.margins = { margins.low, margins.high };
    this->SelectForeground(options);
    options.overwrite = m_Overwrite;
    options.shell = m_Shell;
    const gpudistance::ConstView input = this->SampledInput(call);
    return gpudistance::Margin(input, call.Output(*this->GetOutput()), options, call.GetContext());
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Margins:";
    for (const double margin : m_Margins)
      os << ' ' << margin;
    os << '\n' << indent << "Overwrite: " << (m_Overwrite ? "On" : "Off") << '\n';
    os << indent << "Shell: " << (m_Shell ? "On" : "Off") << '\n';
  }

private:
  MarginsType m_Margins{ 0.0 };
  bool m_Overwrite{ false };
  bool m_Shell{ false };
};
} // namespace itk

#endif
