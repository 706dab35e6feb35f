#ifndef gpudistance_app_ItkWarnings_h
#define gpudistance_app_ItkWarnings_h

#include "Support/Reporter.h"

#include "itkOutputWindow.h"

namespace gpudistance::app
{
/** Passes ITK's warnings on to a reporter, as single lines, for as long as this object lives. */
class ItkWarnings
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ItkWarnings);

  explicit ItkWarnings(const Reporter & reporter)
  {
    const itk::SmartPointer<Window> window = new Window;
    window->UnRegister(); // A new ITK object already holds one reference.
    window->reporter = reporter;
    itk::OutputWindow::SetInstance(window);
  }

  ~ItkWarnings()
  {
    itk::OutputWindow::SetInstance(m_Earlier);
  }

private:
  struct Window : itk::OutputWindow
  {
    void
    DisplayText(const char * text) override
    {
      reporter.Warn(CauseOf(text));
    }

    Reporter reporter;
  };

  itk::OutputWindow::Pointer m_Earlier = itk::OutputWindow::GetInstance();
};
} // namespace gpudistance::app

#endif
